package dev.autoload.maintain;

/** The kinds of thing that maintenance takes away. The names are part of the JSON output. */
public enum Chore {
    COMPACTED_FILES,
    HISTORY_FILES,
    ARCHIVED_FILES,
    LEDGER_RECORDS,
    AUDIT_ROWS;

    /** Says what one chore took away from a table or a domain. The bytes are 0 where they are not known. */
    public record Done(String subject, Chore chore, long count, long bytes) {}
}

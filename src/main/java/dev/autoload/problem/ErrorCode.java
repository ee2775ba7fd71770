package dev.autoload.problem;

import org.jspecify.annotations.Nullable;

/** Names what can go wrong. The names are stored in audit tables and the ledger, so none is ever changed. */
public enum ErrorCode {
    ROW_TOO_FEW_FIELDS(Owner.DATA, "The row has fewer fields than the header."),
    ROW_TOO_MANY_FIELDS(Owner.DATA, "The row has surplus fields that are not empty."),
    ROW_UNCLOSED_QUOTE(Owner.DATA, "A quote is opened and never closed."),
    ROW_BAD_ENCODING(Owner.DATA, "The row holds bytes that are not text in the file's encoding."),
    ROW_MALFORMED(Owner.DATA, "The record is not valid in the file's format."),
    ROW_OTHER_RECORD(Owner.DATA, "A JSON or XML record of another kind stands beside the table's records."),
    ROW_OTHER_VALUE(Owner.DATA, "A value stands beside the table's records, and belongs to none of them."),
    ROW_FOOTER(Owner.DATA, "A note, a total or a trailer, which is no record."),
    ROW_WRONG_TRAILER(Owner.DATA, "The file's trailer holds neither the count nor a sum of its rows."),
    ROW_OTHER_HEADER(Owner.DATA, "The row is a second header with other names, or stands under one."),
    ROW_OUTSIDE_TABLE(Owner.DATA, "The row lies outside the table that its sheet declares."),
    VALUE_WRONG_TYPE(Owner.DATA, "The value cannot be read as the column's type without loss."),
    VALUE_PATTERN_MISMATCH(Owner.DATA, "The value does not match the pattern of the column's type."),
    VALUE_REQUIRED(Owner.DATA, "A required column is null."),
    VALUE_NOT_STORABLE(Owner.DATA, "The database or the Delta table would refuse or change the value."),
    EVENT_UNUSABLE(Owner.DATA, "A change event lacks its row, or its operation or position cannot be read."),
    KEY_NULL(Owner.DATA, "A column of the merge key is null."),

    FILE_NO_DOMAIN(Owner.DATA, "The file is in no domain's folder, or in that of a reserved domain."),
    FILE_NO_TABLE(Owner.DATA, "No table takes the file, or more than one does."),
    FILE_UNSUPPORTED(Owner.DATA, "The file is of a kind that cannot be loaded."),
    FILE_UNREADABLE(Owner.DATA, "The file is damaged, cut off, or not what its name says."),
    FILE_LIMIT_EXCEEDED(
            Owner.DATA, "A record, a nesting depth, a column count or an archive is past its limit, or past the heap."),
    FILE_WRONG_TABLE(Owner.DATA, "Too few of the file's columns are the table's."),
    FILE_AMBIGUOUS_COLUMN(Owner.DATA, "A column of the file matches more than one of the table, or the reverse."),
    FILE_SCHEMA_DRIFT(Owner.DATA, "The file's columns differ from the spec's, under `schemaDrift: FAIL`."),
    FILE_COLUMN_RENAMED(Owner.DATA, "A column is gone, and an unknown one may be the same under a new name."),
    FILE_DATE_ORDER_CONFLICT(Owner.DATA, "The file proves another day/month order than the spec's."),
    FILE_AMBIGUOUS_VALUES(
            Owner.DATA, "A column's numbers have two readings, and neither the files nor the spec tell which."),
    FILE_ALL_REJECTED(Owner.DATA, "The file has rows, and every one was rejected."),
    FILE_TOO_MANY_REJECTED(Owner.DATA, "More rows were rejected than `maxRejected` allows."),
    FILE_SHRINKS_TABLE(
            Owner.DATA,
            "An overwrite or resend is empty or cut off, or would lose more than `maxShrink` allows, rows that came another way, or a change table's history."),
    FILE_OF_FAILED_ARCHIVE(
            Owner.DATA, "The file is a member of an archive whose members load all together, and another one failed."),
    FILE_RESENT(
            Owner.DATA,
            "New bytes came under a name already loaded, and nothing says whether they replace its rows or add to them."),
    FILE_IN_DOUBT(Owner.DATA, "The file has two meanings for its table, and one of them removes or doubles rows."),
    FILE_NEEDS_ARCHIVE(
            Owner.DATA, "The file is late or its events depend on earlier files, and the archive cannot give those."),
    FILE_BREAKS_REFERENCES(Owner.DATA, "The load would delete or change rows of another table through a foreign key."),
    FILE_OUT_OF_ORDER(Owner.DATA, "A delivery came to be loaded after a later one of its source."),
    FILE_NO_STRATEGY(Owner.DATA, "None or several of the conditions of an adaptive write strategy hold."),
    FILE_UNKNOWN_TO_LEDGER(Owner.DATA, "The file was found in `ingesting`, and the ledger has no record of it."),

    EXPECTATION_FAILED(Owner.DATA, "An expectation with `failOnError` does not hold."),
    SCRIPT_FAILED(Owner.DATA, "A script, filter or SQL privacy expression failed on the file's rows."),
    ROWS_REFUSED(Owner.DATA, "The database refused the file's rows, as when they break a constraint."),
    REPLAY_REFUSED(Owner.DATA, "The replay file's rows belong to no file that is still in the table."),

    USAGE(Owner.USER, "The command line is wrong."),
    SPEC_INVALID(Owner.USER, "A spec or a settings file has a mistake."),
    SPEC_NO_LONGER_FITS(Owner.USER, "The spec was changed in a way that needs `rebuild`."),
    SQL_INVALID(Owner.USER, "A query, or SQL in a spec, cannot be run."),
    NOT_SUPPORTED(Owner.USER, "The connection, table feature or setting is not supported."),
    SOURCE_NOT_READY(Owner.USER, "A source lacks a privilege, a key, or a setting that its method needs."),
    NEWER_FORMAT(Owner.USER, "A spec or the ledger was written by a newer release."),

    LOCKED(Owner.ENVIRONMENT, "Another run holds the data directory."),
    IO_FAILED(Owner.ENVIRONMENT, "A disk is full, or a folder or file cannot be read or written."),
    FILE_CHANGED(Owner.ENVIRONMENT, "The file changed or vanished while it was being loaded."),
    TARGET_UNAVAILABLE(Owner.ENVIRONMENT, "The table's storage or database cannot be reached or written."),
    CONNECTION_FAILED(Owner.ENVIRONMENT, "A database is down, locked, or refuses the login."),
    SOURCE_FAILED(Owner.ENVIRONMENT, "A source failed while it was being read, or sent a malformed message."),
    COLUMN_TYPE_REFUSED(Owner.ENVIRONMENT, "A database's column has a type whose values Autoload cannot check."),
    TARGET_AHEAD_OF_LEDGER(Owner.ENVIRONMENT, "The table holds a batch that the ledger does not know."),
    TARGET_BEHIND_LEDGER(Owner.ENVIRONMENT, "The table lacks a batch that the ledger recorded."),
    ARCHIVE_INCOMPLETE(Owner.ENVIRONMENT, "A file that `rebuild` needs is missing from the archive, or has changed."),
    LEDGER_FAILED(Owner.ENVIRONMENT, "The ledger cannot be read or written."),
    INTERRUPTED(Owner.ENVIRONMENT, "The run was stopped before the batch was committed."),

    COUNTS_DISAGREE(Owner.AUTOLOAD, "Rows read are not accepted + rejected + filtered."),
    INTERNAL(Owner.AUTOLOAD, "A fault in Autoload.");

    /** Tells who can put it right, which decides where the file goes and how the command exits. */
    public enum Owner {
        /** The row is rejected, or the file goes to {@code unresolved}. */
        DATA,
        /** Files wait until the spec or the command is corrected. */
        USER,
        /** The file is not at fault, and waits for the next run. */
        ENVIRONMENT,
        AUTOLOAD
    }

    private final Owner owner;
    private final String meaning;

    ErrorCode(Owner owner, String meaning) {
        this.owner = owner;
        this.meaning = meaning;
    }

    public Owner owner() {
        return owner;
    }

    public String meaning() {
        return meaning;
    }

    public Problem problem(String message) {
        return new Problem(this, message);
    }

    /** The message says where, what, and what to do next. */
    public AutoloadException exception(String message) {
        return exception(message, null);
    }

    public AutoloadException exception(String message, @Nullable Throwable cause) {
        return new AutoloadException(problem(message), cause);
    }

    /** Returns whether a row with this code never was a record, and so cannot make its file fail. */
    public boolean isNoRecord() {
        return this == ROW_FOOTER || this == ROW_OTHER_VALUE;
    }
}

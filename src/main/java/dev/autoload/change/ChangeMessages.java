package dev.autoload.change;

import dev.autoload.format.change.SourceTable;
import dev.autoload.problem.Words;
import dev.autoload.progress.PipelineLog;
import dev.autoload.progress.RunReport;
import dev.autoload.spec.TableId;
import dev.autoload.table.OpenTable;
import java.util.Collection;
import java.util.Set;

/** Words what a batch of change events has to tell the user. A message with a count is left out for none. */
record ChangeMessages(PipelineLog log, RunReport report, TableId table) {
    void noKey(SourceTable source) {
        warn("No key is known, so the table is a CHANGE_LOG, with a row for every event. For a copy, name its key under"
                + " `changes.keys`, as in `keys: {" + source.table() + ": [id]}`, and run " + rebuild() + ".");
    }

    void sqlSawNulls(Collection<String> columns) {
        warn("Some events leave out " + String.join(", ", columns)
                + " as unchanged, so the spec's SQL saw a null there."
                + " With REPLICA IDENTITY FULL the source sends every value.");
    }

    void sentTwice(long events) {
        note(events, "Left out, as sent twice: " + Words.count(events, "event") + ".");
    }

    void overtaken(long events) {
        note(events, "Overtaken by newer changes that the table already has: " + Words.count(events, "event") + ".");
    }

    void deletedBySnapshot(long rows) {
        String advice =
                "If the snapshot was filtered, set `changes.completeSnapshots: false` and run " + rebuild() + ".";
        note(rows, "Deleted, since a complete snapshot lacks them: " + Words.count(rows, "row") + ". " + advice);
    }

    void rowsOfUnknownSourceStay(SourceTable source) {
        warn(rowsStay(source) + ", since they do not say which source table they are from. Set"
                + " `changes.metadataColumns: ALL`, and run " + rebuild() + ".");
    }

    void rowsStayUntilReplay(SourceTable source, Set<String> filesWithRejects) {
        warn(rowsStay(source) + " until the rejected rows of " + String.join(", ", filesWithRejects)
                + " are replayed.");
    }

    private static String rowsStay(SourceTable source) {
        return "Rows that the snapshot of " + source + " lacks stay in the table";
    }

    void keptValues(long rows) {
        if (rows > 0) {
            warn("A large array, bit string or number was kept where an update has a null, in "
                    + Words.count(rows, "row")
                    + ". Debezium sends that both for an unchanged value and for one that was set to null."
                    + " With REPLICA IDENTITY FULL the two differ.");
        }
    }

    void unknownValues(long rows) {
        if (rows > 0) {
            warn("Events left out values as unchanged that no earlier event has stated, in " + Words.count(rows, "row")
                    + ". They are null, and named in `_carried`, until such an event comes.");
        }
    }

    /** Returns the warning for a table whose memory is missing from this folder. */
    String missingMemory(String folder) {
        return folder + " is missing, so an old event could bring back a deleted row. " + rebuild() + " restores it.";
    }

    private String rebuild() {
        return OpenTable.rebuildCommand(table);
    }

    private void warn(String message) {
        log.warn(table, message);
    }

    private void note(long count, String message) {
        if (count > 0) {
            report.note(table, message);
        }
    }
}

package dev.autoload.batch;

import dev.autoload.change.MemoryUpdate;
import dev.autoload.parquet.Part;
import dev.autoload.spec.project.TableDocument;
import dev.autoload.target.TableChange;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All that a batch changes about its table.
 *
 * @param change of the table as its spec has it, with arrays in the place of any child tables
 * @param document the table's spec after the batch
 * @param memory what a table of change events is to remember; null for any other table
 * @param childParts by suffix, if the incoming rows were written without their arrays
 * @param syncs whether the change, which replaces all rows, is to leave alone those that are the same
 */
public record TableUpdate(
        TableChange change,
        TableDocument document,
        @Nullable MemoryUpdate memory,
        @Nullable Map<String, List<Part>> childParts,
        boolean syncs) {
    public TableUpdate under(TableDocument other) {
        return new TableUpdate(change, other, memory, childParts, syncs);
    }

    /** Returns the update that writes every row anew, and so needs none of the stored ones to be readable. */
    public TableUpdate withoutSync() {
        return new TableUpdate(change, document, memory, childParts, false);
    }
}

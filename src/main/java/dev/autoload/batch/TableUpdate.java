package dev.autoload.batch;

import dev.autoload.change.MemoryUpdate;
import dev.autoload.spec.project.TableDocument;
import dev.autoload.target.TableChange;
import org.jspecify.annotations.Nullable;

/**
 * All that a batch changes about its table.
 *
 * @param document the table's spec after the batch
 * @param memory what a table of change events is to remember; null for any other table
 */
public record TableUpdate(
        TableChange change,
        TableDocument document,
        @Nullable MemoryUpdate memory) {
    public TableUpdate under(TableDocument other) {
        return new TableUpdate(change, other, memory);
    }
}

package dev.autoload.convert;

import dev.autoload.parquet.Part;
import dev.autoload.spec.project.TableDocument;
import dev.autoload.spec.write.SpecChange;
import dev.autoload.type.DataType;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Represents a batch that is ready to commit.
 *
 * @param document after the batch: the same instance when nothing changed. A new table still has no spec when none of
 *     its files showed a column.
 * @param changes to a spec that existed before
 * @param schema of the parts; without fields when there is no spec
 * @param childParts those of each child table by its suffix; null if the parts still have their arrays
 * @param files one for each file of the request
 */
public record ConvertedBatch(
        TableDocument document,
        List<Change> changes,
        DataType.Struct schema,
        List<Part> parts,
        @Nullable Map<String, List<Part>> childParts,
        List<FileResult> files) {
    public record Change(int fileIndex, SpecChange change) {}

    public ConvertedBatch {
        changes = List.copyOf(changes);
        parts = List.copyOf(parts);
        files = List.copyOf(files);
    }

    /** Adds the changes that the first file asked for before it was read, unless that file failed. */
    public ConvertedBatch after(List<SpecChange> earlier) {
        if (earlier.isEmpty() || files.get(0).failure() != null) {
            return this;
        }
        List<Change> all = Stream.concat(earlier.stream().map(change -> new Change(0, change)), changes.stream())
                .toList();
        return new ConvertedBatch(document, all, schema, parts, childParts, files);
    }
}

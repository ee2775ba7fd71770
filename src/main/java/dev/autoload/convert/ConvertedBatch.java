package dev.autoload.convert;

import dev.autoload.parquet.Part;
import dev.autoload.spec.SpecChange;
import dev.autoload.spec.TableDocument;
import dev.autoload.type.DataType;
import java.util.List;

/**
 * A batch that is ready to commit.
 *
 * @param document after the batch: the same instance when nothing changed. A new table still has no spec when none of
 *     its files showed a column.
 * @param changes to a spec that existed before
 * @param schema of the parts; without fields when there is no spec
 * @param files one for each file of the request
 */
public record ConvertedBatch(
        TableDocument document,
        List<Change> changes,
        DataType.Struct schema,
        List<Part> parts,
        List<FileResult> files) {
    /** The index is that of the file which caused the change. */
    public record Change(int fileIndex, SpecChange change) {}

    public ConvertedBatch {
        changes = List.copyOf(changes);
        parts = List.copyOf(parts);
        files = List.copyOf(files);
    }
}

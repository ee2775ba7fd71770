package dev.autoload.rows.nested;

import dev.autoload.io.Location;
import dev.autoload.nested.FamilyWriter;
import dev.autoload.nested.RowIds;
import dev.autoload.parquet.Part;
import dev.autoload.rows.PackedRow;
import dev.autoload.rows.RowCursor;
import dev.autoload.rows.RowJobs;
import dev.autoload.rows.RowValues;
import dev.autoload.rows.Rows;
import dev.autoload.rows.ValueText;
import dev.autoload.spec.ChildTable;
import dev.autoload.type.DataType;
import dev.autoload.type.Field;
import dev.autoload.type.Lineage;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes rows that have arrays as the rows of a table and of its child tables.
 *
 * @param schema the columns of the rows, which include their id
 */
public record Shredder(RowJobs jobs, DataType.Struct schema, List<ChildTable> tables, Location folder) {
    public FamilyWriter.Parts write(Rows rows, List<String> partition) throws IOException {
        return FamilyWriter.Parts.together(jobs.scan(rows, new Writing(schema, tables, partition, folder)));
    }

    private record Writing(DataType.Struct schema, List<ChildTable> tables, List<String> partition, Location folder)
            implements RowJobs.Scan<FamilyWriter.Parts> {
        @Override
        public FamilyWriter.Parts over(RowCursor rows) throws IOException {
            int id = schema.require(Lineage.ROW_ID.name());
            int file = schema.indexOf(Lineage.FILE);
            int batch = schema.indexOf(Lineage.BATCH_ID);
            RowIds ids = new RowIds();
            try (FamilyWriter out = new FamilyWriter(schema, tables, file >= 0, partition, folder)) {
                for (PackedRow row = rows.next(); row != null; row = rows.next()) {
                    for (int i = 0; i < schema.fields().size(); i++) {
                        RowValues.write(row, i, schema.fields().get(i).type(), out.column(i));
                    }
                    ids.clear();
                    // A row that another program has added has no id, and so no children.
                    if (RowIds.isId(row.text(id))) {
                        ids.add(row.text(id));
                    }
                    boolean hasLineage = file >= 0 && !row.isNull(file);
                    out.endChildren(
                            ids,
                            hasLineage ? row.text(file).getBytes(StandardCharsets.UTF_8) : null,
                            hasLineage ? row.number(batch) : null);
                    out.parent().endRow();
                }
                FamilyWriter.Parts parts = out.finishUnsynced();
                Part.sync(parts.all());
                return parts;
            }
        }
    }

    /** Returns the rows with ids that follow from their keys, so that a row keeps its id when a later file changes it. */
    public static Rows identifiedBy(List<String> key, Rows rows) {
        DataType.Struct columns = rows.schema();
        int id = columns.require(Lineage.ROW_ID.name());
        int[] places = key.stream().mapToInt(columns::require).toArray();
        return rows.map((row, out) -> {
            List<String> texts = new ArrayList<>();
            for (int place : places) {
                Field column = columns.fields().get(place);
                texts.add(column.name());
                texts.add(textOf(RowValues.get(row, place, column.type())));
            }
            return out.add(row, 0, id)
                    .addText(RowIds.ofKey(texts))
                    .add(row, id + 1, row.width())
                    .build();
        });
    }

    /** A number has the same text in every type that its column may be widened to. */
    private static String textOf(@Nullable Object value) {
        String text = value == null ? "" : ValueText.of(value);
        return value instanceof Number number && Double.isFinite(number.doubleValue())
                ? new BigDecimal(text).stripTrailingZeros().toString()
                : text;
    }
}

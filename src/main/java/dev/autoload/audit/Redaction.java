package dev.autoload.audit;

import dev.autoload.rows.RowTest;
import dev.autoload.rows.Rows;
import dev.autoload.target.Filter;
import dev.autoload.target.Projection;
import dev.autoload.target.Removal;
import dev.autoload.target.TableScanner;
import dev.autoload.type.DataType;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * New text for some rows of an audit table.
 *
 * @param within the values that the rows have
 * @param key the column that chooses each row's replacement; a row with another value in it is left alone
 * @param message the column that is replaced, unless it is empty
 * @param cleared the columns that become null
 */
record Redaction(
        List<Removal.Equal> within,
        String key,
        String message,
        Map<String, String> replacements,
        List<String> cleared) {
    /** Returns the removal of the rows that {@link #of} gives back. */
    Removal removal() {
        return new Removal(false, List.of(new Removal.Match(key, List.copyOf(replacements.keySet()), within)));
    }

    /** Returns the rows that are redacted, with their new text. */
    Rows of(TableScanner table) throws IOException {
        Filter.Condition isRedacted = new Filter.RemovedBy(removal());
        Rows stored = Rows.of(table.scan(Projection.ALL, isRedacted));
        DataType.Struct schema = stored.schema();
        int keyColumn = schema.require(key);
        int messageColumn = schema.require(message);
        List<Integer> clearedColumns = cleared.stream().map(schema::indexOf).toList();
        Map<String, String> texts = Map.copyOf(replacements);
        return stored.where(RowTest.of(isRedacted, schema)).map((row, out) -> {
            for (int column = 0; column < row.width(); column++) {
                if (clearedColumns.contains(column)) {
                    out.addNull();
                } else if (column == messageColumn && (row.isNull(column) || row.length(column) > 0)) {
                    out.addText(Objects.requireNonNull(texts.get(row.text(keyColumn))));
                } else {
                    out.add(row, column);
                }
            }
            return out.build();
        });
    }
}

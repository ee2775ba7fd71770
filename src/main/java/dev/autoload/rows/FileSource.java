package dev.autoload.rows;

import dev.autoload.io.Location;
import dev.autoload.parquet.PartFooter;
import dev.autoload.problem.ErrorCode;
import dev.autoload.type.DataType;
import dev.autoload.type.Field;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The rows of one Parquet file. Only the columns of the schema are read from it.
 *
 * @param stated the columns that the file counts as having; any other that it holds is ignored
 * @param partition the values that the table's log gives for all rows, by the name of their column in {@code stated}
 */
record FileSource(
        Location file,
        long sizeBytes,
        DataType.Struct stated,
        Map<String, @Nullable String> partition,
        DataType.Struct schema,
        Casts casts)
        implements RowSource {
    @Override
    public RowCursor open() throws IOException {
        Optional<PartFooter> own = PartFooter.read(file);
        return own.isPresent() ? new PartCursor(this, own.get()) : new ForeignCursor(this);
    }

    /** While the file is read as it is stated, the new schema is simply what is read from it. */
    @Override
    public RowSource conformed(DataType.Struct from, DataType.Struct to, Casts wider) {
        Map<String, Integer> read = from.places();
        List<Field> visible = stated.fields().stream()
                .filter(field -> read.containsKey(field.name()))
                .toList();
        boolean isAsStated = visible.stream()
                .allMatch(field -> from.fields()
                        .get(read.getOrDefault(field.name(), -1))
                        .type()
                        .equals(field.type()));
        return isAsStated
                ? new FileSource(file, sizeBytes, new DataType.Struct(visible), partition, to, wider)
                : RowSource.super.conformed(from, to, wider);
    }

    /** Returns, for each column of the schema, its place among the file's own columns, or -1 if it is not read from there. */
    int[] placesIn(DataType.Struct written) {
        Map<String, Integer> places = written.places();
        places.keySet().retainAll(stated.places().keySet());
        partition.keySet().forEach(places::remove);
        if (schema.places().size() < schema.fields().size()) {
            throw new IllegalArgumentException("A column can be read only once, and " + schema + " repeats one");
        }
        return schema.fields().stream()
                .mapToInt(field -> places.getOrDefault(field.name(), -1))
                .toArray();
    }

    /** Returns a row that has the values of the partition, and nulls in the other columns. */
    PackedRow constants() {
        Map<String, @Nullable String> texts = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        texts.putAll(partition);
        RowBuilder out = new RowBuilder();
        for (Field field : schema.fields()) {
            String text = texts.get(field.name());
            Field own = text == null || text.isEmpty()
                    ? null
                    : stated.field(field.name()).orElse(null);
            if (text == null || own == null) {
                out.addNull();
            } else {
                casts.cast(
                        RowValues.add(new RowBuilder(), own.type(), parsed(text, own))
                                .build(),
                        0,
                        own.type(),
                        field.type(),
                        out);
            }
        }
        return out.build();
    }

    private Object parsed(String text, Field column) {
        Object value = ValueText.parse(text, column.type());
        if (value == null) {
            throw ErrorCode.NOT_SUPPORTED.exception("The table's log gives " + file + " a partition value of "
                    + column.name() + " that is no " + column.type() + ". Rebuild the table.");
        }
        return value;
    }
}

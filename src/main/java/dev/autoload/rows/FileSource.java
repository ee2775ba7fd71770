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
        boolean isAsStated = from.fields().stream()
                .allMatch(field -> stated.field(field.name())
                        .map(own -> own.type().equals(field.type()))
                        .orElse(true));
        if (!isAsStated) {
            return RowSource.super.conformed(from, to, wider);
        }
        List<Field> visible = stated.fields().stream()
                .filter(field -> from.indexOf(field.name()) >= 0)
                .toList();
        return new FileSource(file, sizeBytes, new DataType.Struct(visible), partition, to, wider);
    }

    /** Returns, for each column of the schema, its place among the file's own columns, or -1 if it is not read from there. */
    int[] placesIn(DataType.Struct written) {
        return schema.fields().stream()
                .mapToInt(field -> stated.field(field.name())
                        .filter(own -> !partition.containsKey(own.name()))
                        .map(own -> written.indexOf(own.name()))
                        .orElse(-1))
                .toArray();
    }

    /** Returns a row that has the values of the partition, and nulls in the other columns. */
    PackedRow constants() {
        RowBuilder out = new RowBuilder();
        for (Field field : schema.fields()) {
            Field own = stated.field(field.name()).orElse(field);
            String text = stated.indexOf(field.name()) < 0 ? null : partition.get(own.name());
            Object value = text == null || text.isEmpty() ? null : parsed(text, own);
            casts.cast(RowValues.add(new RowBuilder(), own.type(), value).build(), 0, own.type(), field.type(), out);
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

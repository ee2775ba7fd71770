package dev.autoload.source.jdbc;

import dev.autoload.parquet.PartWriter;
import dev.autoload.parquet.ValueWriter;
import dev.autoload.source.OpenDelivery;
import dev.autoload.type.DataType;
import dev.autoload.type.Field;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** Writes a table's rows into a delivery as Parquet. Not for sharing between threads. */
final class RowWriter implements Closeable {
    private final TablePlan plan;
    private final OpenDelivery delivery;
    private final UnfitValues unfit;
    private final PartWriter parts;
    private final ValueCopier[] copiers;
    private final ValueWriter[] writers;

    RowWriter(TablePlan plan, OpenDelivery delivery, UnfitValues unfit, boolean takesDeletes) {
        Field deletes = new Field(plan.deleteColumn(), DataType.Scalar.BOOLEAN);
        this.plan = plan;
        this.delivery = delivery;
        this.unfit = unfit;
        this.parts = delivery.newParts(plan.schema().with(takesDeletes ? List.of(deletes) : List.of()));
        this.copiers = plan.columns().stream()
                .map(column -> ValueCopier.of(column.source().type(), column.type()))
                .toArray(ValueCopier[]::new);
        this.writers =
                IntStream.range(0, copiers.length).mapToObj(parts::column).toArray(ValueWriter[]::new);
    }

    void write(byte[][] row) throws IOException {
        copy(row);
        parts.endRow();
    }

    /** The row need hold only the key. */
    void writeDelete(byte[][] row) throws IOException {
        copy(row);
        parts.column(copiers.length).writeBoolean(true);
        parts.endRow();
    }

    private void copy(byte[][] row) {
        int i = 0;
        try {
            for (; i < copiers.length; i++) {
                byte[] value = row[i];
                if (value != null) {
                    copiers[i].copy(value, writers[i]);
                }
            }
        } catch (UnfitValueException | ArithmeticException wouldChange) {
            unfit.met(plan.columns().get(i), Objects.requireNonNull(row[i]));
            parts.abandonRow();
            byte[][] without = row.clone();
            without[i] = null;
            copy(without);
        }
    }

    void finish() throws IOException {
        delivery.finish(parts);
    }

    @Override
    public void close() throws IOException {
        parts.close();
    }
}

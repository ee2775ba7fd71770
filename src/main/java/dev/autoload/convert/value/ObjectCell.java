package dev.autoload.convert.value;

import dev.autoload.parquet.OutputCell;
import dev.autoload.type.DataType;
import dev.autoload.type.DataType.Decimal;
import dev.autoload.type.DataType.Scalar;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Keeps a value as a Java object, such as a {@code Long}, an {@code Instant}, or for a struct a {@code Map} in order. */
public final class ObjectCell extends OutputCell {
    private final DataType type;
    private final List<ObjectCell> children = new ArrayList<>();
    private @Nullable Object scalar;
    private boolean begun;

    public ObjectCell(DataType type) {
        this.type = type;
    }

    @Nullable
    Object value() {
        if (!begun) {
            return scalar;
        }
        if (!(type instanceof DataType.Struct struct)) {
            return childValues();
        }
        Map<String, @Nullable Object> members = new LinkedHashMap<>();
        for (int i = 0; i < children.size(); i++) {
            members.put(struct.fields().get(i).name(), children.get(i).value());
        }
        return members;
    }

    public List<@Nullable Object> childValues() {
        List<@Nullable Object> values = new ArrayList<>();
        children.forEach(child -> values.add(child.value()));
        return values;
    }

    @Override
    public void writeBoolean(boolean value) {
        scalar = value;
    }

    @Override
    public void writeInt(int value) {
        writeLong(value);
    }

    @Override
    public void writeLong(long value) {
        if (type instanceof Decimal decimal) {
            scalar = BigDecimal.valueOf(value, decimal.scale());
        } else if (type == Scalar.TIMESTAMP) {
            scalar = Instant.EPOCH.plus(value, ChronoUnit.MICROS);
        } else {
            scalar = type == Scalar.DATE ? LocalDate.ofEpochDay(value) : Long.valueOf(value);
        }
    }

    @Override
    public void writeFloat(float value) {
        scalar = value;
    }

    @Override
    public void writeDouble(double value) {
        scalar = value;
    }

    @Override
    public void writeDecimal(BigDecimal value) {
        scalar = value;
    }

    @Override
    public void writeBytes(byte[] bytes, int start, int end) {
        scalar = type == Scalar.BINARY
                ? Arrays.copyOfRange(bytes, start, end)
                : new String(bytes, start, end - start, StandardCharsets.UTF_8);
    }

    @Override
    public void beginStruct() {
        begun = true;
        children.clear();
        ((DataType.Struct) type).fields().forEach(field -> children.add(new ObjectCell(field.type())));
    }

    @Override
    public OutputCell field(int index) {
        return children.get(index);
    }

    @Override
    public void beginList() {
        begun = true;
    }

    @Override
    public OutputCell nextElement() {
        children.add(new ObjectCell(((DataType.ListOf) type).element()));
        return children.get(children.size() - 1);
    }
}

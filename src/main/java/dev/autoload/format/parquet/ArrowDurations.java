package dev.autoload.format.parquet;

import static dev.autoload.format.typed.TypedErrors.require;

import dev.autoload.format.FieldFacts;
import dev.autoload.format.Limits;
import dev.autoload.format.typed.TypedErrors;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.apache.arrow.flatbuf.Duration;
import org.apache.arrow.flatbuf.Field;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.Schema;
import org.apache.arrow.flatbuf.Type;

/**
 * Finds the columns that hold durations. Parquet has no such type, so pandas, Polars and Arrow write plain numbers, and
 * state the unit in a copy of their own schema.
 */
final class ArrowDurations {
    /** Lists the units in the order in which Arrow numbers them. */
    private static final List<TimeUnit> UNITS =
            List.of(TimeUnit.SECONDS, TimeUnit.MILLISECONDS, TimeUnit.MICROSECONDS, TimeUnit.NANOSECONDS);

    private final Map<List<String>, TimeUnit> units = new HashMap<>();
    private final Limits limits;
    private int fieldsLeft;

    private ArrowDurations(Limits limits, int mostFields) {
        this.limits = limits;
        this.fieldsLeft = mostFields;
    }

    /** Returns the unit of each duration by its path, from the footer's properties. */
    static Map<List<String>, TimeUnit> in(Map<String, String> properties, Limits limits) {
        String property = properties.get("ARROW:schema");
        if (property == null) {
            return Map.of();
        }
        ByteBuffer bytes =
                ByteBuffer.wrap(Base64.getMimeDecoder().decode(property)).order(ByteOrder.LITTLE_ENDIAN);
        // The message comes after its length. Since Arrow 0.15, a marker of -1 comes before that length.
        bytes.position(bytes.getInt(0) == -1 ? 2 * Integer.BYTES : Integer.BYTES);
        Schema schema = (Schema) Message.getRootAsMessage(bytes).header(new Schema());
        ArrowDurations found = new ArrowDurations(limits, property.length());
        for (int i = 0; i < schema.fieldsLength(); i++) {
            found.visit(schema.fields(i), List.of(nameOf(schema.fields(i))), 0);
        }
        return found.units;
    }

    private void visit(Field field, List<String> path, int depth) {
        TypedErrors.checkDepth(depth, limits);
        require(fieldsLeft-- > 0, "an Arrow schema that ends");
        if (field.typeType() == Type.Duration) {
            units.put(path, UNITS.get(((Duration) field.type(new Duration())).unit()));
        }
        Field parent = field.typeType() == Type.Map ? field.children(0) : field;
        for (int i = 0; i < parent.childrenLength(); i++) {
            Field child = parent.children(i);
            List<String> childPath =
                    switch (field.typeType()) {
                        case Type.Struct_ -> FieldFacts.pathOf(path, nameOf(child));
                        case Type.Map -> FieldFacts.pathOf(path, SchemaTree.ENTRY_NAMES.get(i));
                        default -> path;
                    };
            visit(child, childPath, depth + 1);
        }
    }

    private static String nameOf(Field field) {
        return Objects.requireNonNullElse(field.name(), "");
    }
}

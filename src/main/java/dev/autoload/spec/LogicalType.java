package dev.autoload.spec;

import dev.autoload.spec.yaml.Mistake;
import dev.autoload.type.DataType;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Tells what a number or a text in a change event stands for, by Debezium's name for it.
 *
 * @param precision with {@code scale}, of a {@link Kind#DECIMAL} only
 */
public record LogicalType(Kind kind, int precision, int scale) implements Serializable {
    private static final Pattern DECIMAL =
            Pattern.compile("(?i)Decimal\\( *(?:([1-9]\\d{0,3}) *, *)?(-?\\d{1,3}) *\\)");

    public enum Kind {
        DATE("Date"),
        ISO_DATE("IsoDate"),
        TIME("Time"),
        MICRO_TIME("MicroTime"),
        NANO_TIME("NanoTime"),
        TIMESTAMP("Timestamp"),
        MICRO_TIMESTAMP("MicroTimestamp"),
        NANO_TIMESTAMP("NanoTimestamp"),
        ZONED_TIMESTAMP("ZonedTimestamp"),
        ISO_TIMESTAMP("IsoTimestamp"),
        MICRO_DURATION("MicroDuration"),
        DECIMAL("Decimal"),
        VARIABLE_SCALE_DECIMAL("VariableScaleDecimal"),
        BYTES("Bytes"),
        BITS("Bits"),
        ENUM("Enum");

        private final String word;

        Kind(String word) {
            this.word = word;
        }
    }

    /** Finds a type by the last part of its name in a schema. {@code Decimal} needs a scale, and is not found. */
    public static Optional<LogicalType> named(String name) {
        return Stream.of(Kind.values())
                .filter(kind -> kind != Kind.DECIMAL && kind.word.equalsIgnoreCase(name))
                .findFirst()
                .map(kind -> new LogicalType(kind, 0, 0));
    }

    public static LogicalType decimal(@Nullable Integer precision, int scale) {
        return new LogicalType(
                Kind.DECIMAL,
                precision == null ? DataType.Decimal.MAX_PRECISION + Math.min(scale, 0) : precision,
                scale);
    }

    static LogicalType parse(String text) {
        Matcher decimal = DECIMAL.matcher(text);
        if (decimal.matches()) {
            return decimal(
                    decimal.group(1) == null ? null : Integer.valueOf(decimal.group(1)),
                    Integer.parseInt(decimal.group(2)));
        }
        List<String> words = Stream.of(Kind.values())
                .map(kind -> kind == Kind.DECIMAL ? "Decimal(<scale>)" : kind.word)
                .toList();
        return named(text)
                .orElseThrow(() -> new Mistake(
                        "cannot have the type '" + text + "'. The types are " + String.join(", ", words) + "."));
    }

    @Override
    public String toString() {
        return kind == Kind.DECIMAL ? "Decimal(" + precision + "," + scale + ")" : kind.word;
    }
}

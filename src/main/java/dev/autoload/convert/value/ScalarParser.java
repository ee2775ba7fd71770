package dev.autoload.convert.value;

import dev.autoload.infer.Binding;
import dev.autoload.infer.ValueRules;
import dev.autoload.parquet.OutputCell;
import dev.autoload.problem.ErrorCode;
import dev.autoload.type.DataType;
import dev.autoload.type.DataType.Decimal;
import dev.autoload.type.DataType.Scalar;
import dev.autoload.type.NamedType;
import dev.autoload.type.ScannedValue;
import dev.autoload.type.Trait;
import dev.autoload.type.ValueKind;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Base64;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns one value that is not null into a column's type. */
interface ScalarParser {
    /** Tells why a value does not fit, as the predicate of a sentence about it. */
    record Misfit(ErrorCode code, String predicate) {
        static Misfit wrongType(String predicate) {
            return new Misfit(ErrorCode.VALUE_WRONG_TYPE, predicate);
        }

        static Misfit of(NamedType type) {
            return new Misfit(
                    ErrorCode.VALUE_PATTERN_MISMATCH, "does not match the pattern of the type " + type.name());
        }
    }

    /** Returns null when the value was written. Text and binary columns ignore {@code scanned}. */
    @Nullable
    Misfit write(ValueKind kind, byte[] bytes, int start, int end, ScannedValue scanned, OutputCell cell);

    /** Returns whether the value is null in a column of this type, which is not text. */
    default boolean takesAsNull(ScannedValue scanned) {
        return scanned.isNull() && !scanned.has(Trait.ZERO_DATE);
    }

    /** Checks against the attribute's type, and writes the {@code stored} one, which a later file may have widened. */
    static ScalarParser of(Binding binding, char mark, DataType stored, ValueRules rules) {
        NamedType type = Objects.requireNonNull(binding.attribute().type());
        DataType primitive = type.primitive();
        boolean isRegex = primitive == Scalar.STRING || primitive instanceof Decimal || primitive.isWhole();
        ScalarParser parser = unmatched(binding, mark, stored, rules);
        return isRegex && type.pattern() != null ? matching(type, parser) : parser;
    }

    /** Returns a parser that skips the regex of a type of text or numbers, which a masked value need not match. */
    static ScalarParser unmatched(Binding binding, char mark, DataType stored, ValueRules rules) {
        NamedType type = Objects.requireNonNull(binding.attribute().type());
        DataType primitive = type.primitive();
        if (primitive.isTemporal()) {
            return new TimeParser(binding, type, stored, rules);
        }
        if (primitive == Scalar.BOOLEAN) {
            return new BooleanParser(type);
        }
        return primitive == Scalar.STRING || primitive == Scalar.BINARY
                ? bytes(primitive)
                : new NumberParser(binding.attribute(), mark, primitive, stored, rules.lossless());
    }

    /** JSON spells bytes so, and with it the replay files of Parquet and Avro. */
    static ScalarParser base64() {
        return (kind, bytes, start, end, scanned, cell) -> {
            byte[] decoded;
            try {
                decoded = Base64.getDecoder().decode(Arrays.copyOfRange(bytes, start, end));
            } catch (IllegalArgumentException notBase64) {
                return Misfit.wrongType("is not Base64, in which JSON holds binary values");
            }
            cell.writeBytes(decoded, 0, decoded.length);
            return null;
        };
    }

    private static ScalarParser bytes(DataType primitive) {
        return (kind, bytes, start, end, scanned, cell) -> {
            if (kind == ValueKind.BINARY && primitive == Scalar.STRING) {
                return Misfit.wrongType("is binary, not text");
            }
            cell.writeBytes(bytes, start, end);
            return null;
        };
    }

    private static ScalarParser matching(NamedType type, ScalarParser parser) {
        Matcher matcher = Pattern.compile(Objects.requireNonNull(type.pattern()), Pattern.DOTALL)
                .matcher("");
        return (kind, bytes, start, end, scanned, cell) -> {
            boolean typedAtSource = kind == ValueKind.NUMBER && type.primitive() != Scalar.STRING;
            return typedAtSource || matches(matcher, text(bytes, start, end))
                    ? parser.write(kind, bytes, start, end, scanned, cell)
                    : Misfit.of(type);
        };
    }

    static boolean matches(Matcher matcher, String text) {
        try {
            return matcher.reset(text).matches();
        } catch (StackOverflowError tooLong) {
            // Java matches a repeated group by recursion, which a long value exhausts.
            return false;
        }
    }

    static String text(byte[] bytes, int start, int end) {
        return new String(bytes, start, end - start, StandardCharsets.UTF_8);
    }
}

package dev.autoload.source.jdbc;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.autoload.type.DataType;
import dev.autoload.type.DataType.Scalar;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.List;

/**
 * Makes JSON of a table's values, given as a query reads them, by the rules that {@link RowWriter} has for Parquet. Dates are
 * days and timestamps microseconds since 1970.
 */
public final class JsonRows {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

    private final TablePlan plan;
    private final UnfitValues unfit;

    public JsonRows(TablePlan plan) {
        this.plan = plan;
        this.unfit = new UnfitValues(plan);
    }

    /** Throws for a value that the column's type cannot hold, unless the table's rules make it null. */
    public JsonNode valueOf(int index, byte[] value) {
        TablePlan.Column column = plan.columns().get(index);
        try {
            if (column.type() == Scalar.STRING && column.source().type() == Scalar.BINARY) {
                return NODES.textNode(StandardCharsets.UTF_8
                        .newDecoder()
                        .decode(ByteBuffer.wrap(value))
                        .toString());
            }
            return valueOf(column.type(), value);
        } catch (UnfitValueException | ArithmeticException | CharacterCodingException wouldChange) {
            unfit.met(column, value);
            return NODES.nullNode();
        }
    }

    public List<String> warnings() {
        return unfit.warnings();
    }

    private static JsonNode valueOf(DataType type, byte[] value) {
        if (type instanceof DataType.ListOf list) {
            ArrayNode array = NODES.arrayNode();
            for (byte[] element : ArrayText.elements(value)) {
                if (element == null) {
                    array.addNull();
                } else {
                    array.add(valueOf(
                            list.element(), list.element() == Scalar.BINARY ? ArrayText.binaryOf(element) : element));
                }
            }
            return array;
        }
        if (type instanceof DataType.Decimal decimal) {
            BigDecimal number = NumberDecoder.exact(value).setScale(decimal.scale(), RoundingMode.UNNECESSARY);
            within(number.precision(), 0, decimal.precision());
            return NODES.numberNode(number);
        }
        return switch ((Scalar) type) {
            case STRING -> NODES.textNode(new String(value, StandardCharsets.UTF_8));
            case BINARY -> NODES.binaryNode(value);
            case BOOLEAN -> NODES.booleanNode(NumberDecoder.truth(value));
            case BYTE -> NODES.numberNode(within(NumberDecoder.whole(value), Byte.MIN_VALUE, Byte.MAX_VALUE));
            case SHORT -> NODES.numberNode(within(NumberDecoder.whole(value), Short.MIN_VALUE, Short.MAX_VALUE));
            case INT -> NODES.numberNode(Math.toIntExact(NumberDecoder.whole(value)));
            case LONG -> NODES.numberNode(NumberDecoder.whole(value));
            case FLOAT -> NODES.numberNode(NumberDecoder.toFloat(value));
            case DOUBLE -> NODES.numberNode(NumberDecoder.toDouble(value));
            case DATE -> NODES.numberNode(TimestampDecoder.days(value));
            case TIMESTAMP -> NODES.numberNode(TimestampDecoder.micros(value));
        };
    }

    private static long within(long value, long least, long most) {
        if (value < least || value > most) {
            throw new UnfitValueException();
        }
        return value;
    }
}

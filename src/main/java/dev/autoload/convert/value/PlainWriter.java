package dev.autoload.convert.value;

import dev.autoload.format.FieldBlock;
import dev.autoload.infer.Attributes;
import dev.autoload.infer.Binding;
import dev.autoload.infer.BlockScans;
import dev.autoload.infer.NullTexts;
import dev.autoload.infer.RecordScans;
import dev.autoload.parquet.OutputCell;
import dev.autoload.spec.Attribute;
import dev.autoload.type.DataType;
import dev.autoload.type.DataType.Decimal;
import dev.autoload.type.DataType.Scalar;
import dev.autoload.type.DateText;
import dev.autoload.type.KnownShapes;
import dev.autoload.type.NamedType;
import dev.autoload.type.PlainValue;
import dev.autoload.type.ScannedValue;
import dev.autoload.type.ValueKind;
import java.time.ZoneId;
import java.util.Objects;

/**
 * This is the fast path for a column that has no pattern, unit or privacy. It writes ordinary text, and a
 * {@link PlainValue} whose shape the column's parser has accepted before.
 */
final class PlainWriter {
    private enum Target {
        NONE,
        TEXT,
        BOOLEAN,
        INT,
        LONG,
        DOUBLE,
        DECIMAL,
        DATE,
        TIMESTAMP
    }

    private static final int INT_DIGITS = 9;
    private static final int LONG_DIGITS = 18;

    private final Target target;
    private final RecordScans scans;
    private final ZoneId zone;
    private final int scale;
    private final NullTexts nulls;
    private final KnownShapes accepted = new KnownShapes();
    private long[] run = new long[0];

    PlainWriter(Binding binding, DataType stored, boolean needsParser, NullTexts nulls, ValueReader.Context context) {
        this.nulls = nulls;
        this.target = needsParser ? Target.NONE : targetOf(binding, stored);
        this.scans = context.scans();
        this.zone = context.rules().zone();
        this.scale = stored instanceof Decimal decimal ? decimal.scale() : 0;
    }

    private static Target targetOf(Binding binding, DataType stored) {
        Attribute attribute = binding.attribute();
        NamedType type = Objects.requireNonNull(attribute.type());
        if (!type.primitive().equals(stored) || type.pattern() != null || binding.mark() == ',') {
            return Target.NONE;
        }
        if (!(stored instanceof Scalar scalar)) {
            return Target.DECIMAL;
        }
        String pattern = Attributes.timePattern(attribute);
        boolean isPlain = pattern == null || (scalar == Scalar.DATE && pattern.equals(Attributes.PLAIN_DATE));
        boolean statesTime = type.zone() != null || !isPlain;
        return switch (scalar) {
            case STRING -> Target.TEXT;
            case BOOLEAN -> Target.BOOLEAN;
            case INT -> Target.INT;
            case LONG -> Target.LONG;
            case DOUBLE -> Target.DOUBLE;
            case DATE -> statesTime ? Target.NONE : Target.DATE;
            case TIMESTAMP -> statesTime ? Target.NONE : Target.TIMESTAMP;
            case BYTE, SHORT, FLOAT, BINARY -> Target.NONE;
        };
    }

    /** Writes a trimmed scalar that is none of the column's null texts. Returns false if it needs the full parser. */
    boolean write(int node, ValueKind kind, byte[] bytes, int start, int end, OutputCell cell) {
        if (target == Target.TEXT) {
            if (start == end || kind == ValueKind.BINARY || ScannedValue.isNullEscape(kind, bytes, start, end)) {
                return false;
            }
            cell.writeBytes(bytes, start, end);
            return true;
        }
        int shape = target == Target.NONE ? PlainValue.NONE : scans.shapeOf(node);
        if (!accepted.has(kind, shape)) {
            return false;
        }
        long value = stored(scans.plainValue(node), shape);
        if (target == Target.BOOLEAN) {
            cell.writeBoolean(value != 0);
        } else if (target == Target.INT || target == Target.DATE) {
            cell.writeInt((int) value);
        } else if (target == Target.DOUBLE) {
            cell.writeDouble(Double.longBitsToDouble(value));
        } else {
            cell.writeLong(value);
        }
        return true;
    }

    /** Writes a block's column from this row on. Returns the first row that needs the full parser. */
    int writeRun(BlockScans scanned, int column, int fromRow, OutputCell cell) {
        FieldBlock block = scanned.block();
        int from = block.first(column) + fromRow;
        int limit = block.first(column) + block.rows();
        if (target == Target.NONE) {
            return fromRow;
        }
        if (target == Target.TEXT) {
            byte[] bytes = block.bytes(column);
            int to = textEnd(block, bytes, from, limit);
            cell.writeEachBytes(bytes, block.starts(), block.ends(), from, to);
            return fromRow + to - from;
        }
        if (run.length < block.rows()) {
            run = new long[block.rows()];
        }
        int count = gather(block, block.kindOf(column), scanned.shapes(column), scanned.values(), from, limit);
        if (target == Target.BOOLEAN) {
            cell.writeEachBoolean(run, count);
        } else if (target == Target.DOUBLE) {
            cell.writeEachDouble(run, count);
        } else {
            cell.writeEachLong(run, count);
        }
        return fromRow + count;
    }

    // Spaces at either end may need trimming, a backslash may start the escape for null, and = may start a wrapped text
    // such as ="0042".
    private int textEnd(FieldBlock block, byte[] bytes, int from, int limit) {
        int[] starts = block.starts();
        int[] ends = block.ends();
        int at = from;
        while (at < limit
                && starts[at] < ends[at]
                && bytes[starts[at]] != '\\'
                && bytes[starts[at]] != '='
                && bytes[starts[at]] != ' '
                && bytes[ends[at] - 1] != ' '
                && !nulls.mayMatch(block, at)) {
            at++;
        }
        return at;
    }

    private int gather(FieldBlock block, ValueKind kind, int[] shapes, long[] values, int from, int limit) {
        int at = from;
        for (; at < limit && accepted.has(kind, shapes[at]) && !nulls.mayMatch(block, at); at++) {
            run[at - from] = stored(values[at], shapes[at]);
        }
        return at - from;
    }

    /** Returns the number that is stored, which for a double is its bits. */
    private long stored(long value, int shape) {
        if (target == Target.DOUBLE) {
            // Both operands are exact, so the one rounding is the right one.
            return Double.doubleToRawLongBits(value / (double) PlainValue.powerOfTen(PlainValue.fractionDigits(shape)));
        }
        if (target == Target.DECIMAL) {
            return value * PlainValue.powerOfTen(scale - PlainValue.fractionDigits(shape));
        }
        return target == Target.TIMESTAMP && shape != PlainValue.INSTANT ? DateText.inZone(value, zone) : value;
    }

    void learn(int node, ValueKind kind) {
        if (target != Target.NONE && target != Target.TEXT && canWrite(scans.shapeOf(node))) {
            accepted.add(kind, scans.shapeOf(node));
        }
    }

    private boolean canWrite(int shape) {
        boolean isNumber = PlainValue.isNumber(shape);
        int whole = PlainValue.integerDigits(shape);
        int fraction = PlainValue.fractionDigits(shape);
        return switch (target) {
            case NONE, TEXT -> false;
            case BOOLEAN -> shape == PlainValue.BOOLEAN;
            case INT -> isNumber && fraction == 0 && whole <= INT_DIGITS;
            case LONG -> isNumber && fraction == 0;
            case DOUBLE -> isNumber;
            case DECIMAL -> isNumber && fraction <= scale && whole + scale <= LONG_DIGITS;
            case DATE -> shape == PlainValue.DATE;
            case TIMESTAMP ->
                shape == PlainValue.MIDNIGHT || shape == PlainValue.LOCAL_TIME || shape == PlainValue.INSTANT;
        };
    }
}

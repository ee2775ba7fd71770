package dev.autoload.parquet;

import dev.autoload.type.DataType;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.Statistics;
import org.jspecify.annotations.Nullable;

/** The least and greatest value of a leaf so far, each as PLAIN bytes with no length. */
final class Bounds {
    private static final int EXACT_BYTES = 256;

    /** This many fit in the exact bytes whatever their size, with one more to spare. */
    private static final int SHORTENED_CODE_POINTS = EXACT_BYTES / 4 - 1;

    private final Leaf leaf;
    private final int exactBytes;
    private byte @Nullable [] min;
    private byte @Nullable [] max;
    private boolean unordered;

    Bounds(Leaf leaf) {
        this.leaf = leaf;
        this.exactBytes = leaf.nesting().path().equals(ColumnStats.FILE_COLUMN) ? Integer.MAX_VALUE - 1 : EXACT_BYTES;
        this.unordered = leaf.type() == DataType.Scalar.BINARY || leaf.outerList() != null;
    }

    /** Takes in the buffered values from the offset on. */
    void include(Bytes values, int start) {
        if (unordered || start == values.size()) {
            return;
        }
        switch (leaf.storage()) {
            case BOOLEAN, INT32, INT64 -> includeWholeNumbers(values.array(), start, values.size());
            case FLOAT, DOUBLE -> includeFractions(values.array(), start, values.size());
            case BYTES -> includeStrings(values.array(), start, values.size());
            case FIXED -> includeDecimals(values.array(), start, values.size());
        }
    }

    void include(Bounds other) {
        unordered |= other.unordered;
        if (other.min != null && other.max != null) {
            widen(other.min, other.max);
        }
    }

    /** Takes in the bounds of a stored chunk. One that has values and no bounds leaves none here. */
    void include(ColumnMetaData chunk) {
        Statistics stated = chunk.getStatistics();
        if (stated.isSetMin_value() && stated.isSetMax_value()) {
            widen(stated.getMin_value(), stated.getMax_value());
        } else {
            unordered |= stated.getNull_count() < chunk.getNum_values();
        }
    }

    byte @Nullable [] lower() {
        if (unordered || min == null) {
            return null;
        }
        return isExact(min) ? min : utf8(StringBounds.below(text(min), SHORTENED_CODE_POINTS));
    }

    byte @Nullable [] upper() {
        if (unordered || max == null) {
            return null;
        }
        return isExact(max) ? max : utf8(StringBounds.above(text(max), SHORTENED_CODE_POINTS));
    }

    /** Returns the statistics for the footer of a chunk that has these bounds. */
    Statistics statistics(long nullCount) {
        Statistics statistics = new Statistics().setNull_count(nullCount);
        byte[] lower = lower();
        byte[] upper = upper();
        if (lower != null && upper != null) {
            statistics.setMin_value(lower).setIs_min_value_exact(isLowerExact());
            statistics.setMax_value(upper).setIs_max_value_exact(isUpperExact());
        }
        return statistics;
    }

    private boolean isLowerExact() {
        return min != null && isExact(min);
    }

    private boolean isUpperExact() {
        return max != null && isExact(max);
    }

    private boolean isExact(byte[] bound) {
        return bound.length <= exactBytes;
    }

    private void includeWholeNumbers(byte[] values, int start, int end) {
        int width = leaf.width();
        long least = Long.MAX_VALUE;
        long greatest = Long.MIN_VALUE;
        for (int at = start; at < end; at += width) {
            long value = Bytes.wholeNumberAt(values, at, width);
            least = Math.min(least, value);
            greatest = Math.max(greatest, value);
        }
        widen(plain(least), plain(greatest));
    }

    private void includeFractions(byte[] values, int start, int end) {
        double least = Double.POSITIVE_INFINITY;
        double greatest = Double.NEGATIVE_INFINITY;
        for (int at = start; at < end; at += leaf.width()) {
            double value = fractionAt(values, at);
            if (value >= least && value <= greatest) {
                continue;
            }
            least = Math.min(least, value);
            greatest = Math.max(greatest, value);
        }
        if (Double.isNaN(least)) {
            unordered = true;
        } else {
            // The format asks for the zero that bounds both zeros.
            widen(plainFraction(least == 0 ? -0.0 : least), plainFraction(greatest == 0 ? 0.0 : greatest));
        }
    }

    // Most values are settled by their first eight bytes, compared as one number.
    private void includeStrings(byte[] values, int start, int end) {
        int least = start;
        int greatest = start;
        long leastHead = headOf(values, start);
        long greatestHead = leastHead;
        for (int at = start; at < end; at += Integer.BYTES + Bytes.intAt(values, at)) {
            long head = headOf(values, at);
            if (head < leastHead || (head == leastHead && compareSized(values, at, least) < 0)) {
                least = at;
                leastHead = head;
            } else if (head > greatestHead || (head == greatestHead && compareSized(values, at, greatest) > 0)) {
                greatest = at;
                greatestHead = head;
            }
        }
        widen(prefixOf(values, least), prefixOf(values, greatest));
    }

    private void includeDecimals(byte[] values, int start, int end) {
        int width = leaf.width();
        int least = start;
        int greatest = start;
        for (int at = start; at < end; at += width) {
            if (compareSigned(values, at, values, least) < 0) {
                least = at;
            } else if (compareSigned(values, at, values, greatest) > 0) {
                greatest = at;
            }
        }
        widen(Arrays.copyOfRange(values, least, least + width), Arrays.copyOfRange(values, greatest, greatest + width));
    }

    private void widen(byte[] least, byte[] greatest) {
        if (min == null || compare(least, min) < 0) {
            min = least;
        }
        if (max == null || compare(greatest, max) > 0) {
            max = greatest;
        }
    }

    private int compare(byte[] left, byte[] right) {
        return switch (leaf.storage()) {
            case BOOLEAN, INT32, INT64 ->
                Long.compare(Bytes.wholeNumberAt(left, 0, leaf.width()), Bytes.wholeNumberAt(right, 0, leaf.width()));
            case FLOAT, DOUBLE -> Double.compare(fractionAt(left, 0), fractionAt(right, 0));
            case BYTES -> Arrays.compareUnsigned(left, right);
            case FIXED -> compareSigned(left, 0, right, 0);
        };
    }

    private int compareSigned(byte[] left, int leftAt, byte[] right, int rightAt) {
        return left[leftAt] != right[rightAt]
                ? Byte.compare(left[leftAt], right[rightAt])
                : Arrays.compareUnsigned(left, leftAt, leftAt + leaf.width(), right, rightAt, rightAt + leaf.width());
    }

    private static int compareSized(byte[] values, int leftAt, int rightAt) {
        int left = leftAt + Integer.BYTES;
        int right = rightAt + Integer.BYTES;
        return Arrays.compareUnsigned(
                values, left, left + Bytes.intAt(values, leftAt), values, right, right + Bytes.intAt(values, rightAt));
    }

    private static long headOf(byte[] values, int at) {
        return Long.reverseBytes(Bytes.headAt(values, at + Integer.BYTES, Bytes.intAt(values, at))) ^ Long.MIN_VALUE;
    }

    /** Keeps one byte beyond the exact ones, as the sign that the value is longer. */
    private byte[] prefixOf(byte[] values, int at) {
        int start = at + Integer.BYTES;
        return Arrays.copyOfRange(values, start, start + Math.min(Bytes.intAt(values, at), exactBytes + 1));
    }

    private double fractionAt(byte[] values, int at) {
        return leaf.storage() == PhysicalType.FLOAT
                ? Float.intBitsToFloat(Bytes.intAt(values, at))
                : Double.longBitsToDouble(Bytes.longAt(values, at));
    }

    private byte[] plainFraction(double value) {
        boolean isFloat = leaf.storage() == PhysicalType.FLOAT;
        return plain(isFloat ? Float.floatToRawIntBits((float) value) : Double.doubleToRawLongBits(value));
    }

    private byte[] plain(long bits) {
        Bytes bytes = new Bytes();
        bytes.putLong(bits);
        return Arrays.copyOf(bytes.array(), leaf.width());
    }

    private static String text(byte[] utf8) {
        return new String(utf8, StandardCharsets.UTF_8);
    }

    private static byte @Nullable [] utf8(@Nullable String text) {
        return text == null ? null : text.getBytes(StandardCharsets.UTF_8);
    }
}

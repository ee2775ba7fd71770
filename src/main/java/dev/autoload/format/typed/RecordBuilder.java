package dev.autoload.format.typed;

import dev.autoload.format.Limits;
import dev.autoload.format.RawRecord;
import dev.autoload.format.text.Utf8;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Notice;
import dev.autoload.problem.Problem;
import dev.autoload.type.DataType;
import dev.autoload.type.Field;
import dev.autoload.type.ValueKind;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.Base64;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Turns the values of a typed file into a record of canonical texts. Each value goes where {@link #at} last pointed. */
public final class RecordBuilder {
    public static final long MILLIS = 1_000;
    public static final long MICROS = 1_000_000;
    public static final long NANOS = 1_000_000_000;

    private static final long SECONDS_PER_DAY = 86_400;
    private static final long GREGORIAN_START_DAY = LocalDate.of(1582, 10, 15).toEpochDay();
    private static final long STANDARD_TIME_START_DAY = LocalDate.of(1900, 1, 1).toEpochDay();
    /** Each node counts this much against {@code maxRecordBytes}, since a null takes memory too. */
    private static final int NODE_BYTES = 8;
    /** This is beyond any real decimal, and short enough to turn into digits quickly. */
    private static final int LONGEST_DECIMAL = 4096;

    private final RawRecord record = new RawRecord();
    private final Limits limits;
    private final boolean julianCalendar;
    private final Set<Notice> notices = new LinkedHashSet<>();
    private byte[] bytes = new byte[1024];
    private int size;
    private int parent;
    private String name = "";
    private @Nullable Problem fault;

    /** @param julianCalendar whether the writer counted days before 1582 in that calendar, as Spark 2 did */
    public RecordBuilder(Limits limits, boolean julianCalendar) {
        this.limits = limits;
        this.julianCalendar = julianCalendar;
    }

    /** Returns whether the properties of a Parquet or Avro file say that Spark wrote it in its legacy calendar. */
    public static boolean usesJulianCalendar(Map<String, String> properties) {
        String sparkVersion = properties.get("org.apache.spark.version");
        return properties.containsKey("org.apache.spark.legacyDateTime")
                || (sparkVersion != null && sparkVersion.matches("[12]\\..*"));
    }

    /** Returns the decimal type, or text where a table cannot hold so many digits. */
    public static DataType decimalType(int precision, int scale) {
        return precision > DataType.Decimal.MAX_PRECISION
                ? DataType.Scalar.STRING
                : new DataType.Decimal(precision, scale);
    }

    /** Returns the type of a map, which a table holds as a list of its entries. */
    public static DataType mapType(DataType key, DataType value) {
        return new DataType.ListOf(new DataType.Struct(List.of(new Field("key", key), new Field("value", value))));
    }

    public RecordBuilder at(int parentNode, String memberName) {
        parent = parentNode;
        name = memberName;
        return this;
    }

    public int container(ValueKind kind) {
        reserve(0);
        return record.addContainer(parent, name, kind);
    }

    public void nothing() {
        ascii(ValueKind.NULL, "");
    }

    public void bool(boolean value) {
        ascii(ValueKind.BOOLEAN, Boolean.toString(value));
    }

    public void number(String digits) {
        ascii(ValueKind.NUMBER, digits);
    }

    public void number(long whole) {
        decimal(whole, 0, 0);
    }

    /** Adds a number as {@link Double#toString} spells it. */
    public void number(double value) {
        int scale = ShortDouble.scaleOf(value);
        if (scale < 0) {
            number(Double.toString(value));
        } else {
            decimal(ShortDouble.unscaled(value, scale), 0, scale);
        }
    }

    public void decimal(long unscaled, int precision, int scale) {
        if (scale < 0 || scale > DataType.Decimal.MAX_PRECISION || unscaled == Long.MIN_VALUE) {
            decimal(BigDecimal.valueOf(unscaled, scale), precision);
            return;
        }
        reserve(ShortTexts.MOST_BYTES);
        endText(kindOfDecimal(precision), ShortTexts.decimal(unscaled, scale, bytes, size));
    }

    /** Adds a decimal that is given in big-endian two's complement. */
    public void decimal(ByteBuffer unscaled, int precision, int scale) {
        if (unscaled.remaining() > LONGEST_DECIMAL) {
            throw new IllegalArgumentException("A decimal is " + unscaled.remaining() + " bytes long");
        }
        if (unscaled.hasRemaining() && fitsLong(unscaled)) {
            long value = unscaled.get();
            while (unscaled.hasRemaining()) {
                value = value << Byte.SIZE | (unscaled.get() & 0xFF);
            }
            decimal(value, precision, scale);
            return;
        }
        byte[] digits = new byte[unscaled.remaining()];
        unscaled.get(digits);
        decimal(new BigDecimal(digits.length == 0 ? BigInteger.ZERO : new BigInteger(digits), scale), precision);
    }

    /** Returns whether all but the last eight bytes only repeat the sign. */
    private static boolean fitsLong(ByteBuffer number) {
        int last = number.limit() - Long.BYTES;
        for (int at = number.position(); at < last; at++) {
            if (number.get(at) != number.get(last) >> 7) {
                return false;
            }
        }
        return true;
    }

    private static ValueKind kindOfDecimal(int precision) {
        return precision > DataType.Decimal.MAX_PRECISION ? ValueKind.STRING : ValueKind.NUMBER;
    }

    public void decimal(BigDecimal value, int precision) {
        boolean isHuge = Math.abs((long) value.scale()) > LONGEST_DECIMAL;
        ascii(kindOfDecimal(precision), isHuge ? value.toString() : value.toPlainString());
    }

    public void date(int day) {
        checkCalendar(day, GREGORIAN_START_DAY);
        reserve(ShortTexts.MOST_BYTES);
        endText(ValueKind.DATE, ShortTexts.date(day, bytes, size));
    }

    /** Adds a time that is given in units since 1970, of which a second has {@link #MILLIS} or the like. */
    public void timestamp(long count, long perSecond, boolean instant) {
        int nano = (int) (Math.floorMod(count, perSecond) * (NANOS / perSecond));
        timestampOf(Math.floorDiv(count, perSecond), nano, instant);
    }

    public void instant(long day, long nanoOfDay) {
        timestampOf(
                day * SECONDS_PER_DAY + Math.floorDiv(nanoOfDay, NANOS), (int) Math.floorMod(nanoOfDay, NANOS), true);
    }

    public void timestampOf(long second, int nano, boolean instant) {
        checkCalendar(Math.floorDiv(second, SECONDS_PER_DAY), STANDARD_TIME_START_DAY);
        int beyondMicros = nano % 1000;
        if (beyondMicros != 0) {
            notices.add(Notice.warning(
                    "Timestamps have digits beyond microseconds, which a table cannot hold. They were cut."
                            + " To keep them, have them sent as text."));
        }
        reserve(ShortTexts.MOST_BYTES);
        int end = ShortTexts.date(Math.floorDiv(second, SECONDS_PER_DAY), bytes, size);
        bytes[end++] = 'T';
        end = ShortTexts.time(Math.floorMod(second, SECONDS_PER_DAY), nano - beyondMicros, bytes, end);
        if (instant) {
            bytes[end++] = 'Z';
        }
        endText(ValueKind.TIMESTAMP, end);
    }

    /** Adds a duration as a number of the wanted unit. */
    public void duration(long count, TimeUnit unit, TimeUnit wanted) {
        long converted = wanted.convert(count, unit);
        if (unit.convert(converted, wanted) == count) {
            number(converted);
        } else if (unit.compareTo(wanted) > 0) {
            // The value is past the range of a long, so the column must widen or reject the row.
            number(BigInteger.valueOf(count)
                    .multiply(BigInteger.valueOf(wanted.convert(1, unit)))
                    .toString());
        } else if (wanted == TimeUnit.MICROSECONDS) {
            notices.add(Notice.warning("Durations have digits beyond microseconds, which were cut. To keep them, set"
                    + " `durationUnit: NANOSECONDS` on the column and run `autoload rebuild`."));
            number(converted);
        } else {
            BigDecimal perWanted = BigDecimal.valueOf(unit.convert(1, wanted));
            decimal(BigDecimal.valueOf(count).divide(perWanted, MathContext.UNLIMITED), 0);
        }
    }

    public void timeOfDay(long count, long perSecond) {
        if (count < 0 || count > SECONDS_PER_DAY * perSecond) {
            fault = ErrorCode.ROW_MALFORMED.problem("A time of day is outside the day.");
            number(Long.toString(count));
        } else {
            clockTime(count, perSecond);
        }
    }

    /** Adds a time with any number of hours and perhaps a sign, as MySQL's {@code TIME} has them. */
    public void clockTime(long count, long perSecond) {
        reserve(ShortTexts.MOST_BYTES);
        int start = size;
        if (count < 0) {
            bytes[start++] = '-';
        }
        int nano = (int) (Math.abs(count % perSecond) * (NANOS / perSecond));
        endText(ValueKind.STRING, ShortTexts.time(Math.abs(count / perSecond), nano, bytes, start));
    }

    public void uuid(ByteBuffer sixteenBytes) {
        ascii(ValueKind.STRING, new UUID(sixteenBytes.getLong(), sixteenBytes.getLong()).toString());
    }

    /** Adds months, days and milliseconds, each unsigned and little-endian, as an ISO period. */
    public void interval(ByteBuffer twelveBytes) {
        long[] parts = new long[3];
        Arrays.setAll(parts, i -> Integer.toUnsignedLong(Integer.reverseBytes(twelveBytes.getInt())));
        ascii(ValueKind.STRING, "P" + parts[0] + "M" + parts[1] + "DT" + BigDecimal.valueOf(parts[2], 3) + "S");
    }

    public void string(String text) {
        copy(ValueKind.STRING, ByteBuffer.wrap(text.getBytes(StandardCharsets.UTF_8)));
    }

    /** Bytes that are not UTF-8 become the record's fault. */
    public void string(ByteBuffer text) {
        int start = size;
        copy(ValueKind.STRING, text);
        if (Utf8.skipValid(bytes, start, size) < size) {
            fault = ErrorCode.ROW_BAD_ENCODING.problem("A string holds bytes that are not UTF-8.");
        }
    }

    public void binary(ByteBuffer value) {
        copy(ValueKind.BINARY, value);
    }

    /** Adds a value that is in its canonical text already. */
    public void scalar(ValueKind kind, byte[] text, int start, int end) {
        int length = end - start;
        reserve(length);
        System.arraycopy(text, start, bytes, size, length);
        endText(kind, size + length);
    }

    /** Returns an empty builder, for a value that is to become text through {@link #textOf}. */
    public RecordBuilder scratch() {
        return new RecordBuilder(limits, julianCalendar);
    }

    /** Takes the one value that the other builder holds: as its text, or as JSON where it is nested. */
    public void textOf(RecordBuilder scratch) {
        RawRecord other = scratch.record();
        int node = other.firstChild(RawRecord.ROOT);
        switch (other.kind(node)) {
            case NULL -> nothing();
            case OBJECT, ARRAY -> string(RecordJson.of(other, node));
            case BINARY -> string(Base64.getEncoder().encodeToString(other.copyOf(node)));
            default -> scalar(ValueKind.STRING, other.bytes(), other.start(node), other.end(node));
        }
        notices.addAll(scratch.notices);
        fault = fault == null ? scratch.fault : fault;
        scratch.clear();
    }

    public void clear() {
        record.clear();
        size = 0;
        fault = null;
    }

    public RawRecord record() {
        record.useBytes(bytes);
        return record;
    }

    public @Nullable Problem fault() {
        return fault;
    }

    public Set<Notice> notices() {
        return notices;
    }

    /** Returns about what the record would take as text. */
    long contentBytes() {
        return (long) size + record.nodeCount();
    }

    private void checkCalendar(long day, long firstSafeDay) {
        if (julianCalendar && day < firstSafeDay) {
            notices.add(Notice.warning("The file was written in Spark's legacy calendar, so dates before 1582 and"
                    + " timestamps before 1900 may be off by minutes or days. Have it written again with the rebase"
                    + " mode CORRECTED."));
        }
    }

    private void ascii(ValueKind kind, String text) {
        int start = size;
        reserve(text.length());
        for (int i = 0; i < text.length(); i++) {
            bytes[size++] = (byte) text.charAt(i);
        }
        record.addScalar(parent, name, kind, start, size);
    }

    private void endText(ValueKind kind, int end) {
        record.addScalar(parent, name, kind, size, end);
        size = end;
    }

    private void copy(ValueKind kind, ByteBuffer value) {
        int length = value.remaining();
        reserve(length);
        value.get(value.position(), bytes, size, length);
        endText(kind, size + length);
    }

    private void reserve(int count) {
        long needed = (long) size + count;
        if (needed + (long) record.nodeCount() * NODE_BYTES > limits.maxRecordBytes()) {
            throw limits.tooLarge("A record");
        }
        if (needed > bytes.length) {
            bytes = Arrays.copyOf(bytes, Math.toIntExact(Math.max(needed, bytes.length * 3L / 2)));
        }
    }
}

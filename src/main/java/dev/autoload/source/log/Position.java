package dev.autoload.source.log;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Describes a place between two transactions of a database's log.
 *
 * @param file of the binlog; empty in PostgreSQL, whose log is one run of bytes
 */
record Position(String file, long offset) implements Comparable<Position> {
    private static final Pattern LSN = Pattern.compile("([0-7]?\\p{XDigit}{1,7})/(\\p{XDigit}{1,8})");
    private static final Pattern BINLOG = Pattern.compile("(.+\\.\\d{1,18}):(\\d{1,18})");
    private static final Comparator<Position> ORDER =
            Comparator.comparingLong(Position::fileNumber).thenComparingLong(Position::offset);

    static Position ofLsn(long lsn) {
        return new Position("", lsn);
    }

    /** Reads what {@link #toString} writes. */
    static Optional<Position> parse(String text) {
        Matcher lsn = LSN.matcher(text);
        if (lsn.matches()) {
            return Optional.of(ofLsn(Long.parseLong(lsn.group(1), 16) << 32 | Long.parseLong(lsn.group(2), 16)));
        }
        Matcher binlog = BINLOG.matcher(text);
        return binlog.matches()
                ? Optional.of(new Position(binlog.group(1), Long.parseLong(binlog.group(2))))
                : Optional.empty();
    }

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    static Position of(String text) {
        return parse(text).orElseThrow(() -> new IllegalArgumentException("'" + text + "' is no position"));
    }

    boolean isLsn() {
        return file.isEmpty();
    }

    boolean isBefore(Position other) {
        return compareTo(other) < 0;
    }

    private long fileNumber() {
        return isLsn() ? 0 : Long.parseLong(file, file.lastIndexOf('.') + 1, file.length(), 10);
    }

    @Override
    public int compareTo(Position other) {
        return ORDER.compare(this, other);
    }

    /** Spells it as the database does: {@code 16/B374D848}, or {@code binlog.000007:1234}. */
    @JsonValue
    @Override
    public String toString() {
        return isLsn() ? String.format(Locale.ROOT, "%X/%X", offset >>> 32, offset & 0xFFFFFFFFL) : file + ":" + offset;
    }
}

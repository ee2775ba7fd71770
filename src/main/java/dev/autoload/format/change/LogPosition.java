package dev.autoload.format.change;

import dev.autoload.format.RawRecord;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/**
 * An event's place in the source's log, as ASCII whose byte order is the log's. Tables store it, so the spelling never
 * changes. One instance is reused from event to event.
 *
 * <p>A number is a letter for its count of digits ({@code a} for one; {@code z} and the count, spelt likewise, for more
 * than 25), then the digits. The phase is {@code 0} in a snapshot and {@code 1} in the stream. {@code -} is no position.
 */
final class LogPosition {
    private static final int MOST_COUNTED_BY_LETTER = 25;
    private static final int MOST_HEX_DIGITS = 64;

    private final AsciiText text = new AsciiText();
    private final AsciiText lsn = new AsciiText();
    /** Holds the number among the rows of one binlog event, which counts for identity but not for order. */
    private final AsciiText row = new AsciiText();

    private int leadLength;
    private boolean inSnapshot;
    private boolean lacksCommit;

    void clear() {
        text.cutTo(0);
        row.cutTo(0);
        leadLength = 0;
        inSnapshot = false;
        lacksCommit = false;
    }

    boolean isKnown() {
        return !text.isEmpty();
    }

    boolean isInBinlogStream() {
        return !row.isEmpty() && !inSnapshot;
    }

    boolean isInPostgresStream() {
        return leadLength > 0 && !inSnapshot;
    }

    void phase(boolean snapshot) {
        inSnapshot = snapshot;
        text.append(snapshot ? '0' : '1');
    }

    /**
     * Appends a number, or zero for a null.
     *
     * @throws NumberFormatException unless it is digits
     */
    void number(RawRecord record, int node) {
        if (record.hasText(node)) {
            number(record.bytes(), record.start(node), record.end(node));
        } else if (!record.isContainer(node)) {
            text.append("a0");
        } else {
            throw new NumberFormatException();
        }
    }

    /** @throws NumberFormatException unless it is digits */
    void number(byte[] digits, int start, int end) {
        spell(digits, start, end, text);
    }

    /**
     * Ends a place in a binlog. A whole transaction may share one place, and then its rows are counted anew with each
     * statement. So the place has a zero where the row's number would be, and files and lines give the order.
     */
    void binlogRow(RawRecord record, int node) {
        int start = text.length();
        number(record, node);
        row.append(text, start);
        text.cutTo(start);
        text.append(Positions.NO_ROW);
    }

    /**
     * Appends groups of hex digits as one number, or zero for a null.
     *
     * @throws NumberFormatException otherwise
     */
    void hex(RawRecord record, int node) {
        String groups = record.hasText(node) ? record.text(node).strip() : "0";
        String digits = groups.substring(groups.startsWith("0x") ? 2 : 0)
                .replace(":", "")
                .replace(".", "");
        if (digits.length() > MOST_HEX_DIGITS) {
            throw new NumberFormatException();
        }
        text.append(spelt(groups.equals("NULL") ? BigInteger.ZERO : new BigInteger(digits, 16)));
    }

    /**
     * PostgreSQL sends whole transactions in the order of their commits, so its LSNs go back and forth. The greater of
     * an LSN and the commit before it rises for each row, whether or not that commit is stated, and puts what was open
     * during a snapshot after the snapshot. Call it with the commit's number as all there is so far, or with nothing.
     */
    void postgres(byte[] digits, int start, int end, boolean snapshot, boolean commitIsNull) {
        lsn.cutTo(0);
        spell(digits, start, end, lsn);
        if (text.sortsBefore(lsn)) {
            text.cutTo(0);
            text.append(lsn, 0);
        }
        leadLength = text.length();
        lacksCommit = commitIsNull && !snapshot;
        phase(snapshot);
        text.append(lsn, 0);
    }

    /** Returns the position of this event's PostgreSQL snapshot, or else {@code last}. An equal one is reused. */
    @Nullable
    String snapshotOr(@Nullable String last) {
        if (!inSnapshot || leadLength == 0) {
            return last;
        }
        return last != null && last.equals(lsn.toString()) ? last : text.substring(0, leadLength);
    }

    /** Tells whether PostgreSQL's connector had seen no commit yet, as is the case after a snapshot. */
    boolean lacksCommit() {
        return lacksCommit;
    }

    /** Returns whether this is of the first transaction after that snapshot, and would sort before it. */
    boolean isOvertakenBy(@Nullable String snapshot) {
        return lacksCommit && snapshot != null && lsn.toString().compareTo(snapshot) < 0;
    }

    /** Returns the whole of an event's position, given the last snapshot of its table before it in its file. */
    String toPosition(@Nullable String snapshot, String fileKey) {
        if (isOvertakenBy(snapshot)) {
            return snapshot + ownPart() + " " + fileKey;
        }
        return (isKnown() ? text.toString() : Positions.UNKNOWN) + " " + fileKey;
    }

    /** Returns the part that is equal for an event and its resend. */
    String ownPart() {
        return row.isEmpty()
                ? text.substring(leadLength, text.length())
                : text.substring(0, text.length() - Positions.NO_ROW.length()) + row;
    }

    static String spelt(BigInteger number) {
        byte[] digits = number.toString().getBytes(StandardCharsets.US_ASCII);
        AsciiText out = new AsciiText();
        spell(digits, 0, digits.length, out);
        return out.toString();
    }

    private static void spell(byte[] digits, int start, int end, AsciiText out) {
        int first = start;
        while (first < end - 1 && digits[first] == '0') {
            first++;
        }
        int count = end - first;
        if (count <= 0) {
            throw new NumberFormatException();
        }
        if (count > MOST_COUNTED_BY_LETTER) {
            out.append('z');
            out.append(spelt(BigInteger.valueOf(count)));
        } else {
            out.append((char) ('a' + count - 1));
        }
        for (int at = first; at < end; at++) {
            if (digits[at] < '0' || digits[at] > '9') {
                throw new NumberFormatException();
            }
        }
        out.append(digits, first, end);
    }
}

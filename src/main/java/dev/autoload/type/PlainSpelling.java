package dev.autoload.type;

/**
 * Knows the one plain spelling of each number, boolean and date, such as {@code -1.5}, {@code true} and
 * {@code 2024-02-28}. Two plain texts that differ are two values. A timestamp has no plain spelling.
 */
public final class PlainSpelling {
    private static final int DATE_LENGTH = 10;

    private PlainSpelling() {}

    /** Returns whether the text, which was scanned to this value, is a number, boolean or date in another spelling. */
    public static boolean isVariant(ScannedValue value, byte[] bytes, int start, int end) {
        if (value.has(Trait.NUMBER) || value.has(Trait.NOT_FINITE)) {
            return !isPlainNumber(bytes, start, end);
        }
        if (value.has(Trait.BOOLEAN)) {
            return !isLowerCase(bytes, start, end);
        }
        return value.has(Trait.DATE)
                && !(end - start == DATE_LENGTH
                        && pastDigits(bytes, start, end) == start + 4
                        && bytes[start + 4] == '-'
                        && pastDigits(bytes, start + 5, end) == start + 7
                        && bytes[start + 7] == '-'
                        && pastDigits(bytes, start + 8, end) == end);
    }

    private static boolean isPlainNumber(byte[] bytes, int start, int end) {
        int first = bytes[start] == '-' ? start + 1 : start;
        int point = pastDigits(bytes, first, end);
        if (point == first || (bytes[first] == '0' && point > first + 1)) {
            return false;
        }
        if (point == end) {
            return first == start || bytes[first] != '0';
        }
        return bytes[point] == '.' && pastDigits(bytes, point + 1, end) == end && bytes[end - 1] > '0';
    }

    private static int pastDigits(byte[] bytes, int from, int end) {
        int at = from;
        while (at < end && bytes[at] >= '0' && bytes[at] <= '9') {
            at++;
        }
        return at;
    }

    private static boolean isLowerCase(byte[] bytes, int start, int end) {
        int at = start;
        while (at < end && bytes[at] >= 'a') {
            at++;
        }
        return at == end;
    }
}

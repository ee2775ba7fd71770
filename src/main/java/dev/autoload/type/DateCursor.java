package dev.autoload.type;

import java.util.List;

/** Steps through the numbers, words and gaps that dates are made of. What is not found moves nothing. */
abstract class DateCursor {
    byte[] bytes = new byte[0];
    int at;
    int end;
    /** Counts the digits of the number that was read last. */
    int digitCount;

    final int number() {
        int start = at;
        int next = start;
        int value = 0;
        while (isDigit(next)) {
            value = value * 10 + bytes[next++] - '0';
        }
        at = next;
        digitCount = next - start;
        return value;
    }

    /** Returns the place, from 1, of the name that stands here in full or cut short as in Sep and Sept, or else 0. */
    final int word(List<String> names) {
        int length = 0;
        while (isLetter(at + length)) {
            length++;
        }
        for (int i = 0; length >= 3 && i < names.size(); i++) {
            String name = names.get(i);
            boolean usual = length == 3 || length == name.length() || (length == 4 && name.equals("september"));
            if (usual && length <= name.length() && startsWith(name, length)) {
                at += length;
                return i + 1;
            }
        }
        return 0;
    }

    final boolean skipWord(String word) {
        boolean found = at + word.length() <= end && startsWith(word, word.length()) && !isLetter(at + word.length());
        at += found ? word.length() : 0;
        return found;
    }

    private boolean startsWith(String lowerCase, int length) {
        for (int i = 0; i < length; i++) {
            if ((bytes[at + i] | 0x20) != lowerCase.charAt(i)) {
                return false;
            }
        }
        return true;
    }

    final void skipGap() {
        if (!skip('-') && !skip('/')) {
            skip('.');
            skip(',');
            skipSpaces();
        }
    }

    final boolean skipSpaces() {
        int start = at;
        while (at < end && bytes[at] == ' ') {
            at++;
        }
        // Recent versions of Java and of browsers put a narrow no-break space before AM.
        if (at + 2 < end && bytes[at] == (byte) 0xE2 && bytes[at + 1] == (byte) 0x80 && bytes[at + 2] == (byte) 0xAF) {
            at += 3;
        }
        return at > start;
    }

    final boolean skip(int expected) {
        boolean found = at < end && bytes[at] == expected;
        at += found ? 1 : 0;
        return found;
    }

    final boolean isDigit(int index) {
        return index < end && bytes[index] >= '0' && bytes[index] <= '9';
    }

    private boolean isLetter(int index) {
        return index < end && (bytes[index] | 0x20) >= 'a' && (bytes[index] | 0x20) <= 'z';
    }
}

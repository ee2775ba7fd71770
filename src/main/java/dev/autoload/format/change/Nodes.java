package dev.autoload.format.change;

import static dev.autoload.format.RawRecord.NONE;

import dev.autoload.format.RawRecord;
import dev.autoload.type.ValueKind;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Looks into records. Every method takes {@link RawRecord#NONE} for a node. */
final class Nodes {
    private Nodes() {}

    static boolean is(RawRecord record, int node, ValueKind kind) {
        return node != NONE && record.kind(node) == kind;
    }

    static boolean isNull(RawRecord record, int node) {
        return node == NONE || record.kind(node) == ValueKind.NULL;
    }

    static boolean isContainer(ValueKind kind) {
        return kind == ValueKind.OBJECT || kind == ValueKind.ARRAY;
    }

    /** Returns whether it is a scalar that is neither null nor empty. */
    static boolean hasText(RawRecord record, int node) {
        return node != NONE
                && record.kind(node) != ValueKind.NULL
                && !isContainer(record.kind(node))
                && record.end(node) > record.start(node);
    }

    static @Nullable String text(RawRecord record, int node) {
        return hasText(record, node) ? record.text(node) : null;
    }

    static boolean spells(RawRecord record, int node, byte[] text) {
        return hasText(record, node)
                && Arrays.equals(record.bytes(), record.start(node), record.end(node), text, 0, text.length);
    }

    /** @throws NumberFormatException unless the scalar is a whole number that fits */
    static long whole(RawRecord record, int scalar) {
        byte[] bytes = record.bytes();
        int end = record.end(scalar);
        boolean negative = record.start(scalar) < end && bytes[record.start(scalar)] == '-';
        int first = record.start(scalar) + (negative ? 1 : 0);
        long value = 0;
        int at = first;
        for (; at < end && bytes[at] >= '0' && bytes[at] <= '9'; at++) {
            value = value * 10 + bytes[at] - '0';
        }
        // Under 19 digits a long cannot overflow.
        if (at < end || at == first || end - first > 18) {
            return Long.parseLong(record.text(scalar));
        }
        return negative ? -value : value;
    }
}

package dev.autoload.format.change;

import static dev.autoload.format.RawRecord.NONE;

import dev.autoload.format.RawRecord;
import dev.autoload.type.ValueKind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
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

    /** Whether it is a scalar that is neither null nor empty. */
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

    static int member(RawRecord record, int object, String name) {
        int child = is(record, object, ValueKind.OBJECT) ? record.firstChild(object) : NONE;
        while (child != NONE && !name.equals(record.name(child))) {
            child = record.nextSibling(child);
        }
        return child;
    }

    /** Not for every event of a file, since it makes objects. */
    static List<Integer> children(RawRecord record, int node) {
        List<Integer> children = new ArrayList<>();
        if (node != NONE && isContainer(record.kind(node))) {
            for (int child = record.firstChild(node); child != NONE; child = record.nextSibling(child)) {
                children.add(child);
            }
        }
        return children;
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

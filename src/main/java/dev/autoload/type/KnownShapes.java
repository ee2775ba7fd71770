package dev.autoload.type;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Holds the shapes of {@link PlainValue} that a column has met, among its values of the kind that came first. */
public final class KnownShapes {
    private long[] bits = new long[0];
    private @Nullable ValueKind kind;

    public boolean has(ValueKind valueKind, int shape) {
        int word = shape >>> 6;
        return unquoted(valueKind) == kind && word < bits.length && (bits[word] & (1L << shape)) != 0;
    }

    public void add(ValueKind valueKind, int shape) {
        if (shape == PlainValue.NONE || (kind != null && kind != unquoted(valueKind))) {
            return;
        }
        int word = shape >>> 6;
        if (word >= bits.length) {
            bits = Arrays.copyOf(bits, word + 1);
        }
        kind = unquoted(valueKind);
        bits[word] |= 1L << shape;
    }

    // Quotes mean nothing to a plain value.
    private static ValueKind unquoted(ValueKind kind) {
        return kind == ValueKind.QUOTED_TEXT ? ValueKind.TEXT : kind;
    }
}

package dev.autoload.type;

import java.io.Serializable;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * Tells what a column of a target holds unchanged, where that is less than its type allows. Each check gives null for a
 * value that fits, or else a sentence that does not quote it. By default every value fits.
 */
public interface ValueLimit extends Serializable {
    ValueLimit NONE = new ValueLimit() {};

    /** Checks UTF-8 text or a binary value. The end is exclusive. */
    default @Nullable String ofBytes(DataType type, byte[] bytes, int start, int end) {
        return null;
    }

    /** Checks a whole number, a date in days, a timestamp in microseconds, or a decimal's unscaled value. */
    default @Nullable String ofLong(DataType type, long value) {
        return null;
    }

    default @Nullable String ofDouble(DataType type, double value) {
        return null;
    }

    /** Checks a {@link Boolean}, a {@link BigDecimal}, or a whole list or struct, which is the list of its members. */
    default @Nullable String ofValue(DataType type, Object value) {
        return null;
    }

    /** Returns whether a struct or a list is checked whole. Checking each value in it by itself is quicker. */
    default boolean checksWholeValues() {
        return false;
    }

    /** Returns the limit of a struct's member, for a limit that does not {@linkplain #checksWholeValues check it whole}. */
    default ValueLimit ofMember(String name) {
        return this;
    }

    /** Returns the limit of a list's elements, in the same way. */
    default ValueLimit ofElements() {
        return this;
    }

    /** Checks a null that the record states, such as an empty field. */
    default @Nullable String ofNull() {
        return null;
    }

    /** Checks a record that does not have the column at all. */
    default @Nullable String ofMissing() {
        return ofNull();
    }
}

package dev.autoload.type;

import java.io.Serializable;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * What a column of a target holds unchanged, where that is less than its type allows. Each method gives null for a
 * value that fits, or else a sentence that does not quote it. A struct or a list is asked about each value in it.
 */
public interface ValueLimit extends Serializable {
    /** For text, as UTF-8, and binary. The end is exclusive. */
    @Nullable
    String ofBytes(DataType type, byte[] bytes, int start, int end);

    /** For whole numbers, dates in days, timestamps in microseconds, and a decimal's unscaled value. */
    @Nullable
    String ofLong(DataType type, long value);

    /** For floats and doubles. */
    @Nullable
    String ofDouble(DataType type, double value);

    @Nullable
    String ofDecimal(BigDecimal value);
}

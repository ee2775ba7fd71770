package dev.autoload.spec;

import dev.autoload.spec.setting.ValueParsers;
import java.io.Serializable;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** Tells the share of the rows that it replaces which an overwrite or a resend may lose; any when null. */
public record MaxShrink(@Nullable BigDecimal percent) implements Serializable {
    public static final MaxShrink NO_LIMIT = new MaxShrink(null);
    public static final MaxShrink HALF = new MaxShrink(BigDecimal.valueOf(50));

    private static final int SMALLEST_GUARDED_TABLE = 100;

    static MaxShrink parse(String text) {
        return text.equalsIgnoreCase("none")
                ? NO_LIMIT
                : new MaxShrink(ValueParsers.percent(text, "a share such as 50%, or none"));
    }

    public boolean allows(long rowsBefore, long rowsAfter) {
        return percent == null
                || rowsBefore < SMALLEST_GUARDED_TABLE
                || MaxRejected.isWithin(rowsBefore - rowsAfter, percent, rowsBefore);
    }

    @Override
    public String toString() {
        return percent == null ? "none" : percent.toPlainString() + "%";
    }
}

package dev.autoload.spec;

import dev.autoload.spec.setting.ValueParsers;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Tells how many bad rows a file may have and still load: a count, a share, or any number when both are null. */
public record MaxRejected(@Nullable Long count, @Nullable BigDecimal percent) implements Serializable {
    public static final MaxRejected NO_LIMIT = new MaxRejected(null, null);

    private static final int ROWS_THAT_A_SHARE_ALWAYS_ALLOWS = 10;

    public static MaxRejected parse(String text) {
        if (text.equalsIgnoreCase("none")) {
            return NO_LIMIT;
        }
        return text.matches("\\d{1,18}")
                ? new MaxRejected(Long.valueOf(text), null)
                : new MaxRejected(null, ValueParsers.percent(text, "a count, a share such as 10%, or none"));
    }

    /** The rows read include the rejected ones. */
    public boolean allows(long rejectedRows, long rowsRead) {
        if (count != null) {
            return rejectedRows <= count;
        }
        return percent == null
                || rejectedRows <= ROWS_THAT_A_SHARE_ALWAYS_ALLOWS
                || isWithin(rejectedRows, percent, rowsRead);
    }

    static boolean isWithin(long part, BigDecimal percent, long whole) {
        return BigDecimal.valueOf(part).movePointRight(2).compareTo(percent.multiply(BigDecimal.valueOf(whole))) <= 0;
    }

    @Override
    public String toString() {
        return percent != null ? percent.toPlainString() + "%" : Objects.toString(count, "none");
    }
}

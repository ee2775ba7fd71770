package dev.autoload.infer;

import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Tells what a table already holds, asked only when a column is about to change its type. A path is of final names, and
 * leads through lists to their elements. A column that the table lacks holds nothing.
 */
public interface StoredValues {
    StoredValues NONE = new StoredValues() {
        @Override
        public boolean holdsOnlyNulls(List<String> path) {
            return true;
        }

        @Override
        public boolean longsAreExactAsDoubles(List<String> path) {
            return true;
        }

        @Override
        public Digits mostDigits(List<String> path) {
            return new Digits(0, 0);
        }
    };

    /** Counts digits before and after the decimal point. NaN and the infinities have more than 38 before it. */
    record Digits(int integer, int fraction) implements Serializable {}

    /** This is asked of a provisional column, which a replay may have filled. */
    boolean holdsOnlyNulls(List<String> path) throws IOException;

    boolean longsAreExactAsDoubles(List<String> path) throws IOException;

    /** Returns the most digits that a stored number has. A double counts as its shortest decimal form. */
    Digits mostDigits(List<String> path) throws IOException;

    /** Returns whether someone else has made this column to hold text, which a type would respell, as 1.10 to 1.1. */
    default boolean isForeignText(String column) {
        return false;
    }

    /** Returns the unit of the stored durations, which files have at the second path, or null when nothing shows it. */
    default @Nullable TimeUnit durationUnit(List<String> path, List<String> pathInFile) throws IOException {
        return null;
    }

    /** Returns the decimal marks that the latest loaded file to prove any has proved. */
    default Set<Character> provedDecimalMarks() throws IOException {
        return Set.of();
    }
}

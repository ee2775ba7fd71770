package dev.autoload.format.csv;

import dev.autoload.format.csv.Sampler.Reach;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The quote and escape that read a file with the fewest faults.
 *
 * @param quoteProved some field stood in these quotes
 * @param escapeProved the other way of escaping was seen not to be the file's
 */
record Quoting(Dialect dialect, boolean quoteProved, boolean escapeProved) {
    /** Describes what the spec states, or null where it is silent. */
    record Stated(@Nullable Character quote, @Nullable Character escape) {
        /** Returns whether there are no quotes and yet a backslash is the escape, which then has no other use. */
        boolean escapesAll() {
            return quote != null && quote == Dialect.NO_QUOTE && escape != null && escape == '\\';
        }
    }

    static Quoting detect(Sampler sampler, String separator, Stated stated, Reach reach) throws IOException {
        char otherQuote = stated.quote() == null || stated.quote() == '"' ? '\'' : stated.quote();
        boolean otherIsStated = stated.quote() != null && stated.quote() == otherQuote;
        Dialect usual = Dialect.RFC_4180.withSeparator(separator);
        Survey best = withBestEscape(sampler, usual, otherQuote, stated, reach);
        if (otherIsStated || best.startsWithOtherQuote) {
            Survey other = withBestEscape(sampler, usual.withQuote(otherQuote), '"', stated, reach);
            if (otherIsStated ? other.holdsAgainst(best) : other.wrapsFieldsUnlike(best)) {
                best = other;
            }
        }
        return new Quoting(
                best.dialect, best.quoted > 0 || best.dialect.quote() == Dialect.NO_QUOTE, best.escapeProved);
    }

    /** Returns how many records the dialect leaves uneven, unclosed or irregular. */
    static long faults(Sampler sampler, Dialect dialect, Reach reach) throws IOException {
        return new Survey(sampler, dialect, '\'', reach).faults();
    }

    static boolean quotesMostRows(Sampler sampler, Dialect dialect) throws IOException {
        Survey survey = new Survey(sampler, dialect, '\'', Reach.HEAD);
        return survey.quoted * 2 > survey.rows;
    }

    private static Survey withBestEscape(Sampler sampler, Dialect doubling, char otherQuote, Stated stated, Reach reach)
            throws IOException {
        Survey doubled = new Survey(sampler, doubling, otherQuote, reach);
        boolean sawDoubled = (doubled.signs & Tokenizer.DOUBLED_QUOTE) != 0;
        boolean sawBackslash = (doubled.signs & Tokenizer.BACKSLASH_BEFORE_QUOTE) != 0;
        Character escape = stated.escape();
        boolean statesEscape = escape != null && escape != Dialect.NO_QUOTE && escape != '"' && escape != '\'';
        doubled.escapeProved = sawDoubled && !sawBackslash;
        if (doubling.quote() == Dialect.NO_QUOTE || !(sawBackslash || statesEscape)) {
            return doubled;
        }
        Dialect escaping = doubling.withEscape(escape != null && statesEscape ? escape : '\\');
        Survey escaped = new Survey(sampler, escaping, otherQuote, reach);
        if (escaped.faults() != doubled.faults()) {
            Survey better = escaped.faults() < doubled.faults() ? escaped : doubled;
            better.escapeProved = true;
            return better;
        }
        return statesEscape && (escaped.signs & Tokenizer.DOUBLED_QUOTE) == 0 ? escaped : doubled;
    }

    /** Describes how the records come out in one dialect. */
    private static final class Survey {
        private final Dialect dialect;
        private final char otherQuote;
        private final Map<Integer, long[]> rowsBySize = new HashMap<>();
        private long rows;
        private long rowsOfUsualSize;
        private long quoted;
        private long unclosed;
        private long irregular;
        private int signs;
        private boolean startsWithOtherQuote;
        private boolean escapeProved;

        Survey(Sampler sampler, Dialect dialect, char otherQuote, Reach reach) throws IOException {
            this.dialect = dialect;
            this.otherQuote = otherQuote;
            sampler.scan(dialect, reach, this::count);
        }

        private void count(Tokenizer tokenizer) {
            Fields fields = tokenizer.fields();
            signs |= tokenizer.signs();
            if (!tokenizer.isComplete()) {
                unclosed++;
            } else if (fields.filled() > 0) {
                rows++;
                long alike = ++rowsBySize.computeIfAbsent(fields.count(), size -> new long[1])[0];
                rowsOfUsualSize = Math.max(rowsOfUsualSize, alike);
                quoted += fields.anyQuoted() ? 1 : 0;
                irregular += (tokenizer.signs() & Tokenizer.IRREGULAR_QUOTE) != 0 ? 1 : 0;
                startsWithOtherQuote = startsWithOtherQuote || fields.anyStartsWith(tokenizer.bytes(), otherQuote);
            }
        }

        private long brokenRows() {
            return unclosed + rows - rowsOfUsualSize;
        }

        long faults() {
            return brokenRows() + irregular;
        }

        /** A stated quote gives way only to double quotes that wrap more fields, or read better. */
        boolean holdsAgainst(Survey usual) {
            boolean usedAsMuch = quoted >= usual.quoted || dialect.quote() == Dialect.NO_QUOTE;
            return faults() < usual.faults() || (usedAsMuch && (quoted > 0 || faults() == usual.faults()));
        }

        /** Apostrophes are quotes when that mends rows, or when they wrap a field in most rows. */
        boolean wrapsFieldsUnlike(Survey usual) {
            if (quoted <= usual.quoted || (unclosed + irregular) * 4 > quoted) {
                return false;
            }
            return brokenRows() < usual.brokenRows() || (brokenRows() == usual.brokenRows() && quoted * 2 >= rows);
        }
    }
}

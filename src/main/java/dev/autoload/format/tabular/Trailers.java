package dev.autoload.format.tabular;

import dev.autoload.format.tabular.Verdicts.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Trailer records, in which a sender states how many rows the file has, or what they add up to. */
public final class Trailers {
    /** A trailer is among this many non-blank lines at the end of the file. */
    public static final int LAST_LINES = 3;

    private static final int LONGEST_LABEL = 40;

    /** When written in capitals, these labels mark a trailer and no other record. */
    private static final Set<String> NAMES =
            Phrases.setOf("trailer trl trlr tlr footer ftr eof rowcount recordcount reccount");

    /** These labels may mark a trailer, but data may have them too. */
    private static final Set<String> WORDS = Phrases.setOf(
            "t tr z f 9 99 999 end ende fin tail count cnt control ctl ctrl checksum rows records lines anzahl summary tot");

    private static final Set<String> FILLERS = Phrases.setOf("total sum row record rec line number of file batch");

    private static final Pattern DIGITS = Pattern.compile("\\d+");

    private Trailers() {}

    /** Returns whether a trailer could have this label, whatever the other rows have. */
    public static boolean isLabel(String cell) {
        return hasWordOf(NAMES, cell) || hasWordOf(WORDS, cell) || cell.regionMatches(true, 0, "end of ", 0, 7);
    }

    /** Returns whether the row is a trailer by its label alone, and so says nothing of the columns' types. */
    static boolean isNamed(Row row) {
        String label = row.label();
        return label.length() > 2
                && Character.isUpperCase(label.charAt(2))
                && label.equals(label.toUpperCase(Locale.ROOT))
                && hasWordOf(NAMES, label)
                && Phrases.words(label).stream()
                        .allMatch(word -> hasWordOf(NAMES, word) || isFiller(word) || Labels.hasDigit(word));
    }

    /** Returns whether the word may stand beside a trailer's name, as FILE may and HITCH may not. */
    private static boolean isFiller(String word) {
        return WORDS.contains(word) || FILLERS.contains(word);
    }

    private static boolean hasWordOf(Set<String> known, String cell) {
        if (cell.length() > LONGEST_LABEL) {
            return false;
        }
        List<String> words = Phrases.words(cell);
        if (words.size() == 1) {
            // The count may be joined to the label, as in TRL000042.
            String word = words.get(0);
            int end = word.length();
            while (end > 0 && Character.isDigit(word.charAt(end - 1))) {
                end--;
            }
            return known.contains(word) || (end > 2 && known.contains(word.substring(0, end)));
        }
        return words.stream().anyMatch(word -> word.length() > 3 && known.contains(word));
    }

    /** Returns whether one of the last rows is unlike data in a way that makes its numbers worth checking. */
    static boolean mayBe(Table table, Row row) {
        if (isNamed(row)) {
            return true;
        }
        String label = row.label();
        boolean isNumberInNumbers = row.kind(row.firstFilled()) == CellKind.NUMBER && row.size() >= table.width();
        boolean hasTrailerLabel =
                isLabel(label) && (!isNumberInNumbers || table.labels().isConstant());
        return (hasOddLabel(table, row) || hasTrailerLabel) && !figures(row).isEmpty();
    }

    private static boolean hasOddLabel(Table table, Row row) {
        return row.kind(0) == CellKind.TEXT
                && (table.kinds().isTyped(0) || (table.labels().haveDigits() && !Labels.hasDigit(row.cell(0))));
    }

    /**
     * Judges a row that passed {@link #mayBe}. Returns null when it is data.
     *
     * @param sums of the rows of data above it
     * @param otherRows how many more rows the sender may have counted
     */
    static @Nullable Verdict judge(Table table, Row row, Sums sums, long otherRows) {
        boolean isNamed = isNamed(row);
        boolean hasWord = isLabel(row.label());
        boolean isSparse = row.size() < table.width() || row.filled() < table.leastFilled();
        if (!isNamed && !isSparse && isNumbered(row, sums)) {
            return null;
        }
        boolean hasOddLabel = hasOddLabel(table, row) || table.labels().differFrom(row.cell(0));
        // Some senders count the header and the trailer too.
        long mostRows = sums.rows() + otherRows + (hasWord ? 2 : 0);
        List<Amount> figures = figures(row);
        boolean holdsCount = false;
        boolean holdsSum = false;
        boolean holdsOthers = false;
        for (Amount figure : figures) {
            boolean isCount = !holdsCount && figure.isBetween(sums.rows(), mostRows);
            boolean isSum = !isCount && isAnySum(figure, sums);
            holdsCount |= isCount;
            holdsSum |= isSum;
            holdsOthers |= !isCount && !isSum && !figure.isZero();
        }
        boolean isOdd = isSparse || hasOddLabel || table.width() == 1;
        if (isNamed && (holdsCount || holdsSum || figures.isEmpty())) {
            return isOdd || !holdsOthers ? Verdict.TRAILER : null;
        }
        if (isNamed) {
            boolean isUnlikeData = isSparse
                    || hasOddLabel
                    || table.kinds().isTyped(0)
                    || table.labels().haveDigits();
            return isUnlikeData ? Verdict.WRONG_TRAILER : null;
        }
        boolean holdsBoth = holdsCount && holdsSum && !holdsOthers;
        boolean isTrailer = hasWord
                ? holdsBoth || ((holdsCount || holdsSum) && (isOdd || (!holdsOthers && namesCount(row))))
                : holdsBoth || (holdsCount && isSparse && !holdsOthers);
        return isTrailer ? Verdict.TRAILER : null;
    }

    /** Returns whether the row has the next of the rows' numbers, which only looks like their count. */
    private static boolean isNumbered(Row row, Sums sums) {
        for (int column = 0; column < sums.width(); column++) {
            Amount amount = Amount.of(row.cell(column));
            if (amount != null && sums.isNextNumber(amount, column)) {
                return true;
            }
        }
        return false;
    }

    /** Returns whether the label is a phrase such as "Record count" or "Total rows". */
    private static boolean namesCount(Row row) {
        List<String> words = Phrases.words(row.label());
        return words.size() > 1 && words.stream().allMatch(Trailers::isFiller);
    }

    /** Returns whether the figure is the sum of any column, since a trailer has a layout of its own. */
    private static boolean isAnySum(Amount figure, Sums sums) {
        Sums none = new Sums(sums.width());
        for (int column = 0; column < sums.width() && !figure.isZero(); column++) {
            if (sums.isSum(figure, column, none)
                    || (figure.decimals() == 0 && sums.isSum(figure.inHundredths(), column, none))) {
                return true;
            }
        }
        return false;
    }

    /** Returns the row's numbers, also those in texts such as {@code ROWS=42}. A first cell such as 9 is a label. */
    private static List<Amount> figures(Row row) {
        List<Amount> figures = new ArrayList<>();
        for (int column = 0; column < row.extent(); column++) {
            String cell = row.cell(column);
            Amount amount = Amount.of(cell);
            if (amount != null && column > 0) {
                figures.add(amount);
            } else if (amount == null && row.kind(column) == CellKind.TEXT) {
                DIGITS.matcher(cell)
                        .results()
                        .map(digits -> Amount.of(digits.group()))
                        .forEach(figures::add);
            }
        }
        return figures;
    }
}

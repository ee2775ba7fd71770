package dev.autoload.format.tabular;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Knows the labels of totals in the common languages. A label alone proves nothing: see {@link TotalFinder}. */
public final class Totals {
    /** A total's label is among this many values at the start of its row. */
    public static final int LABEL_CELLS = 3;

    private static final int LONGEST_LABEL = 80;

    /** A row with more texts and dates than this is a record, whatever it calls itself. */
    public static final int MOST_TEXTS_WITH_WORD = 3;

    private static final int MOST_TEXTS_WITH_PHRASE = 2;

    private static final Set<String> WORDS = Phrases.setOf(
            "total totals subtotal subtotals grandtotal sum sums overall tot"
                    + " totaux somme totale totali subtotale somma totales totais suma soma totaal subtotaal eindtotaal"
                    + " gesamt insgesamt summe gesamtsumme zwischensumme endsumme gesamtbetrag ergebnis gesamtergebnis"
                    + " summa delsumma totalsumma totalt ialt alt yhteensä razem ogółem łącznie celkem součet spolu összesen"
                    + " ukupno skupaj kokku toplam jumlah tổng σύνολο итого итог всего разом всього общо المجموع الإجمالي कुल รวม 計 计 계");

    /** These words for a total are also the names of firms, products and kinds. */
    private static final Set<String> AMBIGUOUS = Phrases.setOf("total tot overall soma");

    private static final Set<String> STATISTICS =
            Phrases.setOf("average avg mean median count min minimum max maximum std stdev stddev"
                    + " durchschnitt mittelwert anzahl moyenne promedio media média gemiddelde среднее 平均");

    /** These words for a total are in scripts that put no space between the word and the name of its group. */
    private static final Set<String> IDEOGRAPHS = Phrases.setOf("合计 合計 总计 總計 総計 小计 小計 汇总 集計 합계 총계 소계");

    /** These words only say which total it is, as "grand" does. */
    private static final Set<String> QUALIFIERS =
            Phrases.setOf("grand sub net sous général general generale geral gran genel ara общий cộng i");

    private static final WordFilter FIRST_WORDS = new WordFilter();
    private static final WordFilter LAST_WORDS = new WordFilter();

    static {
        for (Set<String> words : List.of(WORDS, IDEOGRAPHS)) {
            for (String word : words) {
                FIRST_WORDS.addStart(word);
                LAST_WORDS.addEnd(word);
            }
        }
        QUALIFIERS.forEach(FIRST_WORDS::addStart);
    }

    private Totals() {}

    /**
     * A label that names a total.
     *
     * @param group the other words, as in "North Total"; none for "Total" or "Grand total"
     * @param isExplicit whether no firm or product would be called so, as with "Subtotal" or "Total:"
     */
    record Label(int column, String text, List<String> group, boolean isExplicit) {}

    /** Returns true for every label of a total, and for few other values. This quick test allocates nothing. */
    public static boolean mayBeLabel(byte[] utf8, int start, int end) {
        return FIRST_WORDS.mayStart(utf8, start, end) || LAST_WORDS.mayEnd(utf8, start, end);
    }

    /** Returns whether the row's first value names a total. */
    public static boolean isLabelled(Row row) {
        return labelIn(row, row.firstFilled()) != null;
    }

    /** Returns whether the row's first value names a statistic, as "Max price" does. It may yet be a name. */
    public static boolean namesStatistic(Row row) {
        List<String> words = row.label().length() > LONGEST_LABEL ? List.of() : Phrases.words(row.label());
        return !words.isEmpty()
                && STATISTICS.contains(words.get(0))
                && CommonNames.includeAll(words.subList(1, words.size()));
    }

    /** Returns the label of a row that has a total's shape: a label, numbers and little else. Else returns null. */
    static @Nullable Label labelOf(Row row) {
        Label label = null;
        for (int column = 0, seen = 0; label == null && column < row.extent() && seen < LABEL_CELLS; column++) {
            if (!row.cell(column).isEmpty()) {
                seen++;
                label = labelIn(row, column);
            }
        }
        if (label == null) {
            return null;
        }
        int numbers = row.numbers();
        int mostTexts = label.group().isEmpty() ? MOST_TEXTS_WITH_WORD : MOST_TEXTS_WITH_PHRASE;
        return numbers > 0 && row.values() - numbers <= mostTexts ? label : null;
    }

    private static @Nullable Label labelIn(Row row, int column) {
        String cell = row.cell(column);
        if (cell.length() > LONGEST_LABEL || Phrases.hasOnlyDigitsAndSigns(cell)) {
            return null;
        }
        List<String> words = Phrases.words(cell);
        if (words.isEmpty()) {
            return null;
        }
        int last = words.size() - 1;
        int first = last > 0 && QUALIFIERS.contains(words.get(0)) ? 1 : 0;
        if (!isWord(words, first) && !isWord(words, last)) {
            return null;
        }
        // A unit in brackets, as in "Total (EUR)", names no group.
        int bracket = cell.indexOf('(');
        List<String> group = bracket > 0 ? Phrases.words(cell.substring(0, bracket)) : words;
        boolean isAmbiguous = group.size() == 1 && AMBIGUOUS.contains(group.get(0));
        group.removeIf(word -> WORDS.contains(word) || QUALIFIERS.contains(word) || IDEOGRAPHS.contains(word));
        boolean isExplicit = cell.strip().endsWith(":") || (group.isEmpty() && !isAmbiguous);
        return new Label(column, cell.toLowerCase(Locale.ROOT), group, isExplicit);
    }

    private static boolean isWord(List<String> words, int index) {
        String word = words.get(index);
        if (word.equals("alt")) {
            // The Danish for total is the two words "i alt".
            return index > 0 && words.get(index - 1).equals("i");
        }
        // German joins words, as in "Gesamtumsatz" and "Monatssumme".
        return WORDS.contains(word)
                || word.startsWith("gesamt")
                || word.endsWith("summe")
                || (word.length() >= 2 && IDEOGRAPHS.contains(word.substring(word.length() - 2)));
    }
}

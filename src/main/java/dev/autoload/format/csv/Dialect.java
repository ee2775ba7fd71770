package dev.autoload.format.csv;

import com.univocity.parsers.csv.CsvWriter;
import com.univocity.parsers.csv.CsvWriterSettings;
import java.io.Serializable;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/**
 * Describes how fields are written.
 *
 * @param separator empty when a line is one field
 * @param quote an ASCII character, or {@link #NO_QUOTE}
 * @param escape what stands before a quote inside quotes; the quote itself when quotes are doubled
 * @param escapesAll whether a backslash also escapes line breaks, separators and more, in quotes or not
 * @param columnStarts where each column starts, if runs of spaces line them up; else none
 */
public record Dialect(String separator, char quote, char escape, boolean escapesAll, List<Integer> columnStarts)
        implements Serializable {
    public static final Dialect RFC_4180 = new Dialect(",", '"', '"');

    static final char NO_QUOTE = '\0';

    public Dialect {
        columnStarts = List.copyOf(columnStarts);
    }

    public Dialect(String separator, char quote, char escape) {
        this(separator, quote, escape, false, List.of());
    }

    Dialect withSeparator(String other) {
        return new Dialect(other, quote, escape, escapesAll, other.equals(separator) ? columnStarts : List.of());
    }

    Dialect withQuote(char other) {
        return new Dialect(separator, other, other, false, columnStarts);
    }

    Dialect withEscape(char other) {
        return new Dialect(separator, quote, other, false, columnStarts);
    }

    /** Returns this dialect with that quote, and with a backslash that escapes everywhere. */
    Dialect escapingAll(char otherQuote) {
        return new Dialect(separator, otherQuote, '\\', true, columnStarts);
    }

    Dialect withColumnStarts(List<Integer> starts) {
        return new Dialect(separator, quote, escape, escapesAll, starts);
    }

    boolean isAligned() {
        return AlignedColumns.isSeparator(separator);
    }

    /** Returns the least that stands between two fields. A line feed is never met, since line ends are tested first. */
    byte[] separatorBytes() {
        String least = isAligned() ? separator.substring(0, separator.length() - 1) : separator;
        return (least.isEmpty() ? "\n" : least).getBytes(StandardCharsets.UTF_8);
    }

    /** Returns the line, without its end, that reads back as these cells. */
    public String format(List<String> cells) {
        return isAligned()
                ? AlignedColumns.format(
                        cells.stream().map(cell -> write(List.of(cell))).toList(), columnStarts)
                : write(cells);
    }

    private String write(List<String> cells) {
        if (quote == NO_QUOTE) {
            return cells.stream()
                    .map(cell -> escapesAll ? cell.replaceAll("[\\\\\t\r\n]", "\\\\$0") : cell)
                    .collect(Collectors.joining(separator));
        }
        CsvWriterSettings settings = new CsvWriterSettings();
        settings.getFormat().setDelimiter(isAligned() ? "  " : separator);
        settings.getFormat().setQuote(quote);
        settings.getFormat().setQuoteEscape(escape);
        settings.getFormat().setCharToEscapeQuoteEscaping(escape);
        settings.getFormat().setComment('\0');
        settings.trimValues(false);
        settings.setSkipEmptyLines(false);
        settings.setNormalizeLineEndingsWithinQuotes(false);
        settings.quoteIndexes(IntStream.range(0, cells.size())
                .filter(i -> needsQuotes(cells.get(i)))
                .boxed()
                .toArray(Integer[]::new));
        return Objects.requireNonNullElse(new CsvWriter(settings).writeRowToString(cells.toArray(String[]::new)), "");
    }

    // The writer does not know that readers trim what is not quoted.
    private boolean needsQuotes(String cell) {
        return !cell.equals(cell.strip())
                || (isAligned() && cell.contains(separator.replace("+", "")))
                || StringUtils.containsAny(cell, quote + "\r\n" + (isAligned() ? "" : separator));
    }
}

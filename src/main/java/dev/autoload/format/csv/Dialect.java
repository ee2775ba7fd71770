package dev.autoload.format.csv;

import java.io.Serializable;
import java.nio.charset.StandardCharsets;
import java.util.List;

/**
 * How fields are written.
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

    /** With that quote, doubled. */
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

    /** The line, without its end, that reads back as these cells. */
    public String format(List<String> cells) {
        List<String> fields = cells.stream().map(this::formatCell).toList();
        return isAligned() ? AlignedColumns.format(fields, columnStarts) : String.join(separator, fields);
    }

    private String formatCell(String cell) {
        if (escapesAll && quote == NO_QUOTE) {
            return cell.replaceAll("[\\\\\t\r\n]", "\\\\$0");
        }
        boolean plain = cell.equals(cell.strip());
        for (int i = 0; plain && i < cell.length(); i++) {
            char c = cell.charAt(i);
            plain = c != quote
                    && c != '\n'
                    && c != '\r'
                    && (isAligned() ? !cell.contains(separator.replace("+", "")) : separator.indexOf(c) < 0);
        }
        if (plain || quote == NO_QUOTE) {
            return cell;
        }
        StringBuilder quoted = new StringBuilder().append(quote);
        for (int i = 0; i < cell.length(); i++) {
            char c = cell.charAt(i);
            if (c == quote || c == escape) {
                quoted.append(escape);
            }
            quoted.append(c);
        }
        return quoted.append(quote).toString();
    }
}

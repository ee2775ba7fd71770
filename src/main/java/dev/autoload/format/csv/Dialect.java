package dev.autoload.format.csv;

import java.io.Serializable;
import java.util.List;
import java.util.stream.Collectors;

/**
 * How fields are written.
 *
 * @param separator empty when a line is one field
 * @param quote an ASCII character, or {@link #NO_QUOTE}
 * @param escape what stands before a quote inside quotes; the quote itself when quotes are doubled
 */
public record Dialect(String separator, char quote, char escape) implements Serializable {
    public static final Dialect RFC_4180 = new Dialect(",", '"', '"');

    static final char NO_QUOTE = '\0';

    Dialect withSeparator(String other) {
        return new Dialect(other, quote, escape);
    }

    /** With that quote, doubled. */
    Dialect withQuote(char other) {
        return new Dialect(separator, other, other);
    }

    Dialect withEscape(char other) {
        return new Dialect(separator, quote, other);
    }

    /** The line, without its end, that reads back as these cells. */
    public String format(List<String> cells) {
        return cells.stream().map(this::formatCell).collect(Collectors.joining(separator));
    }

    private String formatCell(String cell) {
        boolean plain = cell.equals(cell.strip());
        for (int i = 0; plain && i < cell.length(); i++) {
            char c = cell.charAt(i);
            plain = c != quote && c != '\n' && c != '\r' && separator.indexOf(c) < 0;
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

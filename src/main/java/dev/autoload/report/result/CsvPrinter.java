package dev.autoload.report.result;

import dev.autoload.io.SpreadsheetText;
import dev.autoload.report.Console;
import dev.autoload.report.Text;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * Prints a header and a line for each row. A null is an empty field, and empty text is {@code ""}. Text that a
 * spreadsheet would run as a formula follows an apostrophe.
 */
public final class CsvPrinter extends ResultPrinter {
    public CsvPrinter(Console console, long limit) {
        super(console, limit);
    }

    @Override
    public void start(List<Column> columns) {
        print(columns.stream().<Object>map(Column::name).toList());
    }

    @Override
    void print(List<@Nullable Object> row) {
        StringJoiner fields = new StringJoiner(",");
        for (Object value : row) {
            fields.add(value == null ? "" : field(text(value)));
        }
        String line = fields.toString();
        console.out()
                .append(console.outScreen() == Console.Screen.NONE ? line : Text.safe(line))
                .append('\n');
    }

    private static String text(Object value) {
        String text = ResultValues.text(value);
        return value instanceof Number ? text : SpreadsheetText.inert(text);
    }

    private static String field(String text) {
        // Readers trim what is not quoted. univocity's writer cannot be told to quote just such text.
        boolean needsQuotes = text.isEmpty() || text.charAt(0) <= ' ' || text.charAt(text.length() - 1) <= ' ';
        for (int i = 0; i < text.length() && !needsQuotes; i++) {
            needsQuotes = ",\"\n\r".indexOf(text.charAt(i)) >= 0;
        }
        return needsQuotes ? '"' + text.replace("\"", "\"\"") + '"' : text;
    }
}

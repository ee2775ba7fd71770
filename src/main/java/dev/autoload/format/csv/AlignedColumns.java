package dev.autoload.format.csv;

import dev.autoload.format.csv.Sampler.Reach;
import dev.autoload.format.tabular.Row;
import dev.autoload.format.text.Utf8;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Reads and writes columns that are lined up with runs of spaces, as command-line tools print them. */
final class AlignedColumns {
    /** Separates the columns of a table whose values may hold single spaces. It is spelled as a regular expression. */
    static final String TWO_OR_MORE_SPACES = "  +";

    static final String ONE_OR_MORE_SPACES = " +";

    private AlignedColumns() {}

    static boolean isSeparator(String separator) {
        return separator.equals(TWO_OR_MORE_SPACES) || separator.equals(ONE_OR_MORE_SPACES);
    }

    /** Returns the most fields that two rows have, since blank cells make a row look shorter. */
    static int width(List<Row> rows) {
        int[] sizes = rows.stream().mapToInt(Row::size).sorted().toArray();
        int last = sizes.length - 1;
        while (last > 0 && sizes[last] != sizes[last - 1]) {
            last--;
        }
        return sizes.length == 0 ? 0 : sizes[last == 0 ? sizes.length - 1 : last];
    }

    /**
     * Returns the character at which each column starts, in the rows that have all their fields. The list is empty
     * unless a gap runs down the whole table between each two columns, and some line has more than one space there.
     */
    static List<Integer> starts(Sampler sampler, Dialect dialect, int width) throws IOException {
        int[] starts = new int[width];
        int[] ends = new int[width];
        boolean[] isPadded = {false};
        Arrays.fill(starts, Integer.MAX_VALUE);
        sampler.scan(dialect, Reach.HEAD, record -> {
            Fields fields = record.fields();
            byte[] bytes = record.bytes();
            int line = record.textStart();
            for (int i = 0; record.isComplete() && fields.count() == width && i < width; i++) {
                starts[i] = Math.min(starts[i], characters(bytes, line, fields.start(i)));
                ends[i] = Math.max(ends[i], characters(bytes, line, fields.end(i)));
                isPadded[0] |= i > 0 && bytes[fields.start(i) - 2] == ' ';
            }
        });
        List<Integer> found = new ArrayList<>(List.of(0));
        for (int i = 1; i < width; i++) {
            if (starts[i] <= ends[i - 1] || !isPadded[0]) {
                return List.of();
            }
            found.add(starts[i]);
        }
        return found;
    }

    /** Adds an empty field for each column that a short line leaves blank, if its values show which. */
    static void fillBlanks(Fields fields, byte[] bytes, int lineStart, List<Integer> starts) {
        int count = fields.count();
        // A lone text is a title or a note.
        if (count < 2 || count >= starts.size()) {
            return;
        }
        int[] columns = new int[count];
        for (int i = 0; i < count; i++) {
            columns[i] = columnAt(starts, characters(bytes, lineStart, fields.start(i)));
            boolean spans = columnAt(starts, characters(bytes, lineStart, fields.end(i))) != columns[i];
            if (spans || (i > 0 && columns[i] == columns[i - 1])) {
                return;
            }
        }
        fields.spread(columns, starts.size());
    }

    private static int columnAt(List<Integer> starts, int character) {
        int column = starts.size() - 1;
        while (starts.get(column) > character) {
            column--;
        }
        return column;
    }

    private static int characters(byte[] bytes, int from, int to) {
        int count = 0;
        for (int at = from; at < to; at++) {
            count += Utf8.isContinuation(bytes[at]) ? 0 : 1;
        }
        return count;
    }

    /** Returns the cells as one line, each at its column's start where there is room. */
    static String format(List<String> cells, List<Integer> starts) {
        StringBuilder line = new StringBuilder();
        for (int i = 0; i < cells.size(); i++) {
            int gap = i < starts.size() ? starts.get(i) - line.length() : 2;
            line.append(" ".repeat(i == 0 ? 0 : Math.max(1, gap))).append(cells.get(i));
        }
        return line.toString();
    }
}

package dev.autoload.format.csv;

import dev.autoload.format.tabular.CellKind;
import dev.autoload.format.tabular.Suspects;
import dev.autoload.format.tabular.Suspects.Place;
import dev.autoload.format.tabular.Table;
import dev.autoload.format.tabular.Totals;
import dev.autoload.format.tabular.Trailers;
import dev.autoload.format.tabular.WordFilter;
import dev.autoload.format.text.TextWindow;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Tells whether a tokenizer's record is one of the {@link Suspects}, or repeats the header. It runs for every row, so
 * it first looks at a few bytes, which clear nearly all rows without making an object.
 */
final class SuspectFilter {
    /** A trailer is looked for in this many last bytes. A reader must know of the text's end before it comes so near. */
    static final int END_BYTES = 4096;

    private final TextWindow window;
    private final Tokenizer tokenizer;
    private final Fields fields;
    private final Suspects suspects;
    private final int labelColumn;
    private final boolean namesGroups;

    /** Columns of numbers come first, since their values are the quickest to recognise. */
    private final int[] typedColumns;

    private final WordFilter names = new WordFilter();

    /** Has one bit set for the length of each column name, modulo 64. */
    private long nameLengths;

    private int lastLinesBytes = -1;

    SuspectFilter(TextWindow window, Tokenizer tokenizer, Table table) {
        this.window = window;
        this.tokenizer = tokenizer;
        this.fields = tokenizer.fields();
        this.suspects = new Suspects(table);
        this.labelColumn = suspects.labelColumn();
        this.namesGroups = suspects.namesGroups();
        List<CellKind> kinds = table.kinds().kinds();
        this.typedColumns = IntStream.concat(
                        IntStream.range(0, kinds.size()).filter(i -> kinds.get(i) == CellKind.NUMBER),
                        IntStream.range(0, kinds.size())
                                .filter(i -> kinds.get(i).isTyped() && kinds.get(i) != CellKind.NUMBER))
                .toArray();
        table.headerLines().forEach(line -> line.forEach(this::addName));
    }

    private void addName(String name) {
        if (!name.isEmpty()) {
            names.addStart(name);
            names.addEnd(name);
            nameLengths |= 1L << name.getBytes(StandardCharsets.UTF_8).length;
        }
    }

    /** Returns whether the current record, which must be complete and not empty, is one of the {@link Suspects}. */
    boolean isSuspect() {
        Place place = place();
        return (place == Place.NEAR_END || mayBeLabelled(fields, window.bytes()) || lacksLabel() || mayBeHeader())
                && suspects.includes(tokenizer.row(0), place);
    }

    /** Returns whether the record, if it follows a blank one, may start another table. */
    boolean mayStartTable() {
        return suspects.mayStartTable(tokenizer.row(0));
    }

    Place place() {
        if (!window.ended()) {
            return Place.INSIDE;
        }
        if (lastLinesBytes < 0) {
            lastLinesBytes = lastLinesBytes(window);
        }
        return window.limit() - tokenizer.start() <= lastLinesBytes ? Place.NEAR_END : Place.INSIDE;
    }

    /** Returns how many bytes, at the end of a window that has ended, hold the lines in which a trailer may stand. */
    static int lastLinesBytes(TextWindow window) {
        byte[] bytes = window.bytes();
        int lines = 0;
        boolean hasText = false;
        int at = window.limit();
        for (; at > Math.max(0, window.limit() - END_BYTES); at--) {
            byte value = bytes[at - 1];
            boolean endsLine = value == '\n' || value == '\r';
            if (endsLine && hasText && ++lines == Trailers.LAST_LINES) {
                break;
            }
            hasText = !endsLine && (hasText || value < 0 || Character.isLetterOrDigit(value));
        }
        return window.limit() - at;
    }

    /** Returns whether one of the first values may be the label of a total. */
    static boolean mayBeLabelled(Fields fields, byte[] bytes) {
        for (int i = 0, seen = 0; seen < Totals.LABEL_CELLS && i < fields.stored(); i++) {
            int start = fields.start(i);
            int end = fields.end(i);
            if (end > start) {
                seen++;
                if (!(isDigit(bytes[start]) && isDigit(bytes[end - 1])) && Totals.mayBeLabel(bytes, start, end)) {
                    return countWords(fields, bytes, 0) <= Totals.MOST_TEXTS_WITH_WORD;
                }
            }
        }
        return false;
    }

    private boolean lacksLabel() {
        return (isEmpty(fields, labelColumn) && countWords(fields, window.bytes(), 0) == 0)
                || (namesGroups && mayCloseGroup(fields, window.bytes()));
    }

    /** Returns whether the record may be a group's subtotal: its name, a blank and then numbers. */
    static boolean mayCloseGroup(Fields fields, byte[] bytes) {
        return isEmpty(fields, 1) && countWords(fields, bytes, 1) == 0;
    }

    private static boolean isEmpty(Fields fields, int field) {
        return field < fields.stored() && fields.end(field) == fields.start(field);
    }

    /** Counts the fields from this one on that are surely text. Marks for missing values, such as N/A, are short. */
    private static int countWords(Fields fields, byte[] bytes, int from) {
        int words = 0;
        for (int i = from; i < fields.stored(); i++) {
            int start = fields.start(i);
            words += fields.end(i) - start > "null".length() && Character.isLetter(bytes[start]) ? 1 : 0;
        }
        return words;
    }

    /** Returns whether the record may repeat a line of the header. This quick test allocates nothing. */
    boolean mayRepeatHeader() {
        return mayBeName(fields.firstFilled());
    }

    private boolean mayBeHeader() {
        if (typedColumns.length == 0) {
            return mayBeName(0) || mayBeName(1);
        }
        // A header of years has numbers where the data has them.
        if (mayBeName(0)) {
            return true;
        }
        byte[] bytes = window.bytes();
        boolean hasText = false;
        for (int column : typedColumns) {
            if (column < fields.stored() && fields.end(column) > fields.start(column)) {
                int start = fields.start(column);
                if (isDigit(bytes[start]) || (bytes[start] == '-' && isDigit(bytes[start + 1]))) {
                    return false;
                }
                CellKind kind = CellKind.of(window.text(bytes, start, fields.end(column)));
                if (kind.isTyped()) {
                    return false;
                }
                hasText |= kind == CellKind.TEXT;
            }
        }
        return hasText || mayBeName(1);
    }

    private boolean mayBeName(int field) {
        if (field >= fields.stored()) {
            return false;
        }
        int start = fields.start(field);
        int end = fields.end(field);
        boolean isLike = (nameLengths >>> (end - start) & 1) != 0 && names.mayEnd(window.bytes(), start, end);
        return (isLike || fields.anyEscaped()) && end > start && names.mayStart(window.bytes(), start, end);
    }

    static boolean isDigit(byte value) {
        return value >= '0' && value <= '9';
    }
}

package dev.autoload.format.tabular;

import java.util.regex.Pattern;

/** Rows that add up other rows. */
public final class Totals {
    private static final String WORD = "(?:grand |sub[- ]?)?totals?";
    private static final Pattern LABEL = Pattern.compile(WORD + "(?:[ :(].*)?", Pattern.CASE_INSENSITIVE);
    private static final Pattern BARE_LABEL = Pattern.compile(WORD + " ?:?", Pattern.CASE_INSENSITIVE);

    private Totals() {}

    /** A test without objects, which every label passes: it starts with "tot", "sub" or "gra", and holds "total". */
    public static boolean mayBeLabel(byte[] utf8, int start, int end) {
        if (end - start < 5) {
            return false;
        }
        return switch (utf8[start] | 0x20) {
            case 't' -> isTotal(utf8, start, end);
            case 's' -> isTotal(utf8, start + 3, end) || isTotal(utf8, start + 4, end);
            case 'g' -> isTotal(utf8, start + 6, end);
            default -> false;
        };
    }

    private static boolean isTotal(byte[] utf8, int at, int end) {
        String word = "total";
        for (int i = 0; i < word.length(); i++) {
            if (at + i >= end || (utf8[at + i] | 0x20) != word.charAt(i)) {
                return false;
            }
        }
        return true;
    }

    /** Whether the row's first text is {@code Total}, or starts so. */
    static boolean isLabelled(Row row) {
        String label = row.label();
        return label.length() >= 5
                && "tsgTSG".indexOf(label.charAt(0)) >= 0
                && LABEL.matcher(label).matches();
    }

    /** Amid the data "Total Recall" is just a value, so there only the bare word counts. */
    static boolean isTotal(Row row, boolean underTheData) {
        return isLabelled(row)
                && row.hasTypedCell()
                && (underTheData || BARE_LABEL.matcher(row.label()).matches());
    }
}

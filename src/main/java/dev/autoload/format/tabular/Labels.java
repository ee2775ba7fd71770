package dev.autoload.format.tabular;

import java.io.Serializable;
import java.util.List;

/**
 * Holds what the first cells of a table's first rows have in common, which a trailer's lacks.
 *
 * @param haveDigits whether each holds a digit, as references do
 * @param haveLowerCase whether each holds a small letter, as names do
 * @param constant the type of record that all of them give, such as {@code D}; else empty
 */
public record Labels(boolean haveDigits, boolean haveLowerCase, String constant) implements Serializable {
    public static final Labels UNKNOWN = new Labels(false, false, "");

    private static final int LONGEST_RECORD_TYPE = 6;

    static Labels of(List<Row> rows) {
        // The last row may be the trailer itself.
        List<Row> sure = rows.subList(0, Math.max(Math.min(1, rows.size()), rows.size() - 1));
        if (sure.isEmpty()) {
            return UNKNOWN;
        }
        String first = sure.get(0).cell(0);
        boolean isConstant = sure.size() > 1
                && first.length() <= LONGEST_RECORD_TYPE
                && sure.stream().allMatch(row -> row.cell(0).equals(first));
        return new Labels(
                sure.stream().allMatch(row -> hasDigit(row.cell(0))),
                sure.stream().allMatch(row -> hasLowerCase(row.cell(0))),
                isConstant ? first : "");
    }

    public static boolean hasDigit(String cell) {
        return cell.chars().anyMatch(Character::isDigit);
    }

    boolean isConstant() {
        return !constant.isEmpty();
    }

    /** Returns whether the label is another type of record, or a code among names. */
    boolean differFrom(String label) {
        return isConstant() ? !constant.equals(label) : haveLowerCase && !hasLowerCase(label);
    }

    private static boolean hasLowerCase(String cell) {
        return cell.chars().anyMatch(Character::isLowerCase);
    }
}

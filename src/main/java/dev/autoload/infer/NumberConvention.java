package dev.autoload.infer;

import static dev.autoload.type.ScannedValue.UNKNOWN_MARK;

import dev.autoload.type.ScalarEvidence;
import dev.autoload.type.Trait;
import java.util.HashSet;
import java.util.Set;

/** Tells a file's decimal mark, as the column proves it, else the file's other columns, else the table. */
final class NumberConvention {
    private final boolean usesSemicolons;
    private final TableConventions table;
    private final Set<Character> marks = new HashSet<>();
    private boolean markIsNews;

    NumberConvention(boolean usesSemicolons, TableConventions table) {
        this.usesSemicolons = usesSemicolons;
        this.table = table;
    }

    static boolean mixesMarks(ScalarEvidence column) {
        return column.has(Trait.PROVES_POINT) && column.has(Trait.PROVES_COMMA);
    }

    static char ownMark(ScalarEvidence column) {
        if (column.has(Trait.PROVES_POINT) == column.has(Trait.PROVES_COMMA)) {
            return UNKNOWN_MARK;
        }
        return column.has(Trait.PROVES_POINT) ? '.' : ',';
    }

    /**
     * Notes what a column of the file proves.
     *
     * @param isNews whether the column shows that the sender's spelling is not the table's, as one that changes its
     *     mark does
     */
    void gather(ScalarEvidence column, boolean isNews) {
        if (ownMark(column) != UNKNOWN_MARK) {
            marks.add(ownMark(column));
            markIsNews |= isNews;
        }
    }

    Set<Character> provedInFile() {
        return marks;
    }

    /** Returns the mark that this file proves for the column, which is unknown if no mark would change it. */
    char provedMark(ScalarEvidence column) {
        char own = ownMark(column);
        boolean othersCount = markIsNews || marks.containsAll(table.marks);
        return own == UNKNOWN_MARK && needsMark(column) && othersCount ? only(marks) : own;
    }

    /** Returns the proved mark, else the stated one, else the table's, else a point if only {@code 1.250} needs one. */
    char mark(ScalarEvidence column, char stated) {
        char proved = mixesMarks(column) && stated != UNKNOWN_MARK ? stated : provedMark(column);
        if (proved != UNKNOWN_MARK || stated != UNKNOWN_MARK) {
            return proved != UNKNOWN_MARK ? proved : stated;
        }
        if (!needsMark(column)) {
            return '.';
        }
        if (hasAnyProof()) {
            return only(table.marks);
        }
        return column.has(Trait.EITHER_WITH_COMMA) || usesSemicolons ? UNKNOWN_MARK : '.';
    }

    /** Returns whether the file or the table has proved a mark for any column. */
    boolean hasAnyProof() {
        return !marks.isEmpty() || !table.marks.isEmpty();
    }

    boolean isUnknownToTable() {
        return table.marks.isEmpty();
    }

    /**
     * Returns whether the spec should state the mark. A point goes without saying in a table that has proved it, unless
     * a later file might leave it in doubt.
     */
    boolean isWorthStating(char mark, ScalarEvidence column) {
        return mark == ','
                || !table.hasOnlyPoints()
                || usesSemicolons
                || column.has(Trait.GROUPED, Trait.EITHER_WITH_COMMA);
    }

    private static boolean needsMark(ScalarEvidence column) {
        return column.has(Trait.PROVES_POINT, Trait.PROVES_COMMA, Trait.EITHER_WITH_POINT, Trait.EITHER_WITH_COMMA);
    }

    private static char only(Set<Character> some) {
        return some.size() == 1 ? some.iterator().next() : UNKNOWN_MARK;
    }
}

package dev.autoload.format.workbook.sheet;

import dev.autoload.type.ValueKind;
import org.jspecify.annotations.Nullable;

/**
 * A cell's value, spelled as its kind asks. Column A is 0. A cell of the kind {@code NULL} shows its text but has no
 * value: it is an error such as {@code #DIV/0!}, or a formula without a result.
 */
public record SheetCell(
        int column, ValueKind kind, String text, @Nullable Formula formula) {
    public SheetCell(int column, ValueKind kind, String text) {
        this(column, kind, text, null);
    }

    public static SheetCell ofText(int column, String text) {
        return new SheetCell(column, ValueKind.TEXT, text.strip());
    }

    public static SheetCell ofBoolean(int column, boolean value) {
        return new SheetCell(column, ValueKind.BOOLEAN, String.valueOf(value));
    }

    public static SheetCell ofError(int column, String shown) {
        return new SheetCell(column, ValueKind.NULL, shown);
    }

    /** Returns the cell of a formula that has no stored result. */
    public static SheetCell ofUncalculated(int column, String formula, Formula.Summary summary) {
        return new SheetCell(column, ValueKind.NULL, "=" + formula, new Formula(summary, Formula.Result.MISSING));
    }

    public SheetCell with(Formula source) {
        return new SheetCell(column, kind, text, source);
    }

    public boolean isZero() {
        return kind == ValueKind.NUMBER && text.equals("0");
    }
}

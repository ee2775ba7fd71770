package dev.autoload.format.xlsx;

import dev.autoload.type.ValueKind;
import org.jspecify.annotations.Nullable;

/**
 * A cell's value, spelled as its kind asks. Column A is 0. A cell of the kind {@code NULL} shows its text but has no
 * value: it is an error such as {@code #DIV/0!}, or a formula without a result.
 */
record SheetCell(
        int column, ValueKind kind, String text, @Nullable Formula formula) {
    SheetCell(int column, ValueKind kind, String text) {
        this(column, kind, text, null);
    }

    static SheetCell ofText(int column, String text) {
        return new SheetCell(column, ValueKind.TEXT, text.strip());
    }

    SheetCell with(Formula source) {
        return new SheetCell(column, kind, text, source);
    }

    boolean isZero() {
        return kind == ValueKind.NUMBER && text.equals("0");
    }
}

package dev.autoload.format.xlsx;

import dev.autoload.type.ValueKind;

/** A cell's value, spelled as its kind asks. Column A is 0. */
record Cell(int column, ValueKind kind, String text) {
    /** Trimmed, as an unquoted field is. */
    static Cell ofText(int column, String text) {
        return new Cell(column, ValueKind.TEXT, text.strip());
    }
}

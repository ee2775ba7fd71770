package dev.autoload.format.workbook.sheet;

import dev.autoload.format.Limits;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gathers one row after another from cells that come from left to right. */
public final class RowBuilder {
    private final Limits limits;

    /** Holds the row's formulas whose zero is in doubt, by column. */
    private final Map<Integer, String> doubtfulFormulas = new HashMap<>();

    private List<SheetCell> cells = new ArrayList<>();
    private long number;
    private long length;

    public RowBuilder(Limits limits) {
        this.limits = limits;
    }

    public void start(long rowNumber) {
        number = rowNumber;
        length = 0;
        cells = new ArrayList<>();
        doubtfulFormulas.clear();
    }

    /** Leaves out a cell that shows nothing, and fails the file if the row grows past {@code maxRecordBytes}. */
    public void add(SheetCell cell) {
        length += cell.text().length();
        if (length > limits.maxRecordBytes()) {
            throw limits.recordTooLarge(number);
        }
        if (!cell.text().isEmpty()) {
            cells.add(cell);
        }
    }

    /** Notes that the zero in this column may only stand in for the result of the formula, which is spelled as in Excel. */
    public void doubtZero(int column, String formula) {
        doubtfulFormulas.put(column, formula);
    }

    /** Returns null for a row without values. */
    public @Nullable SheetRow finish() {
        if (!doubtfulFormulas.isEmpty()) {
            cells.replaceAll(this::withZeroJudged);
        }
        return cells.isEmpty() ? null : new SheetRow(number, cells);
    }

    private SheetCell withZeroJudged(SheetCell cell) {
        String text = doubtfulFormulas.get(cell.column());
        Formula formula = cell.formula();
        return text == null || formula == null
                ? cell
                : cell.with(new Formula(formula.summary(), RowArithmetic.judgeZero(text, number, cells)));
    }
}

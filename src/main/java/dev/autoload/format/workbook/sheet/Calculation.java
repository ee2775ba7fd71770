package dev.autoload.format.workbook.sheet;

/** Describes what a workbook says of the results that it stores with its formulas. */
public enum Calculation {
    DONE,
    /** The writer leaves calculating to the next program. It has stored the results of all formulas, or of none. */
    DEFERRED,
    /** The writer stores 0 for each formula that it has no result for, as XlsxWriter does. */
    DEFERRED_BY_FORMULA,
    /** The writer may store 0 for a result that is text, whatever results stand beside it, as LibreOffice does in .xls. */
    TEXT_AS_ZERO;

    /** Returns whether a formula's stored value may only stand in for its result. POI's stand-in is 0.0. */
    public boolean doubts(String stored) {
        return stored.equals("0.0") || (this != DONE && stored.equals("0"));
    }
}

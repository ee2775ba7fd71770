package dev.autoload.format.xlsx;

/** Describes what a workbook says of the results that it stores with its formulas. */
enum Calculation {
    DONE,
    /** The writer leaves calculating to the next program. It has stored the results of all formulas, or of none. */
    DEFERRED,
    /** The writer is XlsxWriter or a port of it, which stores 0 for each formula that it was given no result for. */
    DEFERRED_BY_FORMULA;

    private static final String XLSXWRITER_ID = "124519";

    /** Reads the {@code calcPr} element of a workbook that Excel has not calculated. */
    static Calculation of(XmlPart properties) {
        String id = properties.attribute("calcId");
        boolean deferred = properties.isSet("fullCalcOnLoad") || properties.isCleared("calcOnSave") || id.equals("0");
        if (!deferred) {
            return DONE;
        }
        return id.equals(XLSXWRITER_ID) ? DEFERRED_BY_FORMULA : DEFERRED;
    }

    /** Returns whether a formula's stored value may only stand in for its result. POI's stand-in is 0.0. */
    boolean doubts(String stored) {
        return stored.equals("0.0") || (this != DONE && stored.equals("0"));
    }
}

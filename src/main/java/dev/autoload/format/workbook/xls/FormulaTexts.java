package dev.autoload.format.workbook.xls;

import dev.autoload.format.workbook.sheet.Formula.Summary;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.apache.poi.hssf.record.FormulaRecord;
import org.apache.poi.hssf.record.SharedFormulaRecord;
import org.apache.poi.ss.formula.FormulaRenderer;
import org.apache.poi.ss.formula.WorkbookDependentFormula;
import org.apache.poi.ss.formula.ptg.AreaPtg;
import org.apache.poi.ss.formula.ptg.Ptg;
import org.apache.poi.ss.util.CellReference;

/** Spells the formulas of a sheet, which are stored as tokens. Their results load whether or not this succeeds. */
final class FormulaTexts {
    /** This stands for a formula that refers to names or other sheets, or has tokens that POI does not know. */
    private static final String UNKNOWN = "?";

    /** Holds the formulas that several cells share, by the first of those cells. */
    private final Map<CellReference, SharedFormulaRecord> shared = new HashMap<>();

    void share(FormulaRecord first, SharedFormulaRecord formula) {
        shared.values().removeIf(earlier -> earlier.getLastRow() < first.getRow());
        shared.put(new CellReference(first.getRow(), first.getColumn()), formula);
    }

    Summary summaryOf(FormulaRecord formula) {
        Ptg[] tokens = tokensOf(formula);
        return Arrays.stream(tokens).anyMatch(AreaPtg.class::isInstance)
                ? Summary.of(spelled(tokens), formula.getRow() + 1L, formula.getColumn())
                : Summary.NONE;
    }

    TextResult textResultOf(FormulaRecord formula) {
        return TextResult.of(tokensOf(formula));
    }

    String textOf(FormulaRecord formula) {
        return spelled(tokensOf(formula));
    }

    private Ptg[] tokensOf(FormulaRecord formula) {
        try {
            CellReference first = formula.getFormula().getExpReference();
            SharedFormulaRecord source = first == null ? null : shared.get(first);
            return source == null ? formula.getParsedExpression() : source.getFormulaTokens(formula);
        } catch (RuntimeException unknownToken) {
            return Ptg.EMPTY_PTG_ARRAY;
        }
    }

    private static String spelled(Ptg[] tokens) {
        if (tokens.length == 0 || Arrays.stream(tokens).anyMatch(WorkbookDependentFormula.class::isInstance)) {
            return UNKNOWN;
        }
        try {
            return FormulaRenderer.toFormulaString(null, tokens);
        } catch (RuntimeException unknownToken) {
            return UNKNOWN;
        }
    }
}

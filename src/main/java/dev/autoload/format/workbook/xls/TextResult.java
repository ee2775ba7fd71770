package dev.autoload.format.workbook.xls;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.poi.ss.formula.function.FunctionMetadata;
import org.apache.poi.ss.formula.function.FunctionMetadataRegistry;
import org.apache.poi.ss.formula.ptg.AbstractFunctionPtg;
import org.apache.poi.ss.formula.ptg.AttrPtg;
import org.apache.poi.ss.formula.ptg.ConcatPtg;
import org.apache.poi.ss.formula.ptg.OperandPtg;
import org.apache.poi.ss.formula.ptg.OperationPtg;
import org.apache.poi.ss.formula.ptg.ParenthesisPtg;
import org.apache.poi.ss.formula.ptg.Ptg;
import org.apache.poi.ss.formula.ptg.StringPtg;

/** Says whether a formula gives text. LibreOffice saves a zero for a text that it has not calculated since loading. */
enum TextResult {
    ALWAYS,
    POSSIBLE,
    NEVER;

    private static final Set<String> TEXT_FUNCTIONS = Set.of(
            "CHAR CLEAN CONCATENATE LEFT LOWER MID PROPER REPLACE REPT RIGHT SUBSTITUTE T TEXT TRIM UPPER".split(" "));
    private static final Set<String> LOOKUPS = Set.of("CHOOSE HLOOKUP INDEX INDIRECT LOOKUP OFFSET VLOOKUP".split(" "));

    /** Takes the formula's tokens, in which each operation follows its operands. */
    static TextResult of(Ptg[] tokens) {
        List<TextResult> stack = new ArrayList<>();
        for (Ptg token : tokens) {
            if (token instanceof OperationPtg operation) {
                int first = stack.size() - operation.getNumberOfOperands();
                if (first < 0 || first > stack.size()) {
                    return POSSIBLE;
                }
                List<TextResult> operands = stack.subList(first, stack.size());
                TextResult result = of(operation, operands);
                operands.clear();
                stack.add(result);
            } else if (token instanceof AttrPtg attribute) {
                // All attributes but this short form of SUM only guide the calculation.
                if (attribute.isSum() && !stack.isEmpty()) {
                    stack.set(stack.size() - 1, NEVER);
                }
            } else if (token instanceof StringPtg) {
                stack.add(ALWAYS);
            } else if (!(token instanceof ParenthesisPtg)) {
                stack.add(token instanceof OperandPtg ? POSSIBLE : NEVER);
            }
        }
        return stack.size() == 1 ? stack.get(0) : POSSIBLE;
    }

    private static TextResult of(OperationPtg operation, List<TextResult> operands) {
        if (!(operation instanceof AbstractFunctionPtg function)) {
            return operation instanceof ConcatPtg ? ALWAYS : NEVER;
        }
        if (function.getFunctionIndex() == FunctionMetadataRegistry.FUNCTION_INDEX_IF && operands.size() > 1) {
            TextResult otherwise = operands.size() > 2 ? operands.get(2) : NEVER;
            return operands.get(1) == otherwise ? otherwise : POSSIBLE;
        }
        FunctionMetadata known = FunctionMetadataRegistry.getFunctionByIndex(function.getFunctionIndex());
        if (known == null || LOOKUPS.contains(known.getName())) {
            return POSSIBLE;
        }
        return TEXT_FUNCTIONS.contains(known.getName()) ? ALWAYS : NEVER;
    }
}

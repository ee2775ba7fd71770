package dev.autoload.source.log;

import dev.autoload.problem.ErrorCode;
import dev.autoload.source.Extraction;
import dev.autoload.source.jdbc.TablePlan;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Collects what the checks find. Each text says what to change. */
final class CheckFindings {
    private final List<String> ofServer = new ArrayList<>();
    private final Map<TablePlan, List<String>> faults = new LinkedHashMap<>();
    private final Map<TablePlan, List<String>> warnings = new LinkedHashMap<>();

    /** Holds back every table. */
    void server(String fault) {
        ofServer.add(fault);
    }

    void fault(TablePlan table, String fault) {
        faults.computeIfAbsent(table, any -> new ArrayList<>()).add(fault);
    }

    void warn(TablePlan table, String warning) {
        warnings.computeIfAbsent(table, any -> new ArrayList<>()).add(warning);
    }

    boolean isServerReady() {
        return ofServer.isEmpty();
    }

    boolean isReady(TablePlan table) {
        return !faults.containsKey(table);
    }

    void report(Extraction extraction) {
        ofServer.forEach(fault -> extraction.fail(ErrorCode.SOURCE_NOT_READY.problem(fault)));
        faults.forEach((table, texts) -> texts.forEach(fault -> reportFault(extraction, table, fault)));
        warnings.forEach((table, texts) -> texts.stream()
                .filter(warning -> isReady(table))
                .forEach(warning -> extraction.warn(table.target(), warning)));
    }

    // The log is read for all tables at once, so one that --tables leaves out is held back too, but fails no run.
    private static void reportFault(Extraction extraction, TablePlan table, String fault) {
        if (table.isWantedBy(extraction)) {
            extraction.fail(table.target(), ErrorCode.SOURCE_NOT_READY.problem(fault));
        } else {
            extraction.warn(table.target(), fault);
        }
    }

    /** Ends a finding about a column. */
    static String leaveOut(TablePlan table, String column) {
        return table.key().contains(column)
                ? "Since it is part of the key, use the method KEY or FULL for the table."
                : "Add \"!%s-%s.%s\" to 'select', or use the method KEY or FULL for the table."
                        .formatted(table.table().schema(), table.table().name(), column);
    }
}

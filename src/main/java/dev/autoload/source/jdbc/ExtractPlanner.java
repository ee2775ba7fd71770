package dev.autoload.source.jdbc;

import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Problem;
import dev.autoload.problem.Suggestions;
import dev.autoload.source.Extraction;
import dev.autoload.spec.setting.Setting;
import dev.autoload.spec.setting.Settings;
import dev.autoload.spec.source.SourceKeys;
import dev.autoload.spec.source.SourceKeys.Method;
import dev.autoload.type.DataType.Scalar;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Applies a source's selection and rules to its catalog. */
public record ExtractPlanner(Extraction extraction) {
    /** Says what is to be done with a table. The plan of one that has a problem must not be carried out. */
    public record Decision(
            TablePlan plan, boolean isSelected, @Nullable Problem problem) {}

    public List<Decision> decide(List<CatalogTable> tables) {
        Map<String, List<CatalogTable>> byTarget = tables.stream()
                .filter(table -> extraction.selection().includes(table.names()))
                .collect(Collectors.groupingBy(table -> targetOf(table).toLowerCase(Locale.ROOT)));
        return tables.stream()
                .map(table ->
                        decide(table, byTarget.getOrDefault(targetOf(table).toLowerCase(Locale.ROOT), List.of())))
                .toList();
    }

    private String targetOf(CatalogTable table) {
        return extraction.spec().targetOf(table.names(), table.shortName());
    }

    private Decision decide(CatalogTable table, List<CatalogTable> sharingTarget) {
        Settings rules = extraction.spec().rulesFor(table.names());
        Method method = rules.get(SourceKeys.METHOD);
        List<String> faults = new ArrayList<>();
        List<CatalogColumn> key =
                find(table, rules.find(SourceKeys.KEY).orElse(table.primaryKey()), SourceKeys.KEY, faults);
        List<CatalogColumn> cursor =
                method == Method.KEY ? find(table, rules.get(SourceKeys.CURSOR), SourceKeys.CURSOR, faults) : List.of();
        List<TablePlan.Column> columns = table.columns().stream()
                .filter(column -> extraction.selection().includes(table.names(), List.of(column.name()))
                        || (method != Method.FULL && key.contains(column)))
                .map(column -> new TablePlan.Column(
                        column,
                        extraction.spec().typeOf(table.names(), column.name()).orElse(column.type())))
                .toList();
        boolean hasWholeKey =
                columns.stream().map(TablePlan.Column::source).toList().containsAll(key);
        List<String> keyNames =
                hasWholeKey ? key.stream().map(CatalogColumn::name).toList() : List.of();
        TablePlan plan = new TablePlan(table, targetOf(table), method, columns, keyNames, cursor, rules);
        if (!extraction.selection().includes(table.names())) {
            return new Decision(plan, false, null);
        }
        if (sharingTarget.size() > 1) {
            faults.add("%s would land in one table, %s. Give all but one a 'rename', or leave them out of 'select'."
                    .formatted(
                            sharingTarget.stream().map(CatalogTable::toString).collect(Collectors.joining(" and ")),
                            plan.target()));
        }
        checkColumns(plan, faults);
        checkTypes(plan, faults);
        if (method != Method.LOG) {
            checkSplit(plan, faults);
        }
        return new Decision(plan, true, faults.isEmpty() ? null : ErrorCode.SOURCE_NOT_READY.problem(faults.get(0)));
    }

    private static void checkColumns(TablePlan plan, List<String> faults) {
        if (plan.columns().isEmpty()) {
            faults.add("'select' takes no column of " + plan.table() + ". Its columns are "
                    + String.join(", ", plan.table().columnNames()) + ".");
        }
        if (plan.method() == Method.KEY && plan.cursor().isEmpty()) {
            faults.add("The method KEY needs a 'cursor' for " + plan.table()
                    + ": a column that grows when a row is written.");
        }
        if (plan.method() == Method.KEY && plan.key().isEmpty()) {
            faults.add(plan.table()
                    + " has no primary key, which the method KEY merges by. State its 'key', or use FULL.");
        }
    }

    /** Refuses the types under which every value would fit, but some would be wrong. */
    private static void checkTypes(TablePlan plan, List<String> faults) {
        for (TablePlan.Column column : plan.columns()) {
            CatalogColumn source = column.source();
            if (column.type().equals(source.type())
                    || column.type() == Scalar.STRING
                    || column.type() == Scalar.BINARY) {
                continue;
            }
            boolean isText = source.type() == Scalar.STRING && !source.isExactNumber();
            boolean rounds = column.type() == Scalar.FLOAT || column.type() == Scalar.DOUBLE;
            String harm = null;
            if (isText && source.typeName().matches("bit\\b.*")) {
                harm = "its bits would be misread as decimal digits";
            } else if ((isText || rounds)
                    && plan.method() != Method.FULL
                    && plan.key().contains(column.name())) {
                harm = "keys that differ could become equal, and their rows one";
            }
            if (harm != null) {
                faults.add("The column '%s' of %s is %s, and as %s %s. Leave it out of 'types'."
                        .formatted(column.name(), plan.table(), source.typeName(), column.type(), harm));
            }
        }
    }

    private static void checkSplit(TablePlan plan, List<String> faults) {
        boolean isModulo = plan.rules().get(SourceKeys.SPLIT) == SourceKeys.Split.MODULO;
        for (CatalogColumn column : find(
                plan.table(),
                plan.rules().find(SourceKeys.SPLIT_KEY).stream().toList(),
                SourceKeys.SPLIT_KEY,
                faults)) {
            if (isModulo ? !column.isWhole() : !column.isExactNumber() && !column.isTemporal()) {
                String needed = isModulo ? "a whole number" : "an exact number, a date or a timestamp";
                faults.add("The 'splitKey' of %s must be %s, and '%s' is %s. Name another column."
                        .formatted(plan.table(), needed, column.name(), column.typeName()));
            }
        }
    }

    private static List<CatalogColumn> find(
            CatalogTable table, List<String> names, Setting<?> setting, List<String> faults) {
        List<CatalogColumn> found = new ArrayList<>();
        for (String name : names) {
            table.column(name)
                    .ifPresentOrElse(
                            found::add,
                            () -> faults.add("'" + setting + "' names '" + name + "', which is not a column of " + table
                                    + "." + Suggestions.offer(name, table.columnNames())));
        }
        return found.stream().distinct().toList();
    }
}

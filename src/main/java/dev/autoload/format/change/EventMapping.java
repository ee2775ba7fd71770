package dev.autoload.format.change;

import dev.autoload.format.Event;
import dev.autoload.spec.ChangeKeys;
import dev.autoload.spec.LogicalType;
import dev.autoload.spec.setting.Settings;
import dev.autoload.type.DataType;
import dev.autoload.type.Names;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Describes how the events of one source table become rows.
 *
 * @param firstSchema also decodes the events before it
 * @param fileColumns what a file with one schema states
 * @param key as the file spells its columns
 */
record EventMapping(
        SourceTable table,
        Map<String, ColumnFacts> columns,
        @Nullable RowSchema firstSchema,
        Map<String, ValueEncoding> fileColumns,
        List<String> key,
        Map<String, LogicalType> types,
        List<String> exclusions,
        List<String> privateColumns)
        implements Serializable {
    static EventMapping of(
            SourceTable table,
            TableFacts facts,
            EventFormat convention,
            List<String> key,
            Settings settings,
            List<String> privateColumns) {
        Map<String, ColumnFacts> columns = new LinkedHashMap<>(facts.columns.all());
        List<String> spelt = key.stream()
                .map(name -> columns.containsKey(name) ? name : inOtherCase(name, columns.keySet()))
                .toList();
        return new EventMapping(
                table,
                columns,
                facts.firstSchema,
                convention.columns(),
                spelt,
                settings.get(ChangeKeys.TYPES),
                settings.get(ChangeKeys.EXCLUDE_COLUMNS),
                privateColumns.stream().map(Names::bareKey).toList());
    }

    private static String inOtherCase(String name, Set<String> columns) {
        return columns.stream().filter(name::equalsIgnoreCase).findFirst().orElse(name);
    }

    EventColumn column(String name, @Nullable RowSchema schema, boolean metadata) {
        ColumnFacts facts = columns.getOrDefault(name, new ColumnFacts());
        ValueEncoding stated = (schema == null ? fileColumns : schema.columns()).get(name);
        ValueEncoding encoding = encoding(name, stated, facts);
        boolean lacksPlaceholder = encoding.equals(ValueEncoding.UNSTATED)
                ? facts.mayBeSilentList()
                : ValueEncoding.lacksPlaceholder(encoding)
                        || (ValueEncoding.mayLackPlaceholder(encoding) && !facts.hasPlaceholders);
        boolean isNumber = encoding.equals(ValueEncoding.VARIABLE_DECIMAL) && !facts.hasPlaceholders;
        Event.Doubt doubt = lacksPlaceholder || isNumber ? new Event.Doubt(name, isNumber) : null;
        return new EventColumn(name, encoding, facts.variablePrecision(), isExcluded(name), metadata, doubt);
    }

    /** Returns the columns that a schema states or a row has, in order. */
    List<String> rowColumns() {
        return columns.entrySet().stream()
                .filter(column -> column.getValue().isOfRow() && !isExcluded(column.getKey()))
                .map(Map.Entry::getKey)
                .toList();
    }

    /** Adds the types that each column is stated to have. */
    void declare(Map<String, List<DataType>> declared) {
        columns.forEach((name, facts) -> {
            for (ValueEncoding stated : facts.stated.isEmpty() ? Set.of(ValueEncoding.UNSTATED) : facts.stated) {
                DataType type = encoding(name, stated, facts).type(facts.variableType());
                if (type != null && !isExcluded(name)) {
                    declared.computeIfAbsent(name, unused -> new ArrayList<>()).add(type);
                }
            }
        });
    }

    // What the file says a value means holds over the setting, and in the setting the last match does.
    private ValueEncoding encoding(String name, @Nullable ValueEncoding stated, ColumnFacts facts) {
        ValueEncoding encoding = stated == null || stated.equals(ValueEncoding.UNSTATED) ? facts.evident() : stated;
        if (!isOpenToMeaning(encoding)) {
            return encoding;
        }
        for (Map.Entry<String, LogicalType> type : types.entrySet()) {
            if (table.matchesColumn(type.getKey(), name)) {
                encoding = new ValueEncoding.Logical(type.getValue());
            }
        }
        return encoding;
    }

    private static boolean isOpenToMeaning(ValueEncoding encoding) {
        return encoding instanceof ValueEncoding.Plain plain
                && plain.stated() != DataType.Scalar.DATE
                && plain.stated() != DataType.Scalar.TIMESTAMP
                && !(plain.stated() instanceof DataType.Decimal);
    }

    boolean isPrivate(String name) {
        return !privateColumns.isEmpty() && privateColumns.contains(Names.bareKey(name));
    }

    private boolean isExcluded(String name) {
        return !key.contains(name) && exclusions.stream().anyMatch(pattern -> table.matchesColumn(pattern, name));
    }
}

package dev.autoload.spec.read;

import dev.autoload.spec.Application;
import dev.autoload.spec.ApplicationKeys;
import dev.autoload.spec.Attribute;
import dev.autoload.spec.ChangeKeys;
import dev.autoload.spec.FileCondition;
import dev.autoload.spec.MetadataKeys;
import dev.autoload.spec.SpecReport;
import dev.autoload.spec.WriteStrategy;
import dev.autoload.spec.setting.Origin;
import dev.autoload.spec.setting.Setting;
import dev.autoload.spec.setting.Settings;
import dev.autoload.spec.setting.SpecNames;
import dev.autoload.spec.setting.ValueParsers;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads how a table is written, and checks that against its columns. */
record StrategyReader(Application application, Settings metadata, ColumnLookup columns, SpecReport report) {
    WriteStrategy read(@Nullable Pattern pattern) {
        if (metadata.states(MetadataKeys.STRATEGY_START) != metadata.states(MetadataKeys.STRATEGY_END)) {
            Setting<String> stated = metadata.states(MetadataKeys.STRATEGY_START)
                    ? MetadataKeys.STRATEGY_START
                    : MetadataKeys.STRATEGY_END;
            report.error(metadata.origin(stated), "'startTs' and 'endTs' go together. State both or neither.");
        }
        WriteStrategy strategy = new WriteStrategy(
                metadata.get(MetadataKeys.STRATEGY),
                conditions(pattern),
                columnsOf(MetadataKeys.STRATEGY_KEY),
                timestamp(),
                metadata.find(MetadataKeys.STRATEGY_START).orElse(application.get(ApplicationKeys.SCD2_START)),
                metadata.find(MetadataKeys.STRATEGY_END).orElse(application.get(ApplicationKeys.SCD2_END)),
                application.get(ApplicationKeys.TIMEZONE));
        Origin origin = metadata.origin(
                strategy.conditions().isEmpty() ? MetadataKeys.STRATEGY : MetadataKeys.STRATEGY_CONDITIONS);
        for (WriteStrategy.Type type : strategy.possibleTypes()) {
            if (type.needsKey() && strategy.key().isEmpty()) {
                report.error(
                        origin, type + " needs the columns that identify a row. Add 'key: [...]' to writeStrategy.");
            }
            if (type.needsTimestamp() && strategy.timestamp() == null) {
                report.error(
                        origin,
                        type
                                + " needs the column that tells which row is later. Add 'timestamp: ...' to writeStrategy.");
            }
            if (type == WriteStrategy.Type.OVERWRITE_BY_PARTITION
                    && metadata.get(MetadataKeys.SINK_PARTITION).isEmpty()) {
                report.error(origin, type + " needs a partitioned table. Add 'sink: {partition: [...]}' to metadata.");
            }
        }
        if (ChangeKeys.areIn(metadata) && metadata.statesBlockOf(MetadataKeys.STRATEGY)) {
            report.warn(
                    metadata.states(MetadataKeys.STRATEGY_KEY) ? metadata.origin(MetadataKeys.STRATEGY_KEY) : origin,
                    "'writeStrategy' has no effect on change events. State 'mode' and 'keys' under 'changes'.");
        } else if (!strategy.key().isEmpty()
                && !strategy.isKeyed()
                && report.problem().isEmpty()) {
            report.warn(
                    metadata.origin(MetadataKeys.STRATEGY_KEY),
                    "'key' has no effect under " + strategy.possibleTypes().get(0)
                            + ". To merge by it, write 'type: UPSERT_BY_KEY'.");
        }
        if (strategy.type() == WriteStrategy.Type.SCD2) {
            checkAddedColumns(List.of(strategy.startTs(), strategy.endTs()), origin, "SCD2");
        }
        checkLineage();
        return strategy;
    }

    List<String> partition() {
        List<String> partition = columnsOf(MetadataKeys.SINK_PARTITION);
        int stored = Attribute.schemaOf(columns.attributes()).fields().size();
        if (stored > 0
                && partition.size() >= stored
                && !metadata.get(MetadataKeys.LINEAGE)
                && report.problem().isEmpty()) {
            report.error(
                    metadata.origin(MetadataKeys.SINK_PARTITION),
                    "A table cannot be partitioned by all of its columns. Leave one out.");
        }
        return partition;
    }

    private List<String> columnsOf(Setting<List<String>> key) {
        Set<String> found = new LinkedHashSet<>();
        for (String name : metadata.get(key)) {
            found.add(report.attempt(metadata.origin(key), "'" + key + "'", () -> columns.scalar(name))
                    .orElse(name));
        }
        return List.copyOf(found);
    }

    private @Nullable String timestamp() {
        Setting<String> key = MetadataKeys.STRATEGY_TIMESTAMP;
        return report.parse(metadata, key, columns::temporal)
                .or(() -> metadata.find(key))
                .orElse(null);
    }

    private List<WriteStrategy.Adaptive> conditions(@Nullable Pattern pattern) {
        Origin origin = metadata.origin(MetadataKeys.STRATEGY_CONDITIONS);
        List<WriteStrategy.Adaptive> conditions = new ArrayList<>();
        metadata.get(MetadataKeys.STRATEGY_CONDITIONS)
                .forEach((name, condition) -> report.attempt(
                                origin, "A strategy in 'types'", () -> ValueParsers.choice(name, adaptiveTypes()))
                        .flatMap(type -> report.attempt(origin, "The condition of " + type, () -> {
                            FileCondition.check(condition, pattern);
                            return new WriteStrategy.Adaptive(type, condition);
                        }))
                        .ifPresent(conditions::add));
        return conditions;
    }

    /** SCD2 changes the table's columns, so it cannot hold for some files only. */
    private static Map<String, WriteStrategy.Type> adaptiveTypes() {
        Map<String, WriteStrategy.Type> types = MetadataKeys.statedStrategies();
        types.remove(WriteStrategy.Type.SCD2.name());
        return types;
    }

    private void checkLineage() {
        if (metadata.get(MetadataKeys.LINEAGE)) {
            checkAddedColumns(SpecNames.LINEAGE_COLUMNS, metadata.origin(MetadataKeys.LINEAGE), "'lineage'");
        } else if (metadata.get(MetadataKeys.ON_RESEND) == MetadataKeys.OnResend.REPLACE) {
            report.error(
                    metadata.origin(MetadataKeys.ON_RESEND),
                    "'onResend: REPLACE' finds a file's rows by their lineage. Write 'lineage: true', or 'onResend: FAIL'.");
        }
    }

    private void checkAddedColumns(List<String> added, Origin origin, String adder) {
        for (Attribute attribute : columns.attributes()) {
            if (!attribute.ignore() && added.stream().anyMatch(attribute.finalName()::equalsIgnoreCase)) {
                report.error(
                        origin,
                        adder + " adds a column '" + attribute.finalName()
                                + "', and an attribute has that name. Remove the attribute, or give it a 'rename'.");
            }
        }
    }
}

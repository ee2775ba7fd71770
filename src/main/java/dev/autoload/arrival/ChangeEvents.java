package dev.autoload.arrival;

import dev.autoload.change.memory.ChangeRules;
import dev.autoload.change.memory.SourceTableNames;
import dev.autoload.convert.SelfDescription;
import dev.autoload.format.Input;
import dev.autoload.format.Layout;
import dev.autoload.format.change.ChangeFile;
import dev.autoload.format.change.SourceTable;
import dev.autoload.infer.Attributes;
import dev.autoload.problem.ErrorCode;
import dev.autoload.spec.MetadataKeys;
import dev.autoload.spec.SourceNames;
import dev.autoload.spec.TableId;
import dev.autoload.spec.TableSpec;
import dev.autoload.spec.Wildcard;
import dev.autoload.spec.WriteStrategy.Type;
import dev.autoload.spec.setting.Settings;
import dev.autoload.spec.write.SpecDraft;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The events that one table takes from a file.
 *
 * @param file null when it is still to be surveyed, as for a file in the archive or one of corrections
 * @param sourceTables none for a file that has only messages to skip
 * @param target where a new table is to be stored, if not in its domain
 */
public record ChangeEvents(
        @Nullable ChangeFile file,
        List<SourceTable> sourceTables,
        @Nullable TableId target) implements InputKind {
    private static final String BETWEEN_TABLES = ", ";

    /** Returns the events of a loaded file, from the {@link #sheet} that the ledger keeps for it. */
    public static ChangeEvents of(String sheet) {
        Stream<String> names = Arrays.stream(sheet.split(BETWEEN_TABLES));
        return new ChangeEvents(null, names.map(SourceTableNames::parse).toList(), null);
    }

    /** Returns what tells this part of the file from the others in the ledger, as a sheet's name does in a workbook. */
    String sheet() {
        return sourceTables.stream().map(SourceTableNames::spell).collect(Collectors.joining(BETWEEN_TABLES));
    }

    /** The skipped messages count for the file's first table only, so that sums over tables are right. */
    @Override
    public long skippedMessages() {
        if (file == null) {
            return 0;
        }
        boolean isFirst =
                sourceTables.isEmpty() || sourceTables.contains(file.tables().get(0));
        return isFirst ? file.skipped().total() : 0;
    }

    @Override
    public boolean isSelfDescribed() {
        return true;
    }

    @Override
    public boolean namesTarget() {
        return target != null;
    }

    @Override
    public Optional<Type> ownStrategy(TableSpec spec) {
        return Optional.of(Type.CHANGES);
    }

    @Override
    public List<String> key() {
        return eventKeys().stream().findFirst().orElse(List.of());
    }

    @Override
    public List<List<String>> eventKeys() {
        return file == null ? List.of() : file.keysOf(sourceTables);
    }

    @Override
    public InputKind surveyed(Input input, String path, Settings settings, boolean isForced) throws IOException {
        return new ChangeEvents(ChangeFile.survey(input, path, settings, isForced), sourceTables, target);
    }

    @Override
    public SelfDescription reading(TableSpec spec, String path, @Nullable ChangeRules given, boolean isForced) {
        ChangeRules rules = Objects.requireNonNull(given);
        Settings settings = spec.metadata();
        List<SourceTable> tables = sourceTables;
        List<String> privateColumns = rules.privateColumns(spec);
        List<String> patterns =
                tables.stream().map(table -> Wildcard.escape(table.toString())).toList();
        SpecDraft.Upstream upstream =
                new SpecDraft.Upstream(patterns, rules.isKeyStated() ? List.of() : rules.key(), null, Map.of(), target);
        if (file == null) {
            SelfDescription.LayoutSource surveyed = input -> ChangeFile.survey(input, path, settings, isForced)
                    .layoutOf(tables, rules.key(), rules.mode(), settings, privateColumns);
            return new SelfDescription(surveyed, rules.requiredKey(), upstream, true);
        }
        Layout layout = file.layoutOf(tables, rules.key(), rules.mode(), settings, privateColumns);
        List<String> dropped = spec.get(MetadataKeys.SCHEMA_DRIFT) == MetadataKeys.SchemaDrift.FAIL
                ? droppedColumns(spec, file.columnsOf(tables))
                : List.of();
        SelfDescription.LayoutSource checked = input -> {
            if (!dropped.isEmpty()) {
                throw ErrorCode.FILE_SCHEMA_DRIFT.exception(
                        "Its rows lack " + String.join(", ", dropped)
                                + ", and `schemaDrift` is FAIL. Take that out of the spec, or set EVOLVE, then retry the file.");
            }
            return layout;
        };
        return new SelfDescription(checked, rules.requiredKey(), upstream, true);
    }

    /** Unlike other JSON, an event has every column of its row, also those that are null. */
    private static List<String> droppedColumns(TableSpec spec, List<String> columns) {
        List<String> present = SourceNames.finalNames(spec.attributes(), columns);
        return Attributes.inSource(spec.attributes()).stream()
                .filter(attribute ->
                        !columns.isEmpty() && !attribute.ignore() && !present.contains(attribute.finalName()))
                .map(attribute -> "'" + attribute.name() + "'")
                .toList();
    }

    @Override
    public InputKind corrected() {
        return new ChangeEvents(null, sourceTables, target);
    }

    @Override
    public boolean hasEvents() {
        return true;
    }
}

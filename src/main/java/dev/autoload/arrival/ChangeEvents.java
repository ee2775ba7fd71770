package dev.autoload.arrival;

import dev.autoload.change.memory.ChangeRules;
import dev.autoload.convert.SelfDescription;
import dev.autoload.feed.Feed;
import dev.autoload.format.Input;
import dev.autoload.format.Layout;
import dev.autoload.format.Limits;
import dev.autoload.format.change.ChangeFile;
import dev.autoload.format.change.SourceTable;
import dev.autoload.infer.Attributes;
import dev.autoload.problem.AutoloadException;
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
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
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
        @Nullable TableId target) implements SelfDescribed {
    private static final String BETWEEN_TABLES = ", ";

    /** For a file that was loaded, from its {@link #sheet}. */
    public static ChangeEvents of(String sheet) {
        return new ChangeEvents(
                null,
                Arrays.stream(sheet.split(BETWEEN_TABLES))
                        .map(ChangeEvents::parse)
                        .toList(),
                null);
    }

    /** What tells this part of the file from the others in the ledger, as a sheet's name does in a workbook. */
    String sheet() {
        return sourceTables.stream().map(ChangeEvents::spell).collect(Collectors.joining(BETWEEN_TABLES));
    }

    /** The file's messages that are of no row. They count for its first table, so that sums over tables are right. */
    public long skipped() {
        return file != null
                        && (sourceTables.isEmpty()
                                || sourceTables.contains(file.tables().get(0)))
                ? file.skipped().total()
                : 0;
    }

    /** The parts that are known, between dots. An empty part stands for a missing database before a schema. */
    public static String spell(SourceTable table) {
        List<String> parts = new ArrayList<>();
        if (table.database() != null || table.schema() != null) {
            parts.add(Objects.requireNonNullElse(table.database(), ""));
        }
        parts.addAll(Stream.ofNullable(table.schema()).toList());
        parts.add(table.table());
        return parts.stream()
                .map(part -> part.replace("%", "%25").replace(".", "%2E").replace(",", "%2C"))
                .collect(Collectors.joining("."));
    }

    public static SourceTable parse(String spelt) {
        List<String> parts = Arrays.stream(spelt.split("\\.", -1))
                .map(part -> part.replace("%2C", ",").replace("%2E", ".").replace("%25", "%"))
                .toList();
        return new SourceTable(
                parts.size() > 1 && !parts.get(0).isEmpty() ? parts.get(0) : null,
                parts.size() > 2 ? parts.get(1) : null,
                parts.get(parts.size() - 1));
    }

    @Override
    public Type strategyUnder(TableSpec spec) {
        return Type.CHANGES;
    }

    @Override
    public List<String> key() {
        return keys().stream().findFirst().orElse(List.of());
    }

    /** Each that its events name. */
    public List<List<String>> keys() {
        return file == null ? List.of() : file.keysOf(sourceTables);
    }

    /** For a file in the archive, which this reads. */
    public ChangeEvents surveyed(Feed feed, Settings settings) throws IOException {
        Input input = new Input(feed.source().content(), feed.source().name(), Limits.of(settings));
        return new ChangeEvents(
                ChangeFile.survey(input, feed.lineageName(), settings, feed.forced()), sourceTables, target);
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
            return new SelfDescription(
                    input -> ChangeFile.survey(input, path, settings, isForced)
                            .layoutOf(tables, rules.key(), rules.mode(), settings, privateColumns),
                    rules.requiredKey(),
                    upstream,
                    true);
        }
        Layout layout = file.layoutOf(tables, rules.key(), rules.mode(), settings, privateColumns);
        List<String> dropped = spec.get(MetadataKeys.SCHEMA_DRIFT) == MetadataKeys.SchemaDrift.FAIL
                ? droppedColumns(spec, file.columnsOf(tables))
                : List.of();
        return new SelfDescription(
                input -> {
                    if (!dropped.isEmpty()) {
                        throw new AutoloadException(
                                ErrorCode.FILE_SCHEMA_DRIFT,
                                "Its rows lack " + String.join(", ", dropped)
                                        + ", and `schemaDrift` is FAIL. Take that out of the spec, or set EVOLVE, then retry the file.");
                    }
                    return layout;
                },
                rules.requiredKey(),
                upstream,
                true);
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
    public SelfDescribed corrected() {
        return new ChangeEvents(null, sourceTables, target);
    }

    @Override
    public boolean hasEvents() {
        return true;
    }
}

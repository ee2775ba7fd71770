package dev.autoload.spec.read;

import dev.autoload.spec.Application;
import dev.autoload.spec.Application.Choice;
import dev.autoload.spec.Attribute;
import dev.autoload.spec.BlockReader;
import dev.autoload.spec.ChangeKeys;
import dev.autoload.spec.Domain;
import dev.autoload.spec.FlatColumns;
import dev.autoload.spec.MetadataKeys;
import dev.autoload.spec.SpecReport;
import dev.autoload.spec.TableId;
import dev.autoload.spec.TableKeys;
import dev.autoload.spec.TableSpec;
import dev.autoload.spec.setting.Origin;
import dev.autoload.spec.setting.Setting;
import dev.autoload.spec.setting.Settings;
import dev.autoload.spec.starlake.ReaderOptions;
import dev.autoload.spec.yaml.Mistake;
import dev.autoload.spec.yaml.YamlNode;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Reads one table's block into a {@link TableSpec}, which is fit for use only if no error was reported. */
public record TableSpecReader(ProjectContext context, Domain domain, BlockReader reader) {
    public TableSpec read(String name, YamlNode block) {
        SpecReport report = reader.report();
        Settings stated = reader.read(TableKeys.TABLE, block);
        Settings metadata = metadata(reader.read(stated, TableKeys.METADATA));
        Pattern pattern = stated.find(TableKeys.PATTERN).orElse(null);
        IdentityHashMap<Attribute, Origin> origins = new IdentityHashMap<>();
        List<Attribute> attributes = new AttributeReader(
                        context, metadata, new FileValueReader(metadata, pattern, report), reader, report, origins)
                .read(stated.get(TableKeys.ATTRIBUTES), false);
        new ShapeChecks(context, metadata, report).check(attributes, origins);
        if (!attributes.isEmpty() && attributes.stream().allMatch(Attribute::ignore)) {
            report.error(
                    stated.origin(TableKeys.ATTRIBUTES),
                    "Every attribute is ignored, so the table would have no column.");
        }
        stated.find(TableKeys.FILTER).ifPresent(sql -> report.sql(stated.origin(TableKeys.FILTER), "filter", sql));
        ColumnLookup columns = new ColumnLookup(FlatColumns.of(attributes, metadata.get(MetadataKeys.NESTED)));
        Application application = context.application();
        StrategyReader strategy = new StrategyReader(application, metadata, columns, report);
        return new TableSpec(
                new TableId(domain.name(), name),
                new TableId(schema(metadata), stated.find(TableKeys.RENAME).orElse(name)),
                pattern,
                metadata,
                attributes,
                stated.find(TableKeys.FILTER).orElse(null),
                statements(stated, TableKeys.PRESQL),
                statements(stated, TableKeys.POSTSQL),
                new ExpectationReader(context, columns, reader, report).read(stated.get(TableKeys.EXPECTATIONS)),
                stated.find(TableKeys.COMMENT).orElse(null),
                stated.get(TableKeys.TAGS),
                primaryKey(stated, columns),
                application.connectionChoice(metadata).map(Choice::name).orElse(null),
                strategy.partition(),
                strategy.read(pattern));
    }

    private Settings metadata(Settings own) {
        SpecReport report = reader.report();
        if (own.states(MetadataKeys.DIRECTORY)) {
            report.ignored(own.origin(MetadataKeys.DIRECTORY), "directory", "only a domain's counts");
        }
        Settings merged = domain.metadata().overriddenBy(own).overriddenBy(context.tried());
        if (domain.metadata().states(MetadataKeys.SINK_CONNECTION) && !merged.states(MetadataKeys.SINK_CONNECTION)) {
            report.warn(
                    own.origin(MetadataKeys.SINK_PARTITION),
                    "This 'sink' replaces the inherited one whole, so the table does not go to '"
                            + domain.metadata().get(MetadataKeys.SINK_CONNECTION)
                            + "'. State 'connectionRef' here too.");
        }
        ApplicationReader.checkConnection(context.application(), merged, MetadataKeys.SINK_CONNECTION, report);
        if (ChangeKeys.areIn(merged) && !merged.states(MetadataKeys.ON_ERROR)) {
            merged = merged.with(MetadataKeys.ON_ERROR, MetadataKeys.OnError.STOP, merged.origin(ChangeKeys.PRESENT));
        }
        return ReaderOptions.fold(merged, context.application(), reader);
    }

    private String schema(Settings metadata) {
        Optional<String> stated = metadata.find(MetadataKeys.SINK_SCHEMA);
        if (stated.filter(context.application()::isReservedDomain).isPresent()) {
            Origin origin = metadata.origin(MetadataKeys.SINK_SCHEMA);
            reader.report().error(origin, "The schema '" + stated.get() + "' is reserved. Name another.");
        }
        return stated.orElse(domain.target());
    }

    private static List<String> statements(Settings stated, Setting<List<String>> key) {
        return stated.get(key).stream()
                .map(String::strip)
                .filter(statement -> !statement.isEmpty())
                .toList();
    }

    /** It only describes, so a wrong name does not hold the table back. */
    private List<String> primaryKey(Settings stated, ColumnLookup columns) {
        List<String> key = new ArrayList<>();
        for (String name : stated.get(TableKeys.PRIMARY_KEY)) {
            try {
                key.add(columns.named(name));
            } catch (Mistake mistake) {
                reader.report().warn(stated.origin(TableKeys.PRIMARY_KEY), "'primaryKey' " + mistake.description());
            }
        }
        return key;
    }
}

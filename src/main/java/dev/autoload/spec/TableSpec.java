package dev.autoload.spec;

import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.spec.setting.Setting;
import dev.autoload.spec.setting.Settings;
import dev.autoload.spec.yaml.Mistake;
import dev.autoload.type.DataType;
import dev.autoload.type.Lineage;
import java.io.Serializable;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Holds all that the project says about one table, checked.
 *
 * @param id as the specs name it, and the areas' folders
 * @param target after the domain's and the table's {@code rename}; both names are safe as folders
 * @param pattern must match a file's whole name; null when the naming convention chooses the files
 * @param metadata the application's, then the domain's, then the table's, with Starlake's synonyms folded into the
 *     keys of {@link MetadataKeys} that they stand for
 * @param filter a Spark SQL condition for the rows to keep; for fixed-width files it sees the line, as {@code value}
 * @param expectations those that can be checked and are switched on
 * @param connectionName null for local Delta tables by default; see {@link Application#connectionOf}
 * @param partition final names, spelt as the attributes spell them
 */
public record TableSpec(
        TableId id,
        TableId target,
        @Nullable Pattern pattern,
        Settings metadata,
        List<Attribute> attributes,
        @Nullable String filter,
        List<String> presql,
        List<String> postsql,
        List<Expectation> expectations,
        @Nullable String comment,
        List<String> tags,
        List<String> primaryKey,
        @Nullable String connectionName,
        List<String> partition,
        WriteStrategy writeStrategy)
        implements Serializable {
    public TableSpec {
        attributes = List.copyOf(attributes);
        presql = List.copyOf(presql);
        postsql = List.copyOf(postsql);
        expectations = List.copyOf(expectations);
        tags = List.copyOf(tags);
        primaryKey = List.copyOf(primaryKey);
        partition = List.copyOf(partition);
    }

    public <T> T get(Setting<T> setting) {
        return metadata.get(setting);
    }

    /** Returns the stated layout. Under {@code detect: false} it includes the defaults of what would be detected. */
    public LayoutFacts layout() {
        return LayoutFacts.of(metadata);
    }

    public MetadataKeys.Nested nested() {
        return get(MetadataKeys.NESTED);
    }

    public boolean hasRowIds() {
        return nested() == MetadataKeys.Nested.TABLES;
    }

    /** Returns the attributes as the table's columns, which under {@code nested} have the members of structs in their place. */
    public List<Attribute> columns() {
        return FlatColumns.of(attributes, nested());
    }

    /**
     * Returns the stored columns in order: scripts included, without ignored attributes, lineage and SCD2 columns. An array
     * counts as a column even if it is stored as one of the {@link #childTables}.
     */
    public DataType.Struct schema() {
        DataType.Struct schema = Attribute.schemaOf(columns());
        return hasRowIds() && !attributes.isEmpty() ? schema.with(List.of(Lineage.ROW_ID)) : schema;
    }

    public List<ChildTable> childTables() {
        return hasRowIds() ? ChildTable.allOf(attributes) : List.of();
    }

    /** Returns the path in {@link #schema} of the attribute at this path of final names. */
    public List<String> storedPath(List<String> path) {
        return FlatColumns.storedPath(attributes, path, nested());
    }

    /** Returns whether files give no attribute yet, so that the next ones decide the columns. */
    public boolean awaitsColumns() {
        return attributes.stream().noneMatch(attribute -> attribute.from() == null);
    }

    /** Returns whether an attribute is private or ignored. Fields can shift, so no message may then quote a value. */
    public boolean hasPrivacy() {
        return attributes.stream().anyMatch(column -> column.anyMatch(Attribute::isPrivate));
    }

    /** Returns a text for each private attribute at any depth, which tells how its values are hidden. */
    public List<String> privacyRules() {
        List<String> rules = new ArrayList<>();
        addPrivacyRules("", attributes, rules);
        return rules;
    }

    private static void addPrivacyRules(String parent, List<Attribute> attributes, List<String> rules) {
        for (Attribute attribute : attributes) {
            String path = parent + attribute.finalName();
            if (attribute.isPrivate()) {
                rules.add(path + "\t" + (attribute.ignore() ? "ignored" : attribute.privacy()));
            }
            addPrivacyRules(path + ".", attribute.attributes(), rules);
        }
    }

    /** Returns whether a script, SQL privacy or a filter on columns takes the rows through Spark SQL. */
    public boolean needsSql() {
        return (filter != null && get(MetadataKeys.FORMAT) != FileFormat.POSITION)
                || attributes.stream()
                        .anyMatch(column -> column.anyMatch(
                                attribute -> attribute.script() != null || attribute.privacy() instanceof Privacy.Sql));
    }

    /**
     * Returns the strategy for one file, which may be {@code BY_SUFFIX}.
     *
     * @throws AutoloadException {@code FILE_NO_STRATEGY}, when none or several of the adaptive conditions hold
     */
    public WriteStrategy.Type strategyFor(String fileName, long sizeBytes, Instant modified, Instant now) {
        if (writeStrategy.conditions().isEmpty()) {
            return writeStrategy.type();
        }
        ZoneId zone = writeStrategy.zone();
        FileCondition.Facts facts = new FileCondition.Facts(
                pattern, fileName, sizeBytes, LocalDate.ofInstant(modified, zone), LocalDate.ofInstant(now, zone));
        List<WriteStrategy.Type> holding;
        try {
            holding = writeStrategy.conditions().stream()
                    .filter(adaptive -> FileCondition.holds(adaptive.condition(), facts))
                    .map(WriteStrategy.Adaptive::type)
                    .toList();
        } catch (Mistake mistake) {
            throw noStrategy(fileName, "a condition " + mistake.description());
        }
        if (holding.size() != 1) {
            throw noStrategy(
                    fileName,
                    holding.isEmpty() ? "no condition holds." : "the conditions of " + holding + " all hold.");
        }
        return holding.get(0);
    }

    private AutoloadException noStrategy(String fileName, String why) {
        return ErrorCode.FILE_NO_STRATEGY.exception(
                "%s has no write strategy: %s Make exactly one condition of writeStrategy.types of %s hold for it, then retry the file."
                        .formatted(fileName, why, id));
    }

    /** Returns whether it names one strategy for all files, and does not leave that to a delivery's manifest. */
    public boolean statesStrategy() {
        return writeStrategy.conditions().isEmpty()
                && metadata.states(MetadataKeys.STRATEGY)
                && writeStrategy.type() != WriteStrategy.Type.BY_SUFFIX;
    }
}

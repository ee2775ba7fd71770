package dev.autoload.source.singer;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import dev.autoload.format.delivery.Manifest;
import dev.autoload.type.DataType;
import java.io.ByteArrayOutputStream;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tracks one stream through one run of a tap. */
final class TapStream {
    static final long NO_VERSION = Long.MIN_VALUE;

    private final StreamRules rules;
    private final String target;
    private final boolean isSelected;
    private final IdentityHashMap<Heading, Heading> awaitingHeadings = new IdentityHashMap<>();
    private @Nullable JsonNode schema;
    private @Nullable Heading heading;
    private @Nullable RecordWriter writer;
    private boolean hasVersionColumn;
    private boolean hasDeleteColumn;
    private long activated = NO_VERSION;
    private long firstActivated = NO_VERSION;
    private long lastBatchVersion = NO_VERSION;
    private List<String> bookmarkProperties = List.of();
    private List<String> leftOut = List.of();
    private long recordCount;

    TapStream(StreamRules rules) {
        this.rules = rules;
        this.target = rules.target();
        this.isSelected = rules.isSelected();
    }

    StreamRules rules() {
        return rules;
    }

    String target() {
        return target;
    }

    boolean isSelected() {
        return isSelected;
    }

    /** Returns nothing before the stream's first SCHEMA. */
    Optional<Heading> heading() {
        return Optional.ofNullable(heading);
    }

    List<String> columnNames() {
        return heading == null ? List.of() : heading.names();
    }

    /** Returns the columns of the schema that no rule selects. */
    List<String> leftOut() {
        return leftOut;
    }

    boolean hasColumn(String name) {
        return heading != null && heading.has(name);
    }

    /** Returns the columns that a rule, the catalog or the schema names as the cursor. */
    List<String> cursor() {
        return Stream.concat(rules.cursor().stream(), bookmarkProperties.stream())
                .toList();
    }

    void describe(JsonNode newSchema, List<String> tapsKey, List<String> tapsCursor) {
        bookmarkProperties = tapsCursor;
        List<String> key = rules.statedKey().orElse(tapsKey).stream().distinct().toList();
        if (heading != null && heading.key().equals(key) && newSchema.equals(schema)) {
            return;
        }
        SchemaShape.Members selected = rules.select(JsonSchema.columnsOf(newSchema), key);
        Map<String, Manifest.Column> columns = new LinkedHashMap<>();
        selected.members().forEach((name, shape) -> {
            JsonNode description = newSchema.path("properties").path(name).path("description");
            columns.put(name, new Manifest.Column(name, shape.type(), description.textValue()));
        });
        key.forEach(name -> columns.putIfAbsent(name, new Manifest.Column(name, null, null)));
        schema = newSchema;
        leftOut = selected.leftOut().stream()
                .filter(name -> !rules.isIncluded(List.of(name)))
                .sorted()
                .toList();
        heading = new Heading(rules.id(), key, List.copyOf(columns.values()));
        writer = new RecordWriter(selected, path -> rules.keepsUndeclared(path, key));
        hasVersionColumn = false;
        hasDeleteColumn = false;
    }

    /** Writes the record as a line, and returns the heading that it needs. */
    Heading write(JsonParser record, OptionalLong version, ByteArrayOutputStream line)
            throws MalformedMessageException {
        if (writer == null || heading == null) {
            throw new MalformedMessageException(
                    "is a record of the stream '" + rules.id() + "', whose SCHEMA has not come yet");
        }
        if (writer.write(record, version, line) && !hasDeleteColumn) {
            hasDeleteColumn = true;
            heading = heading.with(RecordWriter.DELETED_AT, DataType.Scalar.STRING);
        }
        if (version.isPresent() && !hasVersionColumn) {
            hasVersionColumn = true;
            heading = heading.with(RecordWriter.VERSION, DataType.Scalar.LONG);
        }
        return heading;
    }

    /** Returns one object for all records of a heading, which spares the spool comparing their columns. */
    Heading awaitingVersion(Heading plain) {
        return awaitingHeadings.computeIfAbsent(plain, Heading::awaitingVersion);
    }

    void countRecord() {
        recordCount++;
    }

    long recordCount() {
        return recordCount;
    }

    void activate(long version) {
        firstActivated = activated == NO_VERSION ? version : firstActivated;
        activated = Math.max(activated, version);
    }

    /** Returns the version of a batch that comes now: its own, or else the one that this run has activated. */
    OptionalLong versionOfBatch(OptionalLong own, long storedVersion) {
        if (own.isPresent() || activated == NO_VERSION) {
            return own;
        }
        lastBatchVersion = Math.max(activated, storedVersion);
        return OptionalLong.of(lastBatchVersion);
    }

    /** Returns the version of the batches that came before any was activated, or {@link #NO_VERSION}. */
    long versionOfEarlyBatches(long storedVersion) {
        return Math.max(firstActivated, storedVersion);
    }

    /** Returns the version below which rows go. An activation after the last batch never takes that batch's rows. */
    long oldestLiveVersion() {
        return lastBatchVersion == NO_VERSION ? activated : Math.min(activated, lastBatchVersion);
    }

    /** Returns the newest version that this run was told to activate, or {@link #NO_VERSION}. */
    long activated() {
        return activated;
    }
}

package dev.autoload.target.delta;

import dev.autoload.target.TableDefinition;
import io.delta.kernel.Snapshot;
import io.delta.kernel.data.Row;
import io.delta.kernel.internal.actions.AddFile;
import io.delta.kernel.internal.actions.Metadata;
import io.delta.kernel.internal.actions.SetTransaction;
import io.delta.kernel.internal.actions.SingleAction;
import io.delta.kernel.internal.data.GenericRow;
import io.delta.kernel.internal.util.Utils;
import io.delta.kernel.internal.util.VectorUtils;
import io.delta.kernel.types.StringType;
import io.delta.kernel.types.StructType;
import io.delta.kernel.utils.CloseableIterable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The actions of a commit, which take Kernel's internal classes. Its public API can neither remove a file nor change the
 * schema of a plain table, but it commits these actions along with the rest, so both are atomic with the rows.
 */
final class CommitActions {
    /** Lists the properties that came from the spec's tags, so that a tag taken out of the spec goes. */
    private static final String TAG_KEYS = "autoload.tags";

    private CommitActions() {}

    static DataFile fileOf(Row scanRow) {
        AddFile add = new AddFile(scanRow.getStruct(scanRow.getSchema().indexOf("add")));
        return new DataFile(
                add.getPath(),
                VectorUtils.toJavaMap(add.getPartitionValues()),
                add.getSize(),
                add.getStatsJson().orElse(null));
    }

    /** The count of a writer's rows is kept as a transaction's version, because checkpoints carry those along. */
    static String rowCounterOf(String writer) {
        return "rows of " + writer;
    }

    static CloseableIterable<Row> of(DeltaLog.Commit commit, @Nullable Snapshot snapshot) {
        long now = System.currentTimeMillis();
        List<Row> actions = new ArrayList<>();
        if (snapshot != null && commit.definition() != null) {
            changedMetadata(commit.definition(), snapshot)
                    .ifPresent(metadata -> actions.add(SingleAction.createMetadataSingleAction(metadata.toRow())));
        }
        if (commit.number() > 0) {
            actions.add(SingleAction.createTxnSingleAction(
                    new SetTransaction(commit.writer(), commit.number(), Optional.of(now)).toRow()));
            actions.add(SingleAction.createTxnSingleAction(
                    new SetTransaction(rowCounterOf(commit.writer()), commit.ownRows(), Optional.of(now)).toRow()));
        }
        for (DataFile file : commit.removed()) {
            // Without its statistics, which hold values of rows that may be purged later.
            Row add = addRow(new DataFile(file.path(), file.partitionValues(), file.sizeBytes(), null), now, true);
            actions.add(SingleAction.createRemoveFileSingleAction(
                    new AddFile(add).toRemoveFileRow(commit.changesRows(), Optional.of(now))));
        }
        commit.added()
                .forEach(file ->
                        actions.add(SingleAction.createAddFileSingleAction(addRow(file, now, commit.changesRows()))));
        commit.restated()
                .forEach(file -> actions.add(SingleAction.createAddFileSingleAction(addRow(file, now, false))));
        return CloseableIterable.inMemoryIterable(Utils.toCloseableIterator(actions.iterator()));
    }

    private static Row addRow(DataFile file, long now, boolean changesRows) {
        StructType schema = AddFile.FULL_SCHEMA;
        Map<Integer, Object> values = new HashMap<>();
        values.put(schema.indexOf("path"), file.path());
        values.put(schema.indexOf("partitionValues"), VectorUtils.stringStringMapValue(file.partitionValues()));
        values.put(schema.indexOf("size"), file.sizeBytes());
        values.put(schema.indexOf("modificationTime"), now);
        values.put(schema.indexOf("dataChange"), changesRows);
        if (file.stats() != null) {
            values.put(schema.indexOf("stats"), file.stats());
        }
        return new GenericRow(schema, values);
    }

    /** Returns the table's new metadata, with its old id, or nothing when the table already is as defined. */
    private static Optional<Metadata> changedMetadata(TableDefinition definition, Snapshot snapshot) {
        Metadata stored = snapshot.getMetadata();
        DeltaSchema merged = new DeltaSchema(definition, stored.getSchema(), stored.getConfiguration());
        StructType schema = merged.columns();
        Optional<String> comment = Optional.ofNullable(definition.comment()).or(stored::getDescription);
        Map<String, String> properties = withTags(merged.properties(), definition.tags());
        if (schema.equals(stored.getSchema())
                && comment.equals(stored.getDescription())
                && properties.equals(stored.getConfiguration())
                && definition.partitionColumns().equals(snapshot.getPartitionColumnNames())) {
            return Optional.empty();
        }
        return Optional.of(new Metadata(
                stored.getId(),
                stored.getName(),
                comment,
                stored.getFormat(),
                schema.toJson(),
                schema,
                VectorUtils.buildArrayValue(definition.partitionColumns(), StringType.STRING),
                stored.getCreatedTime(),
                VectorUtils.stringStringMapValue(properties)));
    }

    private static Map<String, String> withTags(Map<String, String> stored, List<String> tags) {
        Map<String, String> tagged = new LinkedHashMap<>();
        for (String tag : tags) {
            String[] pair = tag.split("=", 2);
            // A tag must not switch on a Delta feature that our commits do not honour.
            String key = pair[0].strip().replaceFirst("(?i)^delta\\.", "tag.$0");
            tagged.put(key, pair.length == 2 ? pair[1].strip() : "true");
        }
        Map<String, String> properties = new LinkedHashMap<>(stored);
        stored.getOrDefault(TAG_KEYS, "").lines().forEach(properties::remove);
        properties.remove(TAG_KEYS);
        properties.putAll(tagged);
        if (!tagged.isEmpty()) {
            properties.put(TAG_KEYS, String.join("\n", tagged.keySet()));
        }
        return properties;
    }
}

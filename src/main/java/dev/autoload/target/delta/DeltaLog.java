package dev.autoload.target.delta;

import dev.autoload.io.FileInfo;
import dev.autoload.io.Location;
import dev.autoload.parquet.DeltaStats;
import dev.autoload.problem.ErrorCode;
import dev.autoload.target.TableDefinition;
import dev.autoload.type.DataType;
import io.delta.kernel.Operation;
import io.delta.kernel.Snapshot;
import io.delta.kernel.TableManager;
import io.delta.kernel.Transaction;
import io.delta.kernel.data.FilteredColumnarBatch;
import io.delta.kernel.data.Row;
import io.delta.kernel.defaults.engine.DefaultEngine;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.exceptions.KernelEngineException;
import io.delta.kernel.exceptions.KernelException;
import io.delta.kernel.expressions.Column;
import io.delta.kernel.internal.ScanImpl;
import io.delta.kernel.internal.SnapshotImpl;
import io.delta.kernel.internal.checkpoints.CheckpointMetaData;
import io.delta.kernel.internal.checkpoints.Checkpointer;
import io.delta.kernel.internal.fs.Path;
import io.delta.kernel.internal.replay.CreateCheckpointIterator;
import io.delta.kernel.internal.util.FileNames;
import io.delta.kernel.transaction.DataLayoutSpec;
import io.delta.kernel.types.StructType;
import io.delta.kernel.utils.CloseableIterable;
import io.delta.kernel.utils.CloseableIterator;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/** The log of one Delta table as it was when it was opened, through Delta Kernel. */
final class DeltaLog {
    static final String FOLDER = "_delta_log";

    private static final int COMMITS_PER_CHECKPOINT = 10;
    private static final String ENGINE_NAME = "Autoload";

    /**
     * One commit. With the number 0 it has no marker, and with no definition the table's stays.
     *
     * @param ownRows how many rows the table holds after it, if nobody but the writer has added or deleted any
     * @param restated files that are in the table already, and get new statistics
     */
    record Commit(
            String writer,
            long number,
            long ownRows,
            @Nullable TableDefinition definition,
            List<DataFile> removed,
            List<DataFile> added,
            List<DataFile> restated,
            boolean changesRows) {
        static Commit ofNoRows(String writer, @Nullable TableDefinition definition) {
            return new Commit(writer, 0, 0, definition, List.of(), List.of(), List.of(), false);
        }
    }

    private final Location table;
    private final Engine engine;
    private final @Nullable Snapshot snapshot;
    private DataType.@Nullable Struct schema;

    private DeltaLog(DeltaLog latest, Snapshot version) {
        this.table = latest.table;
        this.engine = latest.engine;
        this.snapshot = version;
    }

    private DeltaLog(Location table) throws IOException {
        this.table = table;
        this.engine = DefaultEngine.create(new KernelFiles(table, true));
        this.snapshot = new LogFolder(table).holdsTable()
                ? TableManager.loadSnapshot(KernelFiles.TABLE_PATH).build(engine)
                : null;
    }

    static DeltaLog open(Location table) throws IOException {
        DeltaLog log = calling(table, () -> new DeltaLog(table));
        log.refuseNewerProtocol();
        return log;
    }

    // Rewrites read the Parquet files directly, so a deletion vector or a mapped column would be misread.
    private void refuseNewerProtocol() {
        if (snapshot != null
                && (snapshot.getProtocol().getMinReaderVersion() > 1
                        || snapshot.getProtocol().getMinWriterVersion() > 2)) {
            throw ErrorCode.NOT_SUPPORTED.exception(
                    "Another tool has raised the Delta protocol of " + table + " past reader 1 and writer 2. Drop the"
                            + " feature there, or delete the table and run `autoload rebuild`.");
        }
    }

    boolean exists() {
        return snapshot != null;
    }

    long version() {
        return existing().getVersion();
    }

    DataType.Struct schema() {
        if (schema == null) {
            schema = KernelTypes.fromKernel(existing().getSchema());
        }
        return schema;
    }

    List<NotNullConstraint> notNull() {
        return snapshot == null ? List.of() : NotNullConstraint.of(snapshot.getSchema());
    }

    /** Returns for how many of the table's first columns other engines expect statistics. */
    int indexedColumnCount() {
        Map<String, String> properties = snapshot == null ? Map.of() : snapshot.getTableProperties();
        String stated = properties.getOrDefault("delta.dataSkippingNumIndexedCols", "0");
        return properties.containsKey("delta.dataSkippingStatsColumns") || !stated.matches("\\d{1,9}")
                ? Integer.MAX_VALUE
                : Math.max(DeltaStats.INDEXED_COLUMNS, Integer.parseInt(stated));
    }

    List<String> partitionColumns() {
        return existing().getPartitionColumnNames();
    }

    long lastNumber(String writer) throws IOException {
        return calling(
                table,
                () -> existing().getLatestTransactionVersion(engine, writer).orElse(0L));
    }

    /** Returns the {@link Commit#ownRows} of the writer's last commit, if it recorded them. */
    Optional<Long> ownRows(String writer) throws IOException {
        return snapshot == null
                ? Optional.empty()
                : calling(
                        table,
                        () -> existing().getLatestTransactionVersion(engine, CommitActions.rowCounterOf(writer)));
    }

    List<DataFile> files() throws IOException {
        return snapshot == null ? List.of() : filesOf(snapshot);
    }

    /** Returns the log as it was at an earlier version, for reading. */
    DeltaLog at(long version) throws IOException {
        return new DeltaLog(
                this,
                calling(
                        table,
                        () -> TableManager.loadSnapshot(KernelFiles.TABLE_PATH)
                                .atVersion(version)
                                .build(engine)));
    }

    private List<DataFile> filesOf(Snapshot version) throws IOException {
        List<DataFile> files = new ArrayList<>();
        return calling(table, () -> {
            ScanImpl scan = (ScanImpl) version.getScanBuilder().build();
            try (CloseableIterator<FilteredColumnarBatch> batches = scan.getScanFiles(engine, true)) {
                while (batches.hasNext()) {
                    try (CloseableIterator<Row> rows = batches.next().getRows()) {
                        rows.forEachRemaining(row -> files.add(CommitActions.fileOf(row)));
                    }
                }
            }
            return files;
        });
    }

    /** Fails, and never retries, when anything was committed since the log was opened. */
    void commit(Commit commit) throws IOException {
        long version = append(commit);
        if (version > 0 && (version % COMMITS_PER_CHECKPOINT == 0 || changesPartitions(commit.definition()))) {
            try {
                open(table).checkpoint();
            } catch (IOException | RuntimeException onlySlower) {
                // The rows are in. Without this checkpoint readers replay a few more commits, until the next one.
            }
        }
    }

    /** delta-rs reads earlier commits' partition values by today's columns, and fails, unless a checkpoint spares it those. */
    private boolean changesPartitions(@Nullable TableDefinition definition) {
        return definition != null
                && !partitionColumns().stream()
                        .map(schema()::field)
                        .toList()
                        .equals(definition.partitionColumns().stream()
                                .map(definition.schema()::field)
                                .toList());
    }

    private long append(Commit commit) throws IOException {
        return calling(table, () -> {
            try (CloseableIterable<Row> actions = CommitActions.of(commit, snapshot)) {
                return begin(commit).commit(engine, actions).getVersion();
            }
        });
    }

    /**
     * Adds a version that changes nothing, with a checkpoint that names no removed file, and returns the log as it is
     * then. Its {@link #olderEntries} are then all that tell of the table's past.
     */
    DeltaLog restart() throws IOException {
        append(Commit.ofNoRows("", null));
        SnapshotImpl latest = (SnapshotImpl) open(table).existing();
        Path checkpoint = FileNames.checkpointFileSingular(latest.getLogPath(), latest.getVersion());
        return calling(table, () -> {
            // Kernel's own checkpoints keep a week's removals, each with its partition values.
            try (CreateCheckpointIterator actions =
                    new CreateCheckpointIterator(engine, latest.getLogSegment(), Long.MAX_VALUE)) {
                engine.getParquetHandler().writeParquetFileAtomically(checkpoint.toString(), actions);
                CheckpointMetaData written =
                        new CheckpointMetaData(latest.getVersion(), actions.getNumberOfAddActions(), Optional.empty());
                new Checkpointer(latest.getLogPath()).writeLastCheckpointFile(engine, written);
            }
            return open(table);
        });
    }

    private Transaction begin(Commit commit) {
        if (snapshot != null) {
            return snapshot.buildUpdateTableTransaction(ENGINE_NAME, Operation.WRITE)
                    .withMaxRetries(0)
                    .build(engine);
        }
        TableDefinition definition = Objects.requireNonNull(commit.definition());
        List<Column> partitions =
                definition.partitionColumns().stream().map(Column::new).toList();
        DeltaSchema schema = new DeltaSchema(definition, new StructType(), Map.of());
        return TableManager.buildCreateTableTransaction(KernelFiles.TABLE_PATH, schema.columns(), ENGINE_NAME)
                .withTableProperties(schema.properties())
                .withDataLayoutSpec(
                        partitions.isEmpty() ? DataLayoutSpec.noDataLayout() : DataLayoutSpec.partitioned(partitions))
                .withMaxRetries(0)
                .build(engine);
    }

    void checkpoint() throws IOException {
        Location checkpoint = new LogFolder(table).checkpoint(version());
        if (!checkpoint.exists()) {
            calling(table, () -> {
                // Kernel goes on to delete the log entries that it finds older than 30 days, which nobody asked for.
                existing().writeCheckpoint(DefaultEngine.create(new KernelFiles(table, false)));
                return checkpoint;
            });
        }
    }

    /** Returns the log's files that are about versions before this one. */
    List<FileInfo> olderEntries() throws IOException {
        return new LogFolder(table).entriesBefore(version());
    }

    private Snapshot existing() {
        return Objects.requireNonNull(snapshot, "the table does not exist");
    }

    private static <T> T calling(Location table, IOSupplier<T> call) throws IOException {
        try {
            return call.get();
        } catch (KernelException | KernelEngineException | UncheckedIOException failure) {
            Throwable cause = failure;
            while (cause.getCause() != null && !(cause instanceof IOException)) {
                cause = cause.getCause();
            }
            throw Optional.of(cause)
                    .filter(IOException.class::isInstance)
                    .map(IOException.class::cast)
                    .orElseGet(() -> new IOException(table + ": " + failure.getMessage(), failure));
        }
    }
}

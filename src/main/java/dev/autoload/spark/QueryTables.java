package dev.autoload.spark;

import dev.autoload.io.Location;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.spark.dataset.SparkTypes;
import dev.autoload.spec.TableId;
import dev.autoload.target.Filter;
import dev.autoload.target.LocalTables;
import dev.autoload.target.Projection;
import dev.autoload.target.StoredFiles;
import dev.autoload.target.Target;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOSupplier;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.execution.datasources.json.JsonFileFormat;
import org.apache.spark.sql.execution.datasources.v2.json.JsonTable;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.jdk.javaapi.CollectionConverters;

/** The tables that one query reads without delta-spark. Each is opened once, so the query sees it as of one moment. */
final class QueryTables implements AutoCloseable {
    private static final CaseInsensitiveStringMap OPTIONS =
            new CaseInsensitiveStringMap(Map.of("__globPaths__", "false", "mode", "FAILFAST"));

    /** With more files than this, skipping some by their statistics repays the start of delta-spark. */
    private static final int MOST_PLAIN_FILES = 1000;

    private final List<ComputedTable> computed;
    private final @Nullable Target local;
    private final Map<TableId, Optional<Table>> loaded = new HashMap<>();
    private final List<Location> spools = new ArrayList<>();

    /** Without the local target, all stored tables are left to delta-spark. */
    QueryTables(List<ComputedTable> computed, @Nullable Target local) {
        this.computed = computed;
        this.local = local;
    }

    static QueryTables none() {
        return new QueryTables(List.of(), null);
    }

    /** Returns the stored tables' names, and then those of the computed ones. */
    List<TableId> namesAmong(List<TableId> stored) {
        return Stream.concat(stored.stream(), computed.stream().map(ComputedTable::id))
                .toList();
    }

    Optional<Table> load(SparkEngine engine, TableId name) throws IOException {
        for (ComputedTable table : computed) {
            if (table.id().toString().equalsIgnoreCase(name.toString())) {
                return once(table.id(), () -> Optional.of(spooled(engine, table)));
            }
        }
        Target target = local;
        if (target == null) {
            return Optional.empty();
        }
        Optional<TableId> stored = new LocalTables(engine.application()).find(name);
        return stored.isEmpty() ? Optional.empty() : once(stored.get(), () -> plain(engine, target, stored.get()));
    }

    private Optional<Table> once(TableId id, IOSupplier<Optional<Table>> load) throws IOException {
        Optional<Table> table = loaded.containsKey(id) ? loaded.get(id) : load.get();
        loaded.put(id, table);
        return table;
    }

    private Table spooled(SparkEngine engine, ComputedTable table) throws IOException {
        Location folder = engine.temporaryFolder("query");
        spools.add(folder);
        Location file = folder.resolve("rows.jsonl");
        try (OutputStream out = new BufferedOutputStream(file.create())) {
            table.rows().writeTo(out);
        }
        return new JsonTable(
                table.id().toString(),
                engine.session(),
                OPTIONS,
                CollectionConverters.asScala(List.of(LocalDisk.pathOf(file))).toList(),
                Option.apply(SparkTypes.of(table.schema())),
                JsonFileFormat.class);
    }

    // delta-spark runs several jobs to list a table's files, which takes longer than most queries do.
    private static Optional<Table> plain(SparkEngine engine, Target local, TableId id) throws IOException {
        StoredFiles files;
        try {
            files = local.scan(id, Projection.ALL, Filter.ALL);
        } catch (AutoloadException failure) {
            if (failure.code() == ErrorCode.NOT_SUPPORTED) {
                return Optional.empty();
            }
            throw failure;
        }
        boolean needsPartitionValues =
                !files.files().isEmpty() && !files.partitionColumns().isEmpty();
        if (needsPartitionValues || files.files().size() > MOST_PLAIN_FILES) {
            return Optional.empty();
        }
        return Optional.of(new ExactFiles(engine.session(), files.schema(), files.locations()).table(id.toString()));
    }

    @Override
    public void close() throws IOException {
        for (Location folder : spools) {
            folder.deleteTree();
        }
    }
}

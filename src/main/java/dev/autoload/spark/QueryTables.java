package dev.autoload.spark;

import dev.autoload.io.Location;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.spec.TableId;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.execution.datasources.json.JsonFileFormat;
import org.apache.spark.sql.execution.datasources.parquet.ParquetFileFormat;
import org.apache.spark.sql.execution.datasources.v2.json.JsonTable;
import org.apache.spark.sql.execution.datasources.v2.parquet.ParquetTable;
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
    private final Queries.@Nullable Opener opener;
    private final Map<TableId, Optional<Table>> loaded = new HashMap<>();
    private final List<Location> spools = new ArrayList<>();

    /** Without an opener all stored tables are left to delta-spark. */
    QueryTables(List<ComputedTable> computed, Queries.@Nullable Opener opener) {
        this.computed = computed;
        this.opener = opener;
    }

    static QueryTables none() {
        return new QueryTables(List.of(), null);
    }

    /** The stored tables' names, and then the computed ones'. */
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
        Queries.Opener sink = opener;
        if (sink == null) {
            return Optional.empty();
        }
        Optional<TableId> stored = new LocalTables(engine).find(name);
        return stored.isEmpty() ? Optional.empty() : once(stored.get(), () -> plain(engine, sink, stored.get()));
    }

    private Optional<Table> once(TableId id, SparkFailures.Job<Optional<Table>> load) throws IOException {
        Optional<Table> table = loaded.containsKey(id) ? loaded.get(id) : load.run();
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
    private static Optional<Table> plain(SparkEngine engine, Queries.Opener opener, TableId id) throws IOException {
        Rows rows;
        try {
            rows = opener.read(id);
        } catch (AutoloadException failure) {
            if (failure.code() == ErrorCode.NOT_SUPPORTED) {
                return Optional.empty();
            }
            throw failure;
        }
        boolean isFilesAlone =
                rows.data().queryExecution().analyzed().collectLeaves().size() == 1;
        String[] files = rows.data().inputFiles();
        if (!isFilesAlone || files.length > MOST_PLAIN_FILES) {
            return Optional.empty();
        }
        List<String> paths = Arrays.stream(files)
                .map(file -> new Path(URI.create(file)).toString())
                .toList();
        return Optional.of(new ParquetTable(
                id.toString(),
                engine.session(),
                OPTIONS,
                CollectionConverters.asScala(paths).toList(),
                Option.apply(rows.data().schema()),
                ParquetFileFormat.class));
    }

    @Override
    public void close() throws IOException {
        for (Location folder : spools) {
            folder.deleteTree();
        }
    }
}

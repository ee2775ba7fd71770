package dev.autoload.target.delta;

import dev.autoload.io.Drafts;
import dev.autoload.io.FileInfo;
import dev.autoload.io.Location;
import dev.autoload.spark.Rows;
import dev.autoload.spark.SparkEngine;
import dev.autoload.spark.Statements;
import dev.autoload.spec.Attribute;
import dev.autoload.spec.TableId;
import dev.autoload.target.OtherWrites;
import dev.autoload.target.Reclaimed;
import dev.autoload.target.StoredTable;
import dev.autoload.target.TableChange;
import dev.autoload.target.TableDefinition;
import dev.autoload.target.Target;
import dev.autoload.type.ValueLimit;
import java.io.IOException;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Delta tables at {@code datasets/<domain>.db/<table>}. Only the holder of the data directory's lock may write them. */
public final class DeltaTarget implements Target {
    private final SparkEngine engine;
    /** Holds each table's constraints as of when it was last described. A write changes none of them. */
    private final Map<TableId, List<NotNull>> constraints = new ConcurrentHashMap<>();

    public DeltaTarget(SparkEngine engine) {
        this.engine = engine;
    }

    private Location folderOf(TableId table) {
        return engine.localTable(table);
    }

    private DeltaTable open(TableId table) throws IOException {
        return DeltaTable.open(engine, folderOf(table));
    }

    @Override
    public boolean mayExist(TableId table) throws IOException {
        // Unlike exists, stat throws for a folder that cannot be entered, whose table is not deleted.
        Location log = folderOf(table).resolve(DeltaLog.FOLDER);
        return log.exists() || log.stat().isPresent();
    }

    @Override
    public Optional<StoredTable> describe(TableId table, String writer) throws IOException {
        DeltaLog log = open(table).log();
        constraints.put(table, log.notNull());
        return log.exists()
                ? Optional.of(new StoredTable(log.schema(), log.partitionColumns(), log.lastNumber(writer)))
                : Optional.empty();
    }

    @Override
    public Map<String, ValueLimit> limits(TableId table, TableDefinition definition) {
        Map<String, ValueLimit> limits = new HashMap<>();
        for (NotNull constraint : constraints.getOrDefault(table, List.of())) {
            definition.attributes().stream()
                    .map(Attribute::finalName)
                    .filter(constraint.name()::equalsIgnoreCase)
                    .forEach(name -> limits.put(name, constraint));
        }
        return limits;
    }

    @Override
    public long rowCount(TableId table) throws IOException {
        DeltaTable opened = open(table);
        return opened.rowCount(opened.log().files());
    }

    @Override
    public OtherWrites otherWrites(TableId table, String writer) throws IOException {
        return new OtherWriters(open(table)).besides(writer);
    }

    @Override
    public long commit(TableChange write) throws IOException {
        TableDefinition definition = write.definition();
        // Kernel's create takes no comment, and presql needs a table to run on.
        boolean needsEmptyTable = definition.comment() != null
                || !definition.tags().isEmpty()
                || !write.presql().isEmpty();
        if (needsEmptyTable) {
            DeltaLog log = open(write.table()).log();
            if (!log.exists()) {
                log.commit(DeltaLog.Commit.ofNoRows(write.writer(), definition));
            }
        }
        execute(write.presql());
        return new DeltaWrite(open(write.table()), write).commit();
    }

    @Override
    public void discard(TableId table, long number) throws IOException {
        for (FileInfo file : open(table).unreferenced()) {
            if (file.name().startsWith(DeltaTable.prefixOf(number))) {
                file.location().delete();
            }
        }
    }

    @Override
    public void execute(List<String> statements) throws IOException {
        for (String statement : statements) {
            Statements.execute(engine, statement);
        }
    }

    @Override
    public Rows read(TableId table) throws IOException {
        DeltaTable opened = open(table);
        return opened.read(opened.log().files());
    }

    @Override
    public List<String> eraseHistory(TableId table) throws IOException {
        DeltaTable opened = open(table);
        if (opened.log().exists()) {
            tidy(table);
            HistoryErasure.run(opened);
        }
        return List.of();
    }

    @Override
    public void tidy(TableId table) throws IOException {
        Drafts.deleteIn(folderOf(table));
        Drafts.deleteIn(folderOf(table).resolve(DeltaLog.FOLDER));
        new Compaction(open(table)).discard();
    }

    @Override
    public Reclaimed compact(TableId table, Location workFolder, boolean isDryRun) throws IOException {
        return new Compaction(open(table)).mergeSmallFiles(workFolder, isDryRun);
    }

    @Override
    public Reclaimed dropHistory(TableId table, Instant before, boolean isDryRun) throws IOException {
        return new Vacuum(open(table)).run(before, isDryRun);
    }

    @Override
    public long expireRows(TableId table, String column, Instant before, Location workFolder, boolean isDryRun)
            throws IOException {
        return new Compaction(open(table)).expire(column, before, workFolder, isDryRun);
    }

    @Override
    public void close() {}
}

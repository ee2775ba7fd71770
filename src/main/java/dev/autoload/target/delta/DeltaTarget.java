package dev.autoload.target.delta;

import dev.autoload.io.Drafts;
import dev.autoload.io.Location;
import dev.autoload.problem.AutoloadException;
import dev.autoload.spec.Attribute;
import dev.autoload.spec.TableId;
import dev.autoload.target.CommitOutcome;
import dev.autoload.target.FileUpkeep;
import dev.autoload.target.Filter;
import dev.autoload.target.HistoryEraser;
import dev.autoload.target.LocalTables;
import dev.autoload.target.OtherWrites;
import dev.autoload.target.Projection;
import dev.autoload.target.RowEngine;
import dev.autoload.target.RowExpiry;
import dev.autoload.target.StatementRunner;
import dev.autoload.target.StoredFiles;
import dev.autoload.target.StoredTable;
import dev.autoload.target.TableChange;
import dev.autoload.target.TableDefinition;
import dev.autoload.target.Target;
import dev.autoload.target.UpkeepPlan;
import dev.autoload.target.ValueLimits;
import dev.autoload.type.ValueLimit;
import java.io.IOException;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Keeps Delta tables under {@code datasets}. Only the holder of the data directory's lock may write them. */
final class DeltaTarget implements Target, ValueLimits, StatementRunner, FileUpkeep, RowExpiry, HistoryEraser {
    private final LocalTables tables;
    private final RowEngine engine;

    /** Holds each table's constraints as of when it was last described. A commit changes none of them. */
    private final Map<TableId, List<NotNullConstraint>> constraints = new ConcurrentHashMap<>();

    DeltaTarget(LocalTables tables, RowEngine engine) {
        this.tables = tables;
        this.engine = engine;
    }

    private DeltaTable open(TableId table) throws IOException {
        return DeltaTable.open(engine, tables.folderOf(table));
    }

    @Override
    public boolean mayExist(TableId table) throws IOException {
        // Unlike exists, stat throws for a folder that cannot be entered, whose table is not deleted.
        Location log = tables.folderOf(table).resolve(DeltaLog.FOLDER);
        return log.exists() || log.stat().isPresent();
    }

    @Override
    public Optional<StoredTable> describe(TableId table, String writer) throws IOException {
        DeltaLog log = open(table).log();
        constraints.put(table, log.notNull());
        return log.exists() ? Optional.of(new StoredTable(log.schema(), log.lastNumber(writer))) : Optional.empty();
    }

    @Override
    public StoredFiles scan(TableId table, Projection columns, Filter rows) throws IOException {
        DeltaTable opened = open(table);
        return opened.stored(opened.filesFor(rows)).select(columns);
    }

    @Override
    public Map<String, ValueLimit> limits(TableId table, TableDefinition definition) {
        Map<String, ValueLimit> limits = new HashMap<>();
        for (NotNullConstraint constraint : constraints.getOrDefault(table, List.of())) {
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
    public CommitOutcome commit(TableChange change) {
        try {
            createIfNeededFirst(change);
            execute(change.presql());
            new ChildTables(engine, tables, change.table()).commit(change.children());
            return new DeltaWrite(open(change.table()), change).commit();
        } catch (AutoloadException refusal) {
            return new CommitOutcome.Refused(refusal);
        } catch (IOException | RuntimeException failure) {
            return new CommitOutcome.Unknown(failure);
        }
    }

    // Kernel creates a table without its comment and tags, and presql needs a table to run on.
    private void createIfNeededFirst(TableChange change) throws IOException {
        TableDefinition definition = change.definition();
        if (definition.comment() != null
                || !definition.tags().isEmpty()
                || !change.presql().isEmpty()) {
            DeltaLog log = open(change.table()).log();
            if (!log.exists()) {
                log.commit(DeltaLog.Commit.ofNoRows(change.writer(), definition));
            }
        }
    }

    @Override
    public List<TableId> childrenOf(TableId table, String writer, List<TableId> besides) throws IOException {
        return new ChildTables(engine, tables, table).writtenBy(writer, besides);
    }

    @Override
    public boolean dropChild(TableId child) throws IOException {
        // Without its history the table is a few files, so that a crash hardly leaves half of one.
        eraseHistory(child);
        tables.folderOf(child).deleteTree();
        return true;
    }

    @Override
    public void discard(TableId table, String writer, long number) throws IOException {
        new ChildTables(engine, tables, table).undo(writer, number);
        open(table).discard(number);
    }

    @Override
    public void execute(List<String> statements) throws IOException {
        for (String statement : statements) {
            engine.execute(statement);
        }
    }

    @Override
    public boolean commitsPostsql() {
        return false;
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
        Drafts.deleteIn(tables.folderOf(table));
        Drafts.deleteIn(tables.folderOf(table).resolve(DeltaLog.FOLDER));
        new FileRewrites(open(table)).discard();
    }

    @Override
    public UpkeepPlan planCompaction(TableId table, Location workFolder) throws IOException {
        return new FileRewrites(open(table)).planMerge(workFolder);
    }

    @Override
    public UpkeepPlan planVacuum(TableId table, Instant before) throws IOException {
        return new Vacuum(open(table)).plan(before);
    }

    @Override
    public UpkeepPlan planExpiry(TableId table, String column, Instant before, Location workFolder) throws IOException {
        return new FileRewrites(open(table)).planRemoval(new Filter.Before(column, before), workFolder);
    }

    @Override
    public void close() {}
}

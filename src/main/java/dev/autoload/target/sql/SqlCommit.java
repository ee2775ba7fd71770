package dev.autoload.target.sql;

import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.spec.TableId;
import dev.autoload.target.RowEngine;
import dev.autoload.target.TableChange;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * One commit to one or more tables of a database. Where DDL is transactional, one transaction holds the changes of
 * schema, the presql, the rows, the markers and the postsql. Elsewhere all DDL comes first, and one transaction then holds
 * the presql, the rows and the markers. If that one fails, the next commit takes back what the DDL did.
 */
final class SqlCommit {
    @FunctionalInterface
    private interface Step {
        void take(TableCommit table) throws SQLException, IOException;
    }

    private final SqlDatabase database;
    private final SqlSession session;
    private final SqlDialect dialect;
    private final RowEngine engine;
    private final Runnable beforeLastStep;

    /** The changes of all tables, child tables included. */
    private final Map<TableId, TableChange> changes = new LinkedHashMap<>();

    private final Map<TableId, TableId> parentsOfChildTables = new HashMap<>();
    private final Set<TableId> foldedNames = new HashSet<>();

    /** Each table comes after those that it refers to. */
    private final List<TableCommit> tables = new ArrayList<>();

    /** Takes an action to run just before the statement after which the changes may be in the tables. */
    SqlCommit(
            SqlDatabase database,
            SqlSession session,
            RowEngine engine,
            List<TableChange> together,
            Runnable beforeLastStep) {
        this.database = database;
        this.session = session;
        this.dialect = session.dialect();
        this.engine = engine;
        this.beforeLastStep = beforeLastStep;
        for (TableChange change : together) {
            add(change);
            for (TableChange child : change.children()) {
                add(child);
                parentsOfChildTables.put(child.table(), change.table());
            }
        }
    }

    private void add(TableChange change) {
        if (!foldedNames.add(dialect.folded(dialect.stored(change.table())))) {
            throw ErrorCode.SPEC_INVALID.exception(
                    "Two tables that load together are both stored as " + change.table() + ". Rename one of them.");
        }
        changes.put(change.table(), change);
    }

    /** Returns by how many rows each table grew. */
    Map<TableId, Long> run() throws SQLException, IOException {
        lock();
        plan();
        inOrder(TableCommit::changeSchema);
        if (dialect instanceof AutoCommitDdlDialect swapping) {
            commitAfterDdl(swapping);
        } else {
            commitWithDdl();
        }
        return tables.stream().collect(Collectors.toMap(table -> table.change().table(), TableCommit::growth));
    }

    /** Every commit takes its locks in the order of the names, so no two can wait for each other. */
    private void lock() throws SQLException {
        List<TableId> ids =
                changes.keySet().stream().map(dialect::stored).sorted().toList();
        Set<String> schemas = new HashSet<>();
        for (TableId id : ids) {
            if (schemas.add(id.domain())) {
                new CommitMarkers(session, id).createIfMissing();
            }
        }
        for (TableId id : ids) {
            dialect.lock(session, id);
        }
    }

    private void plan() throws SQLException, IOException {
        List<TableId> order =
                TableReferences.among(session, List.copyOf(changes.keySet())).parentsFirst();
        WorkTables work = new WorkTables(session, dialect.stored(order.get(0)));
        for (TableId id : order) {
            TableChange change = Objects.requireNonNull(changes.get(id));
            TableId parent = parentsOfChildTables.get(id);
            naming(id, same -> tables.add(new TableCommit(work, engine, change, parent, foldedNames)));
        }
    }

    /** The presql may set a role, which then has to own the work tables. */
    private void commitWithDdl() throws SQLException, IOException {
        runPresql();
        inOrder(TableCommit::createWorkTables);
        writeRows();
        inOrder(TableCommit::renewKey);
        inOrder(table -> database.execute(session, table.change().postsql()));
        beforeLastStep.run();
        session.commit();
    }

    /** If one table needs a copy, all get one, since only their swap can then make the changes show at once. */
    private void commitAfterDdl(AutoCommitDdlDialect swapping) throws SQLException, IOException {
        List<TableCopy> copies = new ArrayList<>();
        if (tables.stream().anyMatch(TableCommit::reshapes)) {
            inOrder(table -> copies.add(table.createCopy(swapping)));
        }
        inOrder(TableCommit::createWorkTables);
        runPresql();
        writeRows();
        if (copies.isEmpty()) {
            beforeLastStep.run();
            session.commit();
        } else {
            session.commit();
            beforeLastStep.run();
            TableCopy.swapIn(session, swapping, copies);
        }
    }

    private void runPresql() throws SQLException, IOException {
        inOrder(TableCommit::removeStaleMarkers);
        inOrder(table -> database.execute(session, table.change().presql()));
    }

    private void writeRows() throws SQLException, IOException {
        inOrder(TableCommit::writeRows);
        for (int i = tables.size() - 1; i >= 0; i--) {
            TableCommit table = tables.get(i);
            naming(table.change().table(), same -> table.finishRows());
        }
        inOrder(TableCommit::saveMarkers);
    }

    private void inOrder(Step step) throws SQLException, IOException {
        for (TableCommit table : tables) {
            naming(table.change().table(), same -> step.take(table));
        }
    }

    /** Runs the action. If the commit has several tables, a refusal says which of them it is about. */
    private void naming(TableId table, SqlDatabase.Action action) throws SQLException, IOException {
        try {
            action.in(session);
        } catch (SQLException failure) {
            throw named(table, database.refusalFor(failure));
        } catch (AutoloadException refusal) {
            throw named(table, refusal);
        }
    }

    private AutoloadException named(TableId table, AutoloadException refusal) {
        return changes.size() == 1
                ? refusal
                : refusal.code()
                        .exception("In " + table + ": " + refusal.problem().message(), refusal);
    }
}

package dev.autoload.source.log;

import dev.autoload.format.Event;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.Problem;
import dev.autoload.source.Extraction;
import dev.autoload.source.jdbc.SourceDatabase;
import dev.autoload.source.jdbc.TablePlan;
import dev.autoload.spec.source.SourceKeys;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Takes one extract's snapshots. Each is committed by itself, so that a kill or a failure costs one table. */
final class LogSnapshots {
    private final Extraction extraction;
    private final SourceDatabase database;
    private final DatabaseLog log;
    private final EventDeliveries deliveries;
    private final Set<TablePlan> failed = new HashSet<>();

    LogSnapshots(Extraction extraction, SourceDatabase database, DatabaseLog log, EventDeliveries deliveries) {
        this.extraction = extraction;
        this.database = database;
        this.log = log;
        this.deliveries = deliveries;
    }

    /** Gives the state with those of the tables that got theirs. The others are reported, and not tried again. */
    LogState take(List<TablePlan> tables, LogState start) throws IOException {
        Deque<TablePlan> due = new ArrayDeque<>(tables.stream()
                .filter(table -> !failed.contains(table))
                .sorted(Comparator.comparing(table -> -table.rules().get(SourceKeys.PRIORITY)))
                .toList());
        Map<String, TableState> followed = new LinkedHashMap<>(start.tables());
        while (!due.isEmpty()) {
            // They share a transaction until one fails, since the binlog is read in one go only between snapshots.
            List<TablePlan> atStake = List.copyOf(due);
            try (Connection connection = database.connect()) {
                String snapshot = log.beginSnapshot(connection, atStake);
                long time = System.currentTimeMillis();
                while (!due.isEmpty()) {
                    TablePlan table = due.element();
                    atStake = List.of(table);
                    TableState state = log.describeAsPlanned(connection, table).withSnapshot(snapshot);
                    copy(connection, table, time);
                    followed.put(table.name(), state);
                    deliveries.commit(start.withTables(followed));
                    due.remove();
                }
            } catch (SQLException failure) {
                giveUp(atStake, database.explain("Its snapshot", failure), due);
            } catch (AutoloadException failure) {
                extraction.checkNotStopped();
                giveUp(atStake, failure.problem(), due);
            }
        }
        return start.withTables(followed);
    }

    private void giveUp(List<TablePlan> tables, Problem problem, Deque<TablePlan> due) throws IOException {
        deliveries.discard();
        for (TablePlan table : tables) {
            extraction.fail(table.target(), problem);
            failed.add(table);
            due.remove(table);
        }
    }

    private void copy(Connection connection, TablePlan table, long time) throws IOException, SQLException {
        deliveries.beginSnapshot(table, time);
        database.readAll(
                connection,
                table,
                extraction::checkNotStopped,
                row -> deliveries.write(table, new RowChange(Event.Operation.READ, null, row, time, null, false)));
    }
}

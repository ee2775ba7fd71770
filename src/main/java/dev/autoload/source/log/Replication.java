package dev.autoload.source.log;

import dev.autoload.problem.ErrorCode;
import dev.autoload.source.Extraction;
import dev.autoload.source.jdbc.SourceDatabase;
import dev.autoload.source.jdbc.TablePlan;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Extracts the tables that passed the checks: decides which need a snapshot, takes those, and reads the log. */
final class Replication {
    private static final int MOST_ROUNDS = 3;

    private final Extraction extraction;
    private final SourceDatabase database;
    private final DatabaseLog log;
    private final EventDeliveries deliveries;
    private final List<TablePlan> tables;
    private final LogSnapshots snapshots;

    Replication(
            Extraction extraction,
            SourceDatabase database,
            DatabaseLog log,
            EventDeliveries deliveries,
            List<TablePlan> tables) {
        this.extraction = extraction;
        this.database = database;
        this.log = log;
        this.deliveries = deliveries;
        this.tables = tables;
        this.snapshots = new LogSnapshots(extraction, database, log, deliveries);
    }

    void resume() throws IOException, SQLException {
        Optional<LogState> stored = deliveries.storedState();
        Map<String, TableState> known = new LinkedHashMap<>();
        for (TablePlan table : tables) {
            if (!(extraction.request().isFullRefresh() && table.isWantedBy(extraction))) {
                stored.map(state -> state.tables().get(table.name()))
                        .ifPresent(state -> known.put(table.name(), state));
            }
        }
        String advice = ", so changes may be missing. Nothing was read. Run `" + extraction.command()
                + " --full-refresh` for a new snapshot.";
        Position position = known.isEmpty() ? null : log.resume(stored.orElseThrow(), advice);
        log.publish(tables);
        Map<String, TableState> followed = stillGood(known);
        if (position != null && !followed.isEmpty()) {
            catchUp(new LogState(position, stored.orElseThrow().gtids(), followed), true);
        } else if (!tables.isEmpty() || stored.isPresent()) {
            // Also with every table held back, or the slot would keep a log that nobody needs.
            deliveries.commit(null);
            catchUp(stateAt(log.restart(), Map.of()), true);
        }
    }

    /** Takes no snapshot. Null is the log's present end. */
    void startAt(@Nullable Position given) throws IOException, SQLException {
        if (tables.isEmpty()) {
            return;
        }
        Position position = given == null
                ? null
                : log.resume(
                        stateAt(given, Map.of()),
                        ". Nothing was read. Give another --start-position, or leave it out.");
        log.publish(tables);
        Map<String, TableState> followed = new LinkedHashMap<>();
        try (Connection connection = database.connect()) {
            for (TablePlan table : tables) {
                followed.put(table.name(), log.describeAsPlanned(connection, table));
            }
        }
        if (position == null) {
            deliveries.commit(null);
            position = log.restart();
        }
        LogState state = stateAt(position, followed);
        deliveries.commit(state);
        catchUp(state, false);
    }

    private LogState stateAt(Position position, Map<String, TableState> followed) throws SQLException {
        return new LogState(position, log.gtidsAt(position), followed);
    }

    private Map<String, TableState> stillGood(Map<String, TableState> known) throws SQLException {
        Map<String, TableState> good = new LinkedHashMap<>();
        try (Connection connection = database.connect()) {
            for (TablePlan table : tables) {
                TableState old = known.get(table.name());
                if (old == null) {
                    continue;
                }
                TableState now = log.describeAsPlanned(connection, table);
                Optional<String> reason = now.whyOutdatedSince(old);
                reason = reason.isPresent() ? reason : log.whyOutdated(connection, table, old, now);
                if (reason.isPresent()) {
                    tellOfSnapshot(table, reason.get());
                } else {
                    good.put(table.name(), now.following(old));
                }
            }
        }
        return good;
    }

    private void tellOfSnapshot(TablePlan table, @Nullable String why) {
        extraction.note(table.target(), "It gets a new snapshot, since " + why + ".");
    }

    private void catchUp(LogState start, boolean takesSnapshots) throws IOException, SQLException {
        LogState state = start;
        for (int round = 1; ; round++) {
            state = snapshots.take(dueIn(state), state);
            LogFollower follower = new LogFollower(extraction, log, deliveries, tables, state);
            try {
                follower.catchUp();
                if (takesSnapshots) {
                    renewStale(follower.committed());
                }
                return;
            } catch (SnapshotNeededException outdated) {
                deliveries.discard();
                Map<String, TableState> others =
                        new LinkedHashMap<>(follower.committed().tables());
                others.remove(outdated.table());
                state = follower.committed().withTables(others);
                deliveries.commit(state);
                TablePlan table = tables.stream()
                        .filter(plan -> plan.name().equals(outdated.table()))
                        .findFirst()
                        .orElseThrow();
                if (!takesSnapshots || round == tables.size() + MOST_ROUNDS) {
                    throw ErrorCode.SOURCE_FAILED.exception(table.table() + " needs a snapshot, since "
                            + outdated.getMessage() + ". The next extract takes it.");
                }
                tellOfSnapshot(table, outdated.getMessage());
            }
        }
    }

    /** Takes a new snapshot of each stale table. It reads no more log, which a busy writer would make stale again. */
    private void renewStale(LogState state) throws IOException {
        Map<String, TableState> good = new LinkedHashMap<>(state.tables());
        for (TablePlan table : tables) {
            Optional<String> reason =
                    Optional.ofNullable(good.get(table.name())).flatMap(TableState::whyStale);
            if (reason.isPresent() && table.isWantedBy(extraction)) {
                tellOfSnapshot(table, reason.get());
                good.remove(table.name());
            }
        }
        LogState rest = state.withTables(good);
        snapshots.take(dueIn(rest), rest);
    }

    private List<TablePlan> dueIn(LogState state) {
        return tables.stream()
                .filter(table -> !state.tables().containsKey(table.name()) && table.isWantedBy(extraction))
                .toList();
    }
}

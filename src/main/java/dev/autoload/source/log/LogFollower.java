package dev.autoload.source.log;

import dev.autoload.problem.ErrorCode;
import dev.autoload.source.Extraction;
import dev.autoload.source.jdbc.TablePlan;
import dev.autoload.spec.source.LogKeys;
import java.io.IOException;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.source.SourceRecord;

/** Reads the log up to where it ends now. It commits only between transactions, so no event is ever landed twice. */
final class LogFollower {
    private final Extraction extraction;
    private final DatabaseLog log;
    private final EventDeliveries deliveries;
    private final List<TablePlan> tables;
    private final int eventsPerCommit;
    private LogState committed;

    LogFollower(
            Extraction extraction,
            DatabaseLog log,
            EventDeliveries deliveries,
            List<TablePlan> tables,
            LogState state) {
        this.extraction = extraction;
        this.log = log;
        this.deliveries = deliveries;
        this.tables = tables;
        this.eventsPerCommit = extraction.setting(LogKeys.EVENTS_PER_COMMIT);
        this.committed = state;
    }

    LogState committed() {
        return committed;
    }

    void catchUp() throws IOException, SQLException, SnapshotNeededException {
        Position end = log.end();
        while (committed.position().isBefore(end)) {
            // A table joins where its snapshot was taken, since its older rows may have had other columns.
            Position goal = end;
            Map<String, TableState> joined = new LinkedHashMap<>();
            for (Map.Entry<String, TableState> table : committed.tables().entrySet()) {
                Position start = log.startOf(table.getValue()).orElse(committed.position());
                if (!committed.position().isBefore(start)) {
                    joined.put(table.getKey(), table.getValue());
                } else if (start.isBefore(goal)) {
                    goal = start;
                }
            }
            if (joined.isEmpty()) {
                commit(goal, joined);
            } else {
                read(joined, goal);
            }
        }
        Map<String, TableState> passed = new LinkedHashMap<>(committed.tables());
        passed.replaceAll((name, table) -> table.withSnapshot(""));
        committed = committed.withTables(passed);
        deliveries.commit(committed);
        log.confirm(committed.position());
    }

    private void read(Map<String, TableState> joined, Position goal)
            throws IOException, SQLException, SnapshotNeededException {
        List<TablePlan> plans = tables.stream()
                .filter(table -> joined.containsKey(table.name()))
                .toList();
        try (DatabaseLog.Reading reading = log.read(committed.position(), plans, joined)) {
            Position reached;
            try (DebeziumRun engine = new DebeziumRun(reading.settings())) {
                RecordTranslator records =
                        new RecordTranslator(reading, plans, joined, deliveries, extraction.command());
                reached = readUntil(goal, engine, reading, records);
            } catch (DebeziumRun.Failure failure) {
                // The connector stumbles over the rows of a table that was replaced.
                reading.statesAt(null);
                throw ErrorCode.SOURCE_FAILED.exception("Reading the log from " + committed.position() + " failed: "
                        + reading.explain(String.valueOf(failure.getMessage())).replaceFirst("\\.?$", ".")
                        + " No event is lost: the next extract tries again from there. If that cannot help, run `"
                        + extraction.command() + " --full-refresh`.");
            }
            commit(reached, reading.statesAt(reached));
        }
    }

    private Position readUntil(Position goal, DebeziumRun engine, DatabaseLog.Reading reading, RecordTranslator records)
            throws IOException, SQLException, SnapshotNeededException {
        Position transaction = committed.position();
        while (true) {
            extraction.checkNotStopped();
            for (SourceRecord record : engine.next()) {
                Position before = reading.before(record);
                if (before != null && !before.isBefore(goal)) {
                    return reading.endOf(goal, before);
                }
                Struct envelope = RecordTranslator.envelopeOf(record);
                if (envelope == null) {
                    continue;
                }
                if (before != null && transaction.isBefore(before)) {
                    transaction = before;
                    if (deliveries.uncommittedCount() >= eventsPerCommit && !RecordTranslator.isTruncate(envelope)) {
                        commit(before, reading.statesAt(before));
                    }
                }
                records.land(record, envelope);
            }
        }
    }

    private void commit(Position position, Map<String, TableState> changed) throws IOException, SQLException {
        Map<String, TableState> all = new LinkedHashMap<>(committed.tables());
        all.putAll(changed);
        LogState next = new LogState(position, log.gtidsAt(position), all);
        deliveries.commit(next);
        committed = next;
    }
}

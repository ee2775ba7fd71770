package dev.autoload.source.log;

import dev.autoload.problem.ErrorCode;
import dev.autoload.source.Extraction;
import dev.autoload.source.jdbc.CatalogTable;
import dev.autoload.source.jdbc.DatabaseExtractor;
import dev.autoload.source.jdbc.ExtractPlanner;
import dev.autoload.source.jdbc.SourceDatabase;
import dev.autoload.source.jdbc.TablePlan;
import dev.autoload.spec.source.SourceKeys;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Carries out the method LOG: a snapshot of each table, and then the events of the database's log. */
public final class LogExtractor {
    /** As a start position, this means the log's present end. */
    private static final String NOW = "now";

    private final Extraction extraction;
    private final @Nullable String start;

    public LogExtractor(Extraction extraction) {
        this(extraction, null);
    }

    private LogExtractor(Extraction extraction, @Nullable String start) {
        this.extraction = extraction;
        this.start = start;
    }

    /** Runs a whole extract that reads the log from this position, instead of the state's, and takes no snapshot. */
    public static void extractFrom(Extraction extraction, String position) throws IOException {
        SourceDatabase database = databaseOf(extraction, "--start-position");
        startPosition(database, position);
        List<ExtractPlanner.Decision> decisions = new ExtractPlanner(extraction).decide(database.tables());
        if (decisions.stream()
                .noneMatch(table -> table.isSelected() && table.plan().method() == SourceKeys.Method.LOG)) {
            throw ErrorCode.USAGE.exception("--start-position is for the method LOG, which no selected table of "
                    + extraction.spec().name() + " has.");
        }
        new DatabaseExtractor(extraction, new LogExtractor(extraction, position)::extract).extract();
    }

    private static SourceDatabase databaseOf(Extraction extraction, String option) {
        if (extraction.spec().connection() == null) {
            throw ErrorCode.USAGE.exception(
                    option + " is for databases, and " + extraction.spec().name() + " is a tap.");
        }
        return new SourceDatabase(extraction.application(), extraction.spec());
    }

    /** Reads the log, and keeps the members {@code log} of the state and of the notes. */
    public void extract(SourceDatabase database, List<TablePlan> tables) throws IOException {
        try (EventDeliveries deliveries = new EventDeliveries(extraction)) {
            if (tables.isEmpty()) {
                idle(database, deliveries);
                return;
            }
            DatabaseLog log = logOf(database);
            CheckFindings findings = new CheckFindings();
            check(database, log, tables, findings);
            findings.report(extraction);
            if (findings.isServerReady()) {
                List<TablePlan> ready =
                        tables.stream().filter(findings::isReady).toList();
                Replication replication = new Replication(extraction, database, log, deliveries, ready);
                if (start == null) {
                    replication.resume();
                } else {
                    replication.startAt(startPosition(database, start));
                }
            }
        } catch (SQLException failure) {
            throw database.explain("Reading the log", failure).toException();
        }
    }

    private static void check(SourceDatabase database, DatabaseLog log, List<TablePlan> tables, CheckFindings findings)
            throws SQLException {
        List<TablePlan> logged = new ArrayList<>();
        for (TablePlan plan : tables) {
            if (plan.table().kind() == CatalogTable.Kind.VIEW || plan.table().kind() == CatalogTable.Kind.OTHER) {
                findings.fault(
                        plan,
                        database.nameOf(plan.table())
                                + " is a view or a foreign table, whose rows are not in the log. Use the method KEY or FULL for it.");
                continue;
            }
            if (plan.key().isEmpty()) {
                findings.warn(
                        plan,
                        plan.table()
                                + " has no primary key, so its target is a log of its changes. For a copy, state its `key` in the source's rule for it.");
            }
            logged.add(plan);
        }
        log.check(logged, findings);
    }

    /** Parses {@code --start-position}, and returns null for the log's present end. */
    private static @Nullable Position startPosition(SourceDatabase database, String text) {
        boolean isPostgres = database.kind() == SourceDatabase.Kind.POSTGRESQL;
        String example =
                isPostgres ? "an LSN such as 16/B374D848" : "a binlog's file and offset such as binlog.000007:1234";
        String wrong = "--start-position takes `now`, or " + example + ", and not '" + text + "'.";
        Optional<Position> position = Position.parse(text).filter(found -> found.isLsn() == isPostgres);
        return text.equalsIgnoreCase(NOW) ? null : position.orElseThrow(() -> ErrorCode.USAGE.exception(wrong));
    }

    // Another method may now write the targets, so tables that come back get a snapshot.
    private void idle(SourceDatabase database, EventDeliveries deliveries) throws IOException, SQLException {
        boolean hasSlot =
                !EventDeliveries.note(extraction, EventDeliveries.SLOT_NOTE).isMissingNode();
        Optional<LogState> state = deliveries.storedState();
        if (state.isPresent()) {
            deliveries.commit(hasSlot ? state.get().withTables(Map.of()) : null);
        }
        if (!hasSlot) {
            return;
        }
        logOf(database).publish(List.of());
        extraction.warn("No table is read from the log any more, but the server keeps the log for this source. Run `"
                + extraction.command() + " --drop-slot`.");
    }

    /** Forgets the position, and removes the slot and the publication. */
    public static void drop(Extraction extraction) throws IOException {
        SourceDatabase database = databaseOf(extraction, "--drop-slot");
        try (EventDeliveries deliveries = new EventDeliveries(extraction)) {
            String dropped = new LogExtractor(extraction).logOf(database).drop();
            deliveries.release();
            extraction.note(dropped + " The next extract starts with a snapshot.");
        } catch (SQLException failure) {
            throw database.explain("Dropping the slot", failure).toException();
        }
    }

    private DatabaseLog logOf(SourceDatabase database) throws IOException {
        return switch (database.kind()) {
            case POSTGRESQL ->
                new PostgresLog(
                        extraction,
                        database,
                        start != null || extraction.request().isFullRefresh());
            case MARIADB -> new MariaDbLog(extraction, database);
            case OTHER ->
                throw ErrorCode.SOURCE_NOT_READY.exception(
                        extraction.spec().origin().name()
                                + ": The method LOG reads PostgreSQL and MariaDB. Use KEY or FULL for this database.");
        };
    }
}

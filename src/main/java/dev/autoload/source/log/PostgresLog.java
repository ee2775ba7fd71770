package dev.autoload.source.log;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.autoload.problem.ErrorCode;
import dev.autoload.source.Extraction;
import dev.autoload.source.Shipment;
import dev.autoload.source.jdbc.SourceDatabase;
import dev.autoload.source.jdbc.SourceSql;
import dev.autoload.source.jdbc.TablePlan;
import dev.autoload.spec.setting.Settings;
import dev.autoload.spec.source.LogKeys;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Reads PostgreSQL's write-ahead log, through a slot and a publication. */
final class PostgresLog implements DatabaseLog {
    private static final int LONGEST_NAME = 63;

    private final Extraction extraction;
    private final SourceDatabase database;
    private final ReplicationSlot slot;
    private final Publication publication;
    private final BoundedWaits waits;
    private final boolean mayTakeSlot;

    /** With {@code takesOver}, a slot of this name is ours even if this data directory did not make it. */
    PostgresLog(Extraction extraction, SourceDatabase database, boolean takesOver) throws IOException {
        Settings settings = extraction.spec().settings();
        String name = settings.find(LogKeys.SLOT).orElse(defaultName(extraction));
        this.extraction = extraction;
        this.database = database;
        this.waits = new BoundedWaits(extraction, database);
        this.slot = new ReplicationSlot(name, database, waits);
        this.publication = new Publication(settings.find(LogKeys.PUBLICATION).orElse(name), database);
        this.mayTakeSlot = takesOver
                || EventDeliveries.note(extraction, EventDeliveries.SLOT_NOTE)
                        .asText()
                        .equals(name);
    }

    /** Names that had to be cut or respelt get a hash, so that no two sources share one. */
    private static String defaultName(Extraction extraction) {
        String env = extraction.application().env();
        String wanted = "autoload_" + extraction.spec().name() + (env == null ? "" : "__" + env);
        String name = wanted.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9_]", "_");
        if (name.equals(wanted) && name.length() <= LONGEST_NAME) {
            return name;
        }
        String hash = "_" + Integer.toHexString(wanted.hashCode());
        return name.substring(0, Math.min(name.length(), LONGEST_NAME - hash.length())) + hash;
    }

    @Override
    public void check(List<TablePlan> tables, CheckFindings findings) throws SQLException {
        try (Connection connection = database.connect()) {
            if (new PostgresChecks(connection, findings).checkServer(slot, mayTakeSlot, extraction.command())) {
                for (TablePlan table : tables) {
                    new PostgresTableChecks(connection, database, publication, table, findings).check();
                }
                publication.check(connection, tables, findings);
            }
        }
    }

    @Override
    public Position resume(LogState state, String advice) throws SQLException {
        try (Connection connection = database.connect()) {
            Optional<String> loss = slot.loss(connection, state.position());
            if (loss.isPresent()) {
                throw ErrorCode.SOURCE_NOT_READY.exception(loss.get() + advice);
            }
            return state.position();
        }
    }

    @Override
    public void publish(List<TablePlan> tables) throws IOException, SQLException {
        if (!tables.isEmpty()) {
            claimSlot();
        }
        waits.run("the tables to be free for ALTER PUBLICATION", connection -> publication.set(connection, tables));
    }

    /** Notes the slot before it is made, so that it is known as ours after a kill. */
    private void claimSlot() throws IOException {
        try (Shipment shipment = extraction.newShipment()) {
            String earlier =
                    EventDeliveries.note(extraction, EventDeliveries.SLOT_NOTE).asText();
            if (earlier.equals(slot.name())) {
                return;
            }
            if (!earlier.isEmpty()) {
                extraction.warn("This source read the slot " + earlier
                        + " before, which still holds the server's log. Drop it: SELECT pg_drop_replication_slot('"
                        + earlier + "');");
            }
            shipment.commit(old -> old.withNote(EventDeliveries.SLOT_NOTE, TextNode.valueOf(slot.name())));
        }
    }

    @Override
    public Position restart() throws SQLException {
        slot.drop();
        slot.create();
        try (Connection connection = database.connect()) {
            return slot.status(connection)
                    .map(ReplicationSlot.Status::confirmed)
                    .orElseThrow(() -> new SQLException("The slot " + slot.name() + " was dropped meanwhile"));
        }
    }

    @Override
    public String beginSnapshot(Connection connection, List<TablePlan> tables) throws SQLException {
        awaitWriters(connection, tables);
        SourceSql.execute(connection, "SET row_security = off; SET statement_timeout = 0");
        connection.setAutoCommit(false);
        SourceSql.execute(connection, "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY");
        // The locks come first, since TRUNCATE and ALTER empty a table for snapshots older than they are.
        waits.lock(
                connection,
                tables.stream().map(table -> database.nameOf(table.table())).collect(Collectors.joining(", ")));
        return SourceSql.text(connection, "SELECT pg_current_snapshot()::text");
    }

    /** What an open transaction wrote before its table was published is in no event, so the snapshot must hold it. */
    private void awaitWriters(Connection connection, List<TablePlan> tables) throws SQLException {
        Set<String> writers = writersOf(connection, tables);
        waits.until("the transactions that write to these tables to end", () -> {
            if (!writers.isEmpty()) {
                writers.retainAll(writersOf(connection, tables));
            }
            return writers.isEmpty();
        });
    }

    private Set<String> writersOf(Connection connection, List<TablePlan> tables) throws SQLException {
        Set<String> writers = new HashSet<>();
        for (TablePlan table : tables) {
            String name = database.nameOf(table.table());
            writers.addAll(SourceSql.texts(connection, """
                    SELECT virtualtransaction FROM pg_locks
                    WHERE mode = 'RowExclusiveLock' AND database = (SELECT oid FROM pg_database WHERE datname = current_database())
                      AND (relation = ?::regclass OR relation IN (SELECT relid FROM pg_partition_tree(?::regclass)))""", name, name));
        }
        return writers;
    }

    @Override
    public Optional<TableState> describe(Connection connection, TablePlan table) throws SQLException {
        CatalogMarks storage = CatalogMarks.of(connection, database.nameOf(table.table()), publication.name());
        boolean isAsPlanned = storage.columns().equals(table.table().columnNames());
        return isAsPlanned ? Optional.of(TableState.of(table, storage.marks(), List.of())) : Optional.empty();
    }

    @Override
    public Optional<String> whyOutdated(Connection connection, TablePlan table, TableState old, TableState now)
            throws SQLException {
        String name = database.nameOf(table.table());
        CatalogMarks marks = new CatalogMarks(now.marks());
        return marks.whyOutdatedSince(
                new CatalogMarks(old.marks()), now.columns().keySet(), connection, name);
    }

    @Override
    public Optional<Position> startOf(TableState table) {
        return Optional.empty();
    }

    /** The message is the heartbeat: its commit reaches the slot whichever tables are quiet. */
    @Override
    public Position end() throws SQLException {
        try (Connection connection = database.connect()) {
            SourceSql.execute(connection, "SET synchronous_commit = local; SET default_transaction_read_only = off");
            return Position.of(SourceSql.text(connection, "SELECT pg_logical_emit_message(true, 'autoload', '')"));
        }
    }

    @Override
    public String gtidsAt(Position position) {
        return "";
    }

    @Override
    public Reading read(Position from, List<TablePlan> tables, Map<String, TableState> states) throws SQLException {
        slot.awaitIdle();
        return new PostgresReading(database, slot.name(), publication.name(), from, tables, states);
    }

    @Override
    public void confirm(Position position) throws SQLException {
        slot.advance(position);
    }

    @Override
    public String drop() throws SQLException {
        List<String> dropped = new ArrayList<>();
        if (slot.drop()) {
            dropped.add("the slot " + slot.name());
        }
        waits.run("the tables to be free for DROP PUBLICATION", connection -> {
            if (publication.drop(connection)) {
                dropped.add("the publication " + publication.name());
            }
        });
        return dropped.isEmpty()
                ? "The database has no slot " + slot.name() + "."
                : "Dropped " + String.join(" and ", dropped) + ".";
    }
}

package dev.autoload.source.log;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.autoload.source.ExactJson;
import dev.autoload.source.jdbc.SourceDatabase;
import dev.autoload.source.jdbc.SourceSql;
import dev.autoload.source.jdbc.TablePlan;
import io.debezium.connector.mariadb.MariaDbConnector;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.source.SourceRecord;
import org.jspecify.annotations.Nullable;

/** Sets up Debezium's connector for MariaDB, with a schema history that comes from the state and goes back to it. */
final class MariaDbReading implements DatabaseLog.Reading {
    private final Map<String, String> settings;
    private final List<TablePlan> tables;
    private final Map<String, TableState> states;
    private final Map<List<String>, UnaryOperator<byte[]>> decoders = new HashMap<>();
    private final InMemorySchemaHistory.Lease history;
    private final boolean foldsCase;
    private final UnloggedChanges unlogged;

    /** This holds the start of the last transaction that wrote to each table. */
    private final Map<String, Position> lastWrites = new HashMap<>();

    MariaDbReading(
            SourceDatabase database,
            long serverId,
            Position from,
            List<TablePlan> tables,
            Map<String, TableState> states)
            throws SQLException {
        this.tables = tables;
        this.states = states;
        try (Connection connection = database.connect()) {
            foldsCase = SourceSql.first(connection, "SELECT @@lower_case_table_names", row -> row.getInt(1) > 0);
            unlogged = new UnloggedChanges(database, connection, from, tables, states);
            for (TablePlan table : tables) {
                BinlogValues values = new BinlogValues(connection, database, table);
                for (TablePlan.Column column : table.columns()) {
                    decoders.put(List.of(table.name(), column.name()), values.decoder(column));
                }
            }
        }
        BinlogLogging.prepareBinlogReader();
        settings = new BinlogAddress(database).settings();
        history = InMemorySchemaHistory.lease(
                tables.stream().map(table -> definitionOf(database, table)).toList());
        settings.put("connector.class", MariaDbConnector.class.getName());
        settings.put("topic.prefix", "autoload_" + history.id());
        settings.put("database.server.id", Long.toString(serverId));
        settings.put("table.include.list", DebeziumRun.includeList(tables));
        settings.put("include.schema.changes", "false");
        settings.put("schema.history.internal", InMemorySchemaHistory.class.getName());
        settings.put(InMemorySchemaHistory.SETTING, history.id());
        // The history is shown those too, and tells whether they matter.
        settings.put("schema.history.internal.skip.unparseable.ddl", "true");
        // Only in this mode do zero dates arrive as they are.
        settings.put("time.precision.mode", "structured");
        settings.put("text.type", BinlogText.class.getName());
        // The server's own heartbeats, which tell that the binlog has no more, follow this interval.
        settings.put("connect.keep.alive", "false");
        settings.put("connect.keep.alive.interval.ms", "100");
        settings.put("binlog.net.write.timeout", "3600");
        ObjectNode offset = ExactJson.object().put("file", from.file()).put("pos", from.offset());
        settings.put(FixedOffsetStore.SETTING, offset.toString());
    }

    /** The connector needs no more than the names, since it converts no value and needs no key. */
    private String definitionOf(SourceDatabase database, TablePlan table) {
        return Objects.requireNonNull(states.get(table.name())).layout().stream()
                .map(column -> database.quote(column) + " blob")
                .collect(Collectors.joining(", ", "CREATE TABLE " + database.nameOf(table.table()) + " (", ")"));
    }

    @Override
    public Map<String, String> settings() {
        return settings;
    }

    // Inside a transaction the offset stays at its start. That of a TRUNCATE is already past it.
    @Override
    public Position before(SourceRecord record) {
        Struct envelope = RecordTranslator.envelopeOf(record);
        if (envelope != null && RecordTranslator.isTruncate(envelope)) {
            Struct source = envelope.getStruct("source");
            return new Position(source.getString("file"), source.getInt64("pos"));
        }
        Map<String, ?> offset = record.sourceOffset();
        return new Position(
                String.valueOf(offset.get("file")), ((Number) Objects.requireNonNull(offset.get("pos"))).longValue());
    }

    @Override
    public void beforeLanding(String table, SourceRecord record) throws SnapshotNeededException {
        Position transaction = before(record);
        Position earlier = lastWrites.put(table, transaction);
        if (earlier != null && !earlier.equals(transaction)) {
            checkNotRolledBack(table, earlier);
        }
    }

    /** A transaction that also wrote to a table without transactions is logged with the rows that it took back. */
    private void checkNotRolledBack(String table, Position transaction) throws SnapshotNeededException {
        if (history.rollbacks().contains(transaction)) {
            throw new SnapshotNeededException(
                    table,
                    "the transaction at " + transaction + " of the binlog took back some of the rows that it logged");
        }
    }

    @Override
    public Position endOf(Position goal, Position met) {
        return goal;
    }

    @Override
    public String tableOf(Struct source) {
        return source.getString("db") + "." + source.getString("table");
    }

    @Override
    public void keyChanged(String table) {
        unlogged.keyChanged(table);
    }

    @Override
    public UnaryOperator<byte[]> decoder(TablePlan table, TablePlan.Column column) {
        return Objects.requireNonNull(decoders.get(List.of(table.name(), column.name())));
    }

    @Override
    public String explain(String reason) {
        if (reason.contains("internal schema size")) {
            return "a row in it lacks columns, as when a session sets its own binlog_row_image. Have all keep it at FULL";
        }
        return reason.contains("ColumnType.byCode")
                ? "a table of the server, selected or not, has a COMPRESSED column, which Debezium cannot read past. Declare such columns without that"
                : reason;
    }

    @Override
    public Map<String, TableState> statesAt(@Nullable Position position) throws SnapshotNeededException, SQLException {
        for (Map.Entry<String, Position> write : lastWrites.entrySet()) {
            checkNotRolledBack(write.getKey(), write.getValue());
        }
        Map<String, TableState> evolved = new LinkedHashMap<>(states);
        for (DdlStatement statement : history.statements()) {
            for (TablePlan table : tables) {
                String name = table.name();
                TableState state = Objects.requireNonNull(evolved.get(name));
                // Also one past the position counts against the table, since its values were decoded by today's types.
                List<String> layout = statement.layoutAfter(table.table(), state.layout(), foldsCase);
                if (position == null || !position.isBefore(statement.end())) {
                    evolved.put(name, state.withLayout(layout));
                }
            }
        }
        if (position != null) {
            unlogged.readUpTo(position);
            evolved.replaceAll((name, state) ->
                    unlogged.reasonFor(name).map(state::asStale).orElse(state));
        }
        return evolved;
    }

    @Override
    public void close() {
        history.close();
    }
}

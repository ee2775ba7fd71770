package dev.autoload.source.log;

import dev.autoload.source.ExactJson;
import dev.autoload.source.jdbc.CatalogColumn;
import dev.autoload.source.jdbc.SourceDatabase;
import dev.autoload.source.jdbc.TablePlan;
import dev.autoload.type.DataType;
import io.debezium.connector.postgresql.PostgresConnector;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.source.SourceRecord;
import org.jspecify.annotations.Nullable;
import org.postgresql.Driver;

/** Sets up Debezium's connector for PostgreSQL, which uses an existing slot and publication, and confirms nothing. */
final class PostgresReading implements DatabaseLog.Reading {
    private static final Pattern AMOUNT = Pattern.compile("(-?)\\$?(\\d[\\d,]*)\\.(\\d\\d)");

    /** A deferrable key is no replica identity, so only a table that logs whole rows can be read by it. */
    private static final String HAS_DEFERRABLE_KEY = """
            EXISTS (SELECT FROM pg_index i JOIN pg_class c ON c.oid = i.indrelid
                    WHERE i.indisunique AND NOT i.indimmediate AND c.relreplident = 'f'
                      AND (c.oid = ?::regclass OR c.oid IN (SELECT relid FROM pg_partition_tree(?::regclass))))""";

    private final Map<String, String> settings = new HashMap<>();
    private final Map<String, TableState> states;
    private final Map<String, SnapshotVisibility> snapshots = new HashMap<>();
    private final Set<String> withDeferrableKey = new HashSet<>();

    PostgresReading(
            SourceDatabase database,
            String slot,
            String publication,
            Position from,
            List<TablePlan> tables,
            Map<String, TableState> states)
            throws SQLException {
        this.states = states;
        states.forEach((name, table) -> {
            if (!table.snapshot().isEmpty()) {
                snapshots.put(name, SnapshotVisibility.parse(table.snapshot()));
            }
        });
        try (Connection connection = database.connect()) {
            connectTo(database, connection);
            for (TablePlan table : tables) {
                String name = database.nameOf(table.table());
                if (PostgresChecks.holds(connection, HAS_DEFERRABLE_KEY, name, name)) {
                    withDeferrableKey.add(table.name());
                }
            }
        }
        settings.put("connector.class", PostgresConnector.class.getName());
        settings.put("topic.prefix", slot);
        settings.put("plugin.name", "pgoutput");
        settings.put("slot.name", slot);
        settings.put("slot.max.retries", "0");
        settings.put("lsn.flush.mode", "manual");
        settings.put("publication.name", publication);
        settings.put("publication.autocreate.mode", "disabled");
        settings.put("table.include.list", DebeziumRun.includeList(tables));
        settings.put("message.prefix.include.list", "autoload");
        settings.put("include.unknown.datatypes", "true");
        settings.put("text.type", PostgresText.class.getName());
        // With no more than this, the server sends the transactions that commit from there on, and the connector skips
        // none.
        settings.put(
                FixedOffsetStore.SETTING,
                ExactJson.object().put("lsn", from.offset()).toString());
    }

    private void connectTo(SourceDatabase database, Connection connection) throws SQLException {
        Properties options = Objects.requireNonNull(Driver.parseURL(database.url(), database.options()));
        settings.put("database.connection.factory.class", PostgresSessions.class.getName());
        settings.put("database." + PostgresSessions.URL, database.url());
        // The connector insists on a host, a database and a user of its own.
        settings.put("database.hostname", options.getProperty("PGHOST").split(",")[0]);
        settings.put("database.dbname", connection.getCatalog());
        settings.put("database.user", connection.getMetaData().getUserName());
        database.options().forEach((name, value) -> settings.putIfAbsent("database." + name, value.toString()));
        settings.putIfAbsent("database.tcpKeepAlive", "true");
    }

    @Override
    public Map<String, String> settings() {
        return settings;
    }

    @Override
    public @Nullable Position before(SourceRecord record) {
        return record.sourceOffset().get("lsn_commit") instanceof Long endOfLastCommit
                ? Position.ofLsn(endOfLastCommit)
                : null;
    }

    @Override
    public Position endOf(Position goal, Position met) {
        return met;
    }

    @Override
    public String tableOf(Struct source) {
        return source.getString("schema") + "." + source.getString("table");
    }

    @Override
    public boolean isInSnapshot(String table, Struct source) {
        SnapshotVisibility snapshot = snapshots.get(table);
        return snapshot != null && snapshot.saw(source.getInt64("txId"));
    }

    @Override
    public boolean hasDeferrableKey(String table) {
        return withDeferrableKey.contains(table);
    }

    @Override
    public UnaryOperator<byte[]> decoder(TablePlan table, TablePlan.Column selected) {
        CatalogColumn column = selected.source();
        DataType type = column.type() instanceof DataType.ListOf list ? list.element() : column.type();
        if (!column.typeName().startsWith("money") || !(type instanceof DataType.Decimal money)) {
            return UnaryOperator.identity();
        }
        return value -> AMOUNT.matcher(new String(value, StandardCharsets.UTF_8))
                .replaceAll(amount -> new BigDecimal(
                                new BigInteger(amount.group(1) + amount.group(2).replace(",", "") + amount.group(3)),
                                money.scale())
                        .toPlainString())
                .getBytes(StandardCharsets.UTF_8);
    }

    @Override
    public Map<String, TableState> statesAt(@Nullable Position position) {
        return states;
    }

    @Override
    public void close() {}
}

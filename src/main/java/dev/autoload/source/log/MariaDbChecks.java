package dev.autoload.source.log;

import dev.autoload.source.jdbc.CatalogColumn;
import dev.autoload.source.jdbc.SourceDatabase;
import dev.autoload.source.jdbc.SourceSql;
import dev.autoload.source.jdbc.TablePlan;
import dev.autoload.spec.source.LogKeys;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLSyntaxErrorException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Checks that MariaDB's binlog has all that the targets need, and that the user may read it. */
record MariaDbChecks(Connection connection, SourceDatabase database, CheckFindings findings) {
    private static final String KEEP =
            " and set it in the server's configuration too. Sessions that are open keep the old value.";

    /** Returns the rows of a SHOW, by their names in lower case. */
    static Map<String, String> pairs(Connection connection, String show) throws SQLException {
        return SourceSql.map(
                connection,
                show,
                row -> Map.entry(row.getString(1).toLowerCase(Locale.ROOT), Objects.toString(row.getString(2), "")));
    }

    private String aboutTable(String column, TablePlan table) throws SQLException {
        String sql = "SELECT coalesce(" + column
                + ", '') FROM information_schema.tables WHERE table_schema = ? AND table_name = ?";
        return String.join(
                "",
                SourceSql.texts(
                        connection, sql, table.table().schema(), table.table().name()));
    }

    void check(List<TablePlan> tables, Optional<Integer> serverId) throws SQLException {
        Map<String, String> variables = pairs(connection, "SHOW GLOBAL VARIABLES");
        if (!variables.containsKey("gtid_binlog_pos")) {
            findings.server("The method LOG reads PostgreSQL and MariaDB, and this is MySQL. Use KEY or FULL.");
            return;
        }
        checkSettings(variables);
        serverId.filter(id -> id.toString().equals(variables.get("server_id")))
                .ifPresent(id -> findings.server("'" + LogKeys.SERVER_ID + "' is the server's own id, " + id
                        + ". Leave it out, or choose one that no server or replica has."));
        String user = SourceSql.text(connection, "SELECT CURRENT_USER()");
        String account = database.quote(user.substring(0, user.lastIndexOf('@'))) + "@"
                + database.quote(user.substring(user.lastIndexOf('@') + 1));
        boolean isLogReadable = checkGrants(account) && "ON".equals(variables.get("log_bin"));
        if (isLogReadable && serverId.isPresent()) {
            checkReplicas(serverId.get());
        }
        for (TablePlan table : tables) {
            if (isLogReadable) {
                checkFilters(table);
            }
            checkTable(table, account);
        }
        new BinlogAddress(database).fault().ifPresent(findings::server);
    }

    private void checkSettings(Map<String, String> variables) {
        if (!"ON".equals(variables.get("log_bin"))) {
            findings.server(
                    "The server writes no binlog. Add log_bin to [mariadbd] in its configuration, and restart it.");
        }
        require(variables, "binlog_format", "ROW");
        require(variables, "binlog_row_image", "FULL");
        require(variables, "log_bin_compress", "OFF");
        require(variables, "binlog_legacy_event_pos", "ON");
        if (!variables.getOrDefault("gtid_slave_pos", "").isEmpty()
                && "OFF".equals(variables.get("log_slave_updates"))) {
            findings.server(
                    "The server is or was a replica, and keeps what it replicates out of its binlog. Add log_slave_updates to [mariadbd] in its configuration, and restart it.");
        }
        if ("2".equals(variables.get("lower_case_table_names"))) {
            findings.server(
                    "Under lower_case_table_names = 2 the binlog spells tables unlike the catalog. Use the method KEY or FULL.");
        }
    }

    /** A server that lacks the variable behaves as is needed. */
    private void require(Map<String, String> variables, String name, String needed) {
        String value = variables.getOrDefault(name, needed);
        if (!value.equals(needed)) {
            findings.server("The server's " + name + " is " + value + ". Run: SET GLOBAL " + name + " = " + needed + ";"
                    + KEEP);
        }
    }

    private boolean checkGrants(String account) throws SQLException {
        List<String> global = SourceSql.texts(connection, "SHOW GRANTS").stream()
                .filter(grant -> grant.contains(" ON *.* TO "))
                .flatMap(grant -> Stream.of(grant.substring("GRANT ".length(), grant.indexOf(" ON *.* TO "))
                        .split(", ")))
                .toList();
        List<String> missing = new ArrayList<>();
        if (!global.contains("ALL PRIVILEGES")) {
            if (!global.contains("REPLICATION SLAVE")) {
                missing.add("REPLICATION SLAVE");
            }
            if (!global.contains("BINLOG MONITOR") && !global.contains("REPLICATION CLIENT")) {
                missing.add("BINLOG MONITOR");
            }
        }
        if (!missing.isEmpty()) {
            findings.server("The user may not read the binlog. Run: GRANT " + String.join(", ", missing) + " ON *.* TO "
                    + account + ";");
        }
        return missing.isEmpty();
    }

    private void checkReplicas(int serverId) throws SQLException {
        try {
            if (SourceSql.list(connection, "SHOW SLAVE HOSTS", row -> row.getLong(1))
                    .contains((long) serverId)) {
                findings.server(
                        "'" + LogKeys.SERVER_ID
                                + "' is that of a replica, which would be cut off. Leave it out, or choose one that no server or replica has.");
            }
        } catch (SQLSyntaxErrorException denied) {
            // Listing them takes a privilege that reading does not.
        }
    }

    private void checkFilters(TablePlan table) throws SQLException {
        String schema = table.table().schema();
        for (List<String> filters : SourceSql.list(
                connection,
                "SHOW MASTER STATUS",
                row -> List.of(row.getString("Binlog_Do_DB"), row.getString("Binlog_Ignore_DB")))) {
            boolean isLogged = filters.get(0).isEmpty()
                    ? !List.of(filters.get(1).split(",")).contains(schema)
                    : List.of(filters.get(0).split(",")).contains(schema);
            if (!isLogged) {
                findings.fault(
                        table,
                        "The server keeps the database " + schema
                                + " out of its binlog. Change binlog_do_db or binlog_ignore_db in its configuration, and restart it.");
            }
        }
    }

    private void checkTable(TablePlan table, String account) throws SQLException {
        String name = database.nameOf(table.table());
        try {
            SourceSql.execute(connection, "SELECT * FROM " + name + " LIMIT 0");
            SourceSql.execute(connection, "SHOW CREATE TABLE " + name);
        } catch (SQLSyntaxErrorException denied) {
            findings.fault(
                    table,
                    "The user may not read all of " + table.table() + ". Run: GRANT SELECT ON " + name + " TO "
                            + account + ";");
            return;
        }
        if (!Charset.defaultCharset().equals(StandardCharsets.UTF_8)
                && table.name().chars().anyMatch(c -> c > 0x7F)) {
            findings.fault(
                    table,
                    "The reader of the binlog takes the name " + table.table() + " in Java's default charset, which is "
                            + Charset.defaultCharset() + ". Add -Dfile.encoding=UTF-8 to AUTOLOAD_JAVA_OPTS.");
        }
        String engine = aboutTable("engine", table);
        if (!engine.equals("InnoDB")) {
            findings.fault(
                    table,
                    table.table() + " is stored by " + engine
                            + ", which has no snapshot that fits a position in the binlog. Use the method KEY or FULL, or run: ALTER TABLE "
                            + name + " ENGINE = InnoDB;");
        }
        if (aboutTable("table_type", table).equals("SYSTEM VERSIONED")) {
            findings.fault(
                    table,
                    table.table()
                            + " is system-versioned, so the binlog mixes its rows with their history. Use the method KEY or FULL.");
        }
        Map<String, String> charsets = BinlogValues.charsetsOf(connection, table);
        for (CatalogColumn column : table.table().columns()) {
            if (column.typeName().matches("(?s).* /\\*.*(COMPRESSED|mariadb-5\\.3).*")) {
                findings.fault(
                        table,
                        "The column '" + column.name() + "' of " + table.table() + " is " + column.typeName()
                                + ", whose form in the binlog Debezium cannot read. Declare it anew without that, or use the method KEY or FULL.");
            }
        }
        for (TablePlan.Column column : table.columns()) {
            String charset = charsets.get(column.name());
            if (charset != null && !BinlogCharsets.canDecode(connection, charset)) {
                findings.fault(
                        table,
                        "The column '" + column.name() + "' of " + table.table() + " is in " + charset
                                + ", which cannot be decoded. " + CheckFindings.leaveOut(table, column.name()));
            }
        }
    }
}

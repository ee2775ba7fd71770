package dev.autoload.acceptance.sources;

import dev.autoload.support.DataDirectory;
import dev.autoload.support.Server;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** A database server to extract from, in which each data directory gets a database of its own. */
final class SourceServer implements AutoCloseable {
    private final Server server;
    private final boolean isPostgres;
    private int databases;

    SourceServer(Server server, boolean isPostgres) {
        this.server = server;
        this.isPostgres = isPostgres;
    }

    static SourceServer postgres() throws IOException, InterruptedException {
        return new SourceServer(Server.postgresWithLogicalWal(), true);
    }

    static SourceServer mariaDb() throws IOException, InterruptedException {
        return new SourceServer(Server.mariaDbWithRowBinlog(), false);
    }

    Server server() {
        return server;
    }

    boolean isPostgres() {
        return isPostgres;
    }

    /** A new database, which the data directory knows as the connection {@code shop_db}. */
    Database newDatabase(Path root) throws IOException, SQLException {
        String name = "source_" + ++databases;
        try (Connection connection = server.connect();
                Statement sql = connection.createStatement()) {
            sql.execute("CREATE DATABASE " + name + (isPostgres ? "" : " CHARACTER SET utf8mb4"));
        }
        Database database = new Database(
                new DataDirectory(root), name, server.url(server.port()).replaceFirst("[^/]*$", name), isPostgres);
        database.data().write("metadata/application.sl.yml", """
                version: 1
                application:
                  connections:
                    shop_db: {type: jdbc, options: {url: '%s', user: %s}}
                """.formatted(database.url(), Server.USER));
        database.data().write(".env", "SL_CONNECTION_SHOP_DB_PASSWORD=" + Server.PASSWORD + "\n");
        Files.setPosixFilePermissions(root.resolve(".env"), PosixFilePermissions.fromString("rw-------"));
        return database;
    }

    record Database(DataDirectory data, String name, String url, boolean isPostgres) {
        /** Writes the source {@code shop} from its other keys. */
        Database source(String body) throws IOException {
            data.write(
                    "metadata/sources/shop.sl.yml", "version: 1\nsource:\n  connectionRef: shop_db\n" + body.indent(2));
            return this;
        }

        Connection connect() throws SQLException {
            Connection connection = DriverManager.getConnection(url, Server.USER, Server.PASSWORD);
            try (Statement sql = connection.createStatement()) {
                sql.execute(isPostgres ? "SET TIME ZONE 'UTC'" : "SET time_zone = '+00:00'");
            }
            return connection;
        }

        /** Statements end in a semicolon and a line break. Gives the last one's rows, joined by {@code |} and sorted. */
        List<String> sql(String statements) throws SQLException {
            List<String> rows = new ArrayList<>();
            try (Connection connection = connect();
                    Statement sql = connection.createStatement()) {
                for (String statement : statements.split(";\n")) {
                    rows.clear();
                    for (ResultSet found = sql.execute(statement) ? sql.getResultSet() : null;
                            found != null && found.next(); ) {
                        List<String> values = new ArrayList<>();
                        for (int i = 1; i <= found.getMetaData().getColumnCount(); i++) {
                            values.add(found.getString(i));
                        }
                        rows.add(String.join("|", values));
                    }
                }
            }
            rows.sort(null);
            return rows;
        }
    }

    @Override
    public void close() throws IOException {
        server.close();
    }
}

package dev.autoload.support;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Where a test's tables go, and a way to them that shares no code with the product. */
public abstract class Warehouse implements CrashHarness.Destination {
    public static final Warehouse DELTA = new Warehouse() {
        @Override
        public String options() {
            return "";
        }

        @Override
        public void configure(Path root) throws IOException {
            new DataDirectory(root).write("metadata/env.sl.yml", "version: 1\nenv: {shop: shop}\n");
        }

        @Override
        public Connection connect(Path root) {
            throw new UnsupportedOperationException("Delta is no database");
        }

        @Override
        public List<String> rows(Path root, String table, String columns) throws IOException {
            return new DataDirectory(root)
                    .rows(table, columns).stream()
                            .map(Warehouse::withPlainTimes)
                            .toList();
        }
    };

    public static final Warehouse DUCKDB = new Warehouse() {
        @Override
        public String options() {
            // Named as the domain is, which makes a name of two parts ambiguous.
            return "url: 'jdbc:duckdb:datasets/shop.duckdb'";
        }

        @Override
        public Connection connect(Path root) throws SQLException {
            Connection connection = DriverManager.getConnection("jdbc:duckdb:");
            try (Statement sql = connection.createStatement()) {
                Files.createDirectories(root.resolve("datasets"));
                sql.execute("SET autoinstall_known_extensions = false; SET TimeZone = 'UTC'; ATTACH '"
                        + root.resolve("datasets/shop.duckdb") + "' AS dwh; USE dwh");
            } catch (IOException failure) {
                throw new SQLException(failure);
            }
            return connection;
        }

        @Override
        public String inStatements(Path root) {
            return "shop.shop";
        }

        @Override
        public boolean isInDirectory() {
            return true;
        }
    };

    /** Each data directory has schemas of its own, by {@code rename} and {@code audit.domain}. */
    public static Warehouse on(Server server) {
        return new Warehouse() {
            private final Map<Path, Integer> numbers = new HashMap<>();

            @Override
            public String options() {
                return "url: '%s', user: %s, password: '{{DWH_PASSWORD}}'"
                        .formatted(server.url(server.port()), Server.USER);
            }

            @Override
            public String schema(Path root, String domain) {
                numbers.putIfAbsent(root, numbers.size());
                return domain + "_" + numbers.get(root);
            }

            @Override
            public Connection connect(Path root) throws SQLException {
                Connection connection = server.connect();
                try (Statement sql = connection.createStatement()) {
                    sql.execute(
                            server.url(0).contains("mariadb")
                                    ? "SET sql_mode = 'ANSI_QUOTES,STRICT_ALL_TABLES'"
                                    : "SET TIME ZONE 'UTC'");
                }
                return connection;
            }
        };
    }

    public abstract String options();

    public abstract Connection connect(Path root) throws SQLException;

    public String schema(Path root, String domain) {
        return domain;
    }

    /** What {@code {{shop}}} stands for in presql. */
    public String inStatements(Path root) {
        return schema(root, "shop");
    }

    @Override
    public void configure(Path root) throws IOException {
        new DataDirectory(root)
                .write(
                        "metadata/env.sl.yml",
                        "version: 1\nenv: {schema: %s, shop: %s, DWH_PASSWORD: %s}\n"
                                .formatted(schema(root, "shop"), inStatements(root), Server.PASSWORD))
                .write("metadata/load/shop/_config.sl.yml", "version: 1\nload: {name: shop, rename: '{{schema}}'}\n")
                .write("metadata/application.sl.yml", """
                        version: 1
                        application:
                          connectionRef: dwh
                          audit: {domain: %s}
                          connections:
                            dwh: {type: jdbc, options: {%s}}
                        """.formatted(schema(root, "audit"), options()));
    }

    public final DataDirectory open(Path root) throws IOException {
        configure(root);
        return new DataDirectory(root);
    }

    @Override
    public List<String> rows(Path root, String table, String columns) throws IOException {
        String[] names = table.split("\\.", 2);
        return query(
                root,
                "SELECT %s FROM %s.\"%s\"".formatted(columns, schema(root, names[0]), names[1].replace("\"", "\"\"")));
    }

    /** Runs a statement in which {@code shop.} stands for the domain's schema. */
    public final List<String> query(Path root, String statement) throws IOException {
        List<String> rows = new ArrayList<>();
        try (Connection connection = connect(root);
                Statement sql = connection.createStatement()) {
            if (sql.execute(statement.replace("shop.", schema(root, "shop") + "."))) {
                ResultSet found = sql.getResultSet();
                while (found.next()) {
                    List<String> values = new ArrayList<>();
                    for (int i = 1; i <= found.getMetaData().getColumnCount(); i++) {
                        values.add(textOf(found, i));
                    }
                    rows.add(withPlainTimes(String.join("|", values)));
                }
            }
        } catch (SQLException failure) {
            throw new IOException(failure);
        }
        rows.sort(null);
        return rows;
    }

    private static String textOf(ResultSet row, int column) throws SQLException {
        Object value = row.getObject(column);
        if (value instanceof OffsetDateTime time) {
            return time.toInstant().toString().replace('T', ' ');
        }
        return value instanceof Double || value instanceof Boolean ? value.toString() : row.getString(column);
    }

    private static String withPlainTimes(String row) {
        return row.replaceAll("(:\\d\\d)(?:\\.0+\\b|(\\.\\d*[1-9])0*)?(?:\\+00|Z)?", "$1$2");
    }
}

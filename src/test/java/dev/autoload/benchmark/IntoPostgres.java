package dev.autoload.benchmark;

import dev.autoload.support.Server;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Loads sales into a PostgreSQL of the benchmark's own, with its default settings: by Autoload, or by psql. */
record IntoPostgres(String name, Dataset data, boolean byPsql) implements Contender {
    private static final String READY_TABLE = """
            CREATE SCHEMA shop;
            CREATE TABLE shop.sale (id bigint, customer_id bigint, quantity bigint, price double precision,
              order_date date, created_at timestamptz, paid boolean, country text, category text, product text,
              customer text, note text);
            """;

    private static @Nullable Server server;

    private static synchronized Server server() throws IOException, InterruptedException {
        if (server == null) {
            server = Server.postgres(true);
        }
        return server;
    }

    static synchronized void stopServer() throws IOException {
        if (server != null) {
            server.close();
            server = null;
        }
    }

    @Override
    public List<String> prepare(Path root) throws IOException, InterruptedException {
        try (Connection connection = server().connect();
                Statement sql = connection.createStatement()) {
            sql.execute("DROP SCHEMA IF EXISTS shop, audit CASCADE;" + (byPsql ? READY_TABLE : ""));
            sql.execute("CHECKPOINT");
        } catch (SQLException failure) {
            throw new IOException(failure);
        }
        String url = server().url(server().port());
        if (byPsql) {
            return List.of(
                    Server.postgresPrograms() + "/psql",
                    "-X",
                    url.replace("jdbc:postgresql://", "postgresql://" + Server.USER + ":" + Server.PASSWORD + "@"),
                    "-c",
                    "\\copy shop.sale FROM " + DuckDbPeer.literal(data.files().get(0)) + " CSV HEADER");
        }
        Files.writeString(
                Files.createDirectories(root.resolve("metadata")).resolve("application.sl.yml"),
                """
                version: 1
                application:
                  connectionRef: dwh
                  connections:
                    dwh: {type: jdbc, options: {url: '%s', user: %s, password: %s}}
                """.formatted(url, Server.USER, Server.PASSWORD));
        return new Autoload(name, data, Autoload.Start.NO_SPEC).prepare(root);
    }

    @Override
    public Totals totals(Path root) throws SQLException {
        try (Connection connection = Objects.requireNonNull(server).connect();
                Statement sql = connection.createStatement();
                ResultSet sums =
                        sql.executeQuery("SELECT count(*), sum(id), sum(round(price * 100)::bigint) FROM shop.sale")) {
            sums.next();
            return new Totals(sums.getLong(1), sums.getLong(2), sums.getLong(3));
        }
    }
}

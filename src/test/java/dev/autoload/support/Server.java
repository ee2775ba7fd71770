package dev.autoload.support;

import dev.autoload.io.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Debian's PostgreSQL or MariaDB, in a temporary folder and on a free loopback port, until it is closed. */
public final class Server implements AutoCloseable {
    public static final String USER = "loader";
    public static final String PASSWORD = "s3cret-Pa55";

    private static final String INSTALL = "Run `apt-get install postgresql mariadb-server`.";
    private static final String POSTGRES_URL = "jdbc:postgresql://127.0.0.1:%s/postgres";
    private static final boolean IS_ROOT = System.getProperty("user.name").equals("root");

    private final Path folder;
    private final int port = Ports.reserve();
    private final String urlFormat;
    private final List<String> stop = new ArrayList<>();
    private @Nullable Process process;

    private Server(String urlFormat) throws IOException {
        this.urlFormat = urlFormat;
        this.folder = Files.createTempDirectory(Path.of("/tmp"), "autoload-server");
        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxrwxrwx"));
    }

    /** With {@code durable} false, commits do not wait for the disk. The arguments go to the server, and beat ours. */
    public static Server postgres(boolean durable, String... arguments) throws IOException, InterruptedException {
        return postgres(new Server(POSTGRES_URL), durable, arguments);
    }

    private static Server postgres(Server server, boolean durable, String... arguments)
            throws IOException, InterruptedException {
        Path bin = postgresPrograms();
        String data = server.folder + "/data";
        Path password = Files.writeString(server.folder.resolve("password"), PASSWORD);
        server.run(
                bin + "/initdb",
                "-D",
                data,
                "-U",
                USER,
                "--pwfile=" + password,
                "-A",
                "scram-sha-256",
                "-E",
                "UTF8",
                "--no-locale",
                "--no-sync");
        server.stop.addAll(List.of(bin + "/pg_ctl", "-D", data, "-m", "immediate", "stop"));
        return server.serve(
                arguments,
                bin + "/postgres",
                "-D",
                data,
                "-h",
                "127.0.0.1",
                "-p",
                "" + server.port,
                "-k",
                "",
                "-c",
                "fsync=" + durable);
    }

    public static Server mariaDb(String... arguments) throws IOException, InterruptedException {
        if (!Files.exists(Path.of("/usr/sbin/mariadbd"))) {
            throw new IOException("MariaDB is not installed. " + INSTALL);
        }
        Server server = new Server("jdbc:mariadb://127.0.0.1:%s/");
        String data = "--datadir=" + server.folder + "/data";
        // A server that starts deletes every temporary table in this folder, so no two servers may share one.
        String temporary = "--tmpdir=" + server.folder;
        Path users = Files.writeString(
                server.folder.resolve("users.sql"),
                "GRANT ALL ON *.* TO " + USER + "@'127.0.0.1' IDENTIFIED BY '" + PASSWORD + "' WITH GRANT OPTION;\n");
        server.run(
                "/usr/bin/mariadb-install-db",
                "--no-defaults",
                data,
                temporary,
                "--skip-test-db",
                "--innodb-log-file-size=16M");
        return server.serve(
                arguments,
                "/usr/sbin/mariadbd",
                "--no-defaults",
                data,
                temporary,
                "--bind-address=127.0.0.1",
                "--port=" + server.port,
                "--socket=" + server.folder + "/socket",
                "--skip-name-resolve",
                "--init-file=" + users,
                "--innodb-log-file-size=16M",
                "--innodb-flush-log-at-trx-commit=0",
                "--debug-no-sync");
    }

    public static Server postgresWithLogicalWal() throws IOException, InterruptedException {
        return postgres(false, "-c", "wal_level=logical");
    }

    /** With a logical log too. It signs its {@link #certificate} itself. */
    public static Server postgresWithOnlyTls() throws IOException, InterruptedException {
        Server server = new Server(POSTGRES_URL);
        Path key = server.folder.resolve("server.key");
        server.run(
                ("openssl req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=127.0.0.1 -addext subjectAltName=IP:127.0.0.1"
                                + " -keyout " + key + " -out " + server.certificate())
                        .split(" ", -1));
        Path rules =
                Files.writeString(server.folder.resolve("hba.conf"), "hostssl all all 127.0.0.1/32 scram-sha-256\n");
        return postgres(
                server,
                false,
                "--wal_level=logical",
                "--ssl=on",
                "--ssl_cert_file=" + server.certificate(),
                "--ssl_key_file=" + key,
                "--hba_file=" + rules);
    }

    public static Server mariaDbWithRowBinlog() throws IOException, InterruptedException {
        return mariaDb("--log-bin=binlog", "--binlog-format=ROW", "--server-id=1");
    }

    /** The newest of Debian's, unless {@code -Dpostgres.bin} names another folder. */
    public static Path postgresPrograms() throws IOException {
        String given = System.getProperty("postgres.bin");
        if (given != null) {
            return Path.of(given);
        }
        Path versions = Path.of("/usr/lib/postgresql");
        try (Stream<Path> all = Files.isDirectory(versions) ? Files.list(versions) : Stream.empty()) {
            return all.map(version -> version.resolve("bin"))
                    .filter(bin -> Files.exists(bin.resolve("initdb")))
                    .max(Comparator.naturalOrder())
                    .orElseThrow(() -> new IOException("PostgreSQL is not installed. " + INSTALL));
        }
    }

    public Path certificate() {
        return folder.resolve("server.crt");
    }

    public int port() {
        return port;
    }

    public String url(int throughPort) {
        return urlFormat.formatted(throughPort);
    }

    public Connection connect() throws SQLException {
        return DriverManager.getConnection(url(port), USER, PASSWORD);
    }

    // Neither server runs as root.
    private Process start(String... command) throws IOException {
        List<String> words = new ArrayList<>(
                IS_ROOT ? List.of("setpriv", "--reuid=nobody", "--regid=nogroup", "--clear-groups") : List.of());
        words.addAll(List.of(command));
        return new ProcessBuilder(words)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(
                        ProcessBuilder.Redirect.appendTo(folder.resolve("log").toFile()))
                .start();
    }

    private void run(String... command) throws IOException, InterruptedException {
        if (start(command).waitFor() != 0) {
            throw new IOException(command[0] + " failed: " + Files.readString(folder.resolve("log")));
        }
    }

    private Server serve(String[] arguments, String... command) throws IOException, InterruptedException {
        Process started =
                start(Stream.concat(Stream.of(command), Stream.of(arguments)).toArray(String[]::new));
        process = started;
        Runtime.getRuntime().addShutdownHook(new Thread(started::destroy));
        for (int tries = 0; started.isAlive() && tries < 600; tries++) {
            try {
                connect().close();
                return this;
            } catch (SQLException notYet) {
                Thread.sleep(100);
            }
        }
        started.destroyForcibly();
        throw new IOException(command[0] + " did not start: " + Files.readString(folder.resolve("log")));
    }

    @Override
    public void close() throws IOException {
        try {
            if (!stop.isEmpty()) {
                run(stop.toArray(String[]::new));
            }
            Objects.requireNonNull(process).destroyForcibly().waitFor();
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
        }
        Location.of(folder).deleteTree();
    }
}

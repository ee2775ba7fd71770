package dev.autoload.ledger;

import dev.autoload.problem.ErrorCode;
import dev.autoload.spec.TableId;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.UUID;
import org.apache.commons.io.function.IORunnable;

/**
 * Keeps the durable record of files and batches, in SQLite. One process writes it, under the data directory's lock, and
 * any number may read it meanwhile. Threads may share it.
 */
public final class Ledger implements AutoCloseable {
    private static final int NEWEST_VERSION = 3;
    private static final String FILE_NAME = "ledger.db";

    private final Database database;

    private Ledger(Database database) {
        this.database = database;
    }

    /** Creates or upgrades the ledger as needed. The caller holds the lock. */
    public static Ledger openForWriting(Path stateFolder) throws IOException {
        Files.createDirectories(stateFolder);
        Database database = connect(stateFolder);
        try {
            // secure_delete makes `unload --purge` true of the ledger's own pages.
            database.execute("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON");
            migrate(database);
            return new Ledger(database);
        } catch (IOException | RuntimeException failure) {
            database.close();
            throw failure;
        }
    }

    /** Changes nothing on disk: an older format is upgraded in memory. Where there is no ledger yet, this is an empty one. */
    public static Ledger openForReading(Path stateFolder) throws IOException {
        Path file = stateFolder.resolve(FILE_NAME);
        int version = 0;
        if (Files.exists(file)) {
            Database database = connect(stateFolder);
            database.execute("PRAGMA query_only = ON");
            version = version(database);
            if (version == NEWEST_VERSION) {
                return new Ledger(database);
            }
            database.close();
        }
        Database copy = Database.connect("jdbc:sqlite::memory:", FILE_NAME);
        if (version > 0) {
            copy.restore(file);
        }
        migrate(copy);
        return new Ledger(copy);
    }

    private static Database connect(Path stateFolder) {
        Path file = stateFolder.resolve(FILE_NAME);
        return Database.connect("jdbc:sqlite:" + file.toUri(), file.toString());
    }

    private static int version(Database database) {
        int version = (int) database.number("PRAGMA user_version");
        if (version > NEWEST_VERSION) {
            throw ErrorCode.NEWER_FORMAT.exception(
                    "The ledger has format %d, from a newer release; this one knows up to %d. Upgrade Autoload."
                            .formatted(version, NEWEST_VERSION));
        }
        return version;
    }

    private static void migrate(Database database) throws IOException {
        for (int next = version(database) + 1; next <= NEWEST_VERSION; next++) {
            int version = next;
            database.transaction(() -> {
                try (InputStream script = Ledger.class.getResourceAsStream("migration-" + version + ".sql")) {
                    database.execute(new String(Objects.requireNonNull(script).readAllBytes(), StandardCharsets.UTF_8));
                }
                if (version == 1) {
                    database.update(
                            "INSERT INTO ledger (id, last_number) VALUES (?, 0)",
                            UUID.randomUUID().toString());
                }
                database.execute("PRAGMA user_version = " + version);
            });
        }
    }

    /** Returns a random id, which is part of the name under which targets remember our batches. */
    public String id() {
        return database.first("SELECT id FROM ledger", row -> row.text("id")).orElseThrow();
    }

    /** Returns the name under which a table's target remembers the batches of this ledger. */
    public String writerOf(TableId pipeline) {
        return "autoload:" + id() + ":" + pipeline;
    }

    public boolean isBlank() {
        return database.number("SELECT last_number FROM ledger") == 0;
    }

    /** Takes over the identity of a ledger that was lost. */
    public void adoptId(String id) {
        database.update("UPDATE ledger SET id = ?", id);
    }

    /** Makes sure that later batches get higher numbers than this one, which some target has seen. */
    public void skipPast(long number) {
        database.update("UPDATE ledger SET last_number = ? WHERE last_number < ?", number, number);
    }

    /** All of the work's writes are stored durably, or none; its reads see one moment. Other threads wait for it. */
    public void transaction(IORunnable work) throws IOException {
        database.transaction(work);
    }

    /** Leaves no trace of deleted rows in the write-ahead log. Returns false when a reader prevented that. */
    public boolean scrub() {
        return database.number("PRAGMA wal_checkpoint(TRUNCATE)") == 0;
    }

    public Pipelines pipelines() {
        return new Pipelines(database);
    }

    public Batches batches() {
        return new Batches(database);
    }

    public Deliveries deliveries() {
        return new Deliveries(database);
    }

    public LedgerFiles files() {
        return new LedgerFiles(database);
    }

    public Entries entries() {
        return new Entries(database);
    }

    public Rejects rejects() {
        return new Rejects(database);
    }

    public Events events() {
        return new Events(database);
    }

    public JournalRows journal() {
        return new JournalRows(database);
    }

    public History history() {
        return new History(database);
    }

    public Retention retention() {
        return new Retention(database);
    }

    public AuditOutbox auditOutbox() {
        return new AuditOutbox(database);
    }

    @Override
    public void close() {
        database.close();
    }
}

package dev.autoload.target.sql;

import dev.autoload.io.Location;
import dev.autoload.io.Permissions;
import dev.autoload.spec.Application;
import dev.autoload.spec.Connection;
import dev.autoload.spec.TableId;
import dev.autoload.target.sql.SqlDialect.Access;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.SQLException;
import java.util.List;

/** Has a database write tables anew, since it keeps deleted rows in its files until it needs their space. */
public final class FreeSpace {
    private static final String COPY = "autoload_copy";

    private final SqlDatabase database;
    private final SqlDialect dialect;

    public FreeSpace(Application application, Connection connection) {
        this.database = new SqlDatabase(application, connection);
        this.dialect = database.dialect();
    }

    /** Whether the database is a server, whose own logs and backups are out of reach. */
    public boolean isServer() {
        return dialect.file().isEmpty();
    }

    /** Safe to cut short. Other users of the tables wait meanwhile. */
    public void erase(List<TableId> tables) throws IOException {
        database.with(Access.WRITE, session -> {
            session.connection().setAutoCommit(true);
            if (dialect.file().isPresent()) {
                replaceByCopy(session, dialect.file().get().toRealPath());
            } else {
                for (TableId table : tables) {
                    rewrite(session, dialect.table(dialect.stored(table)));
                }
            }
            return session;
        });
    }

    // The planner's statistics hold a column's most common values, so they are gathered anew as well.
    private void rewrite(Session session, String table) throws SQLException {
        if (dialect instanceof PostgresDialect) {
            session.execute("VACUUM (FULL, ANALYZE) " + table);
        } else {
            session.execute("ALTER TABLE " + table + " FORCE");
            session.execute("ANALYZE TABLE " + table);
        }
    }

    /** DuckDB can only copy a whole database. The session's lock keeps other processes out of the file meanwhile. */
    private void replaceByCopy(Session session, Path file) throws SQLException, IOException {
        String catalog = session.query("SELECT current_database()").get(0).get(0);
        if (session.finds("SELECT 1 FROM duckdb_databases() WHERE database_name = ? AND encrypted", catalog)) {
            throw new SQLException("Autoload does not copy an encrypted database");
        }
        Location folder = Location.of(file.resolveSibling("." + file.getFileName() + ".autoload-copy"));
        folder.deleteTree();
        folder.createFolder(Permissions.OWNERS_FOLDER);
        Path copy = folder.resolve("copy.duckdb").localPath().orElseThrow();
        try {
            session.execute("CHECKPOINT");
            session.execute("ATTACH '" + copy.toString().replace("'", "''") + "' AS " + COPY);
            session.execute("COPY FROM DATABASE " + dialect.quote(catalog) + " TO " + COPY);
            session.execute("DETACH " + COPY);
            Permissions.copy(file, copy);
            Location.of(copy).sync();
            Files.move(copy, file, StandardCopyOption.ATOMIC_MOVE);
            Location.of(file).parent().sync();
        } finally {
            folder.deleteTree();
        }
    }
}

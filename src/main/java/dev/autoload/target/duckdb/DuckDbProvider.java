package dev.autoload.target.duckdb;

import dev.autoload.spec.Application;
import dev.autoload.spec.Connection;
import dev.autoload.target.RowEngine;
import dev.autoload.target.Target;
import dev.autoload.target.TargetProvider;
import dev.autoload.target.sql.SqlTarget;
import java.nio.file.Path;
import java.util.Optional;

/** Serves the connections to a DuckDB file on this machine. */
public final class DuckDbProvider implements TargetProvider {
    @Override
    public Hint hint() {
        return new Hint(SqlTarget.CONNECTION_KIND, DuckDbDialect.URL_PREFIX + " and a file");
    }

    @Override
    public boolean serves(Application application, Connection connection) {
        return fileOf(application, connection).isPresent();
    }

    @Override
    public Target open(Application application, Connection connection, RowEngine engine) {
        Path file = fileOf(application, connection).orElseThrow();
        return new SqlTarget(application, connection, new DuckDbDialect(file), engine);
    }

    private static Optional<Path> fileOf(Application application, Connection connection) {
        String url = connection.jdbcUrl();
        if (!url.startsWith(DuckDbDialect.URL_PREFIX)) {
            return Optional.empty();
        }
        String file = url.substring(DuckDbDialect.URL_PREFIX.length()).split(";", 2)[0];
        return file.matches("|:memory:.*|(md|motherduck|ducklake|memory):.*")
                ? Optional.empty()
                : application.root().resolveSetting(file).localPath();
    }
}

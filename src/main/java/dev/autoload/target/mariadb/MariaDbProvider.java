package dev.autoload.target.mariadb;

import dev.autoload.spec.Application;
import dev.autoload.spec.Connection;
import dev.autoload.target.RowEngine;
import dev.autoload.target.Target;
import dev.autoload.target.TargetProvider;
import dev.autoload.target.sql.SqlTarget;

/** Serves the connections to MariaDB, which may also be named by the URL of MySQL. */
public final class MariaDbProvider implements TargetProvider {
    @Override
    public Hint hint() {
        return new Hint(SqlTarget.CONNECTION_KIND, "jdbc:mariadb:");
    }

    @Override
    public boolean serves(Application application, Connection connection) {
        return connection.jdbcUrl().startsWith("jdbc:mariadb:")
                || connection.jdbcUrl().startsWith("jdbc:mysql:");
    }

    @Override
    public Target open(Application application, Connection connection, RowEngine engine) {
        return new SqlTarget(application, connection, new MariaDbDialect(), engine);
    }
}

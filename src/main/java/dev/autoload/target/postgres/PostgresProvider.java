package dev.autoload.target.postgres;

import dev.autoload.spec.Application;
import dev.autoload.spec.Connection;
import dev.autoload.target.RowEngine;
import dev.autoload.target.Target;
import dev.autoload.target.TargetProvider;
import dev.autoload.target.sql.SqlTarget;

public final class PostgresProvider implements TargetProvider {
    @Override
    public Hint hint() {
        return new Hint(SqlTarget.CONNECTION_KIND, "jdbc:postgresql:");
    }

    @Override
    public boolean serves(Application application, Connection connection) {
        return connection.jdbcUrl().startsWith("jdbc:postgresql:");
    }

    @Override
    public Target open(Application application, Connection connection, RowEngine engine) {
        return new SqlTarget(application, connection, new PostgresDialect(), engine);
    }
}

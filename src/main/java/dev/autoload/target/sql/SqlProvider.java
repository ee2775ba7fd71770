package dev.autoload.target.sql;

import dev.autoload.spec.Application;
import dev.autoload.spec.Connection;
import dev.autoload.target.RowEngine;
import dev.autoload.target.Target;
import dev.autoload.target.TargetProvider;

// BRIDGE: each database gets a provider of its own
public final class SqlProvider implements TargetProvider {
    @Override
    public Hint hint() {
        return new Hint(
                "one of type jdbc whose url starts with",
                "jdbc:postgresql:, jdbc:mariadb:, or jdbc:duckdb: and a file");
    }

    @Override
    public boolean serves(Application application, Connection connection) {
        return !connection.isLocalDelta();
    }

    @Override
    public Target open(Application application, Connection connection, RowEngine engine) {
        return new SqlTarget(application, connection, engine);
    }
}

package dev.autoload.directory;

import dev.autoload.ledger.TableAddress;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.spark.SparkEngine;
import dev.autoload.spec.Application;
import dev.autoload.spec.ApplicationKeys;
import dev.autoload.spec.Connection;
import dev.autoload.spec.TableId;
import dev.autoload.spec.TableSpec;
import dev.autoload.target.Target;
import dev.autoload.target.delta.DeltaTarget;
import dev.autoload.target.sql.SqlTarget;
import java.io.Closeable;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;

/** The sink of each connection, opened when a table first uses it. */
public final class Targets implements Closeable {
    private final SparkEngine engine;
    private final Application application;
    private final Map<String, Target> opened = new HashMap<>();

    public Targets(SparkEngine engine) {
        this.engine = engine;
        this.application = engine.application();
    }

    public TableAddress targetOf(TableSpec spec) {
        return target(application.connectionOf(spec), spec.target());
    }

    public TableAddress auditTarget(String table) {
        return target(application.auditConnection(), new TableId(application.get(ApplicationKeys.AUDIT_DOMAIN), table));
    }

    private static TableAddress target(Connection connection, TableId table) {
        return new TableAddress(connection.isLocalDelta() ? TableAddress.LOCAL : connection.name(), table);
    }

    public synchronized Target of(TableAddress target) {
        return opened.computeIfAbsent(target.connection(), this::open);
    }

    private Target open(String name) {
        if (name.equals(TableAddress.LOCAL)) {
            return new DeltaTarget(engine);
        }
        Connection connection = application.connections().get(name);
        if (connection == null || connection.isLocalDelta()) {
            throw new AutoloadException(
                    ErrorCode.SPEC_INVALID,
                    "Its rows are in the database of the connection '%s', which the settings no longer have. Declare it again, or rebuild the table."
                            .formatted(name));
        }
        return new SqlTarget(engine, connection);
    }

    @Override
    public synchronized void close() throws IOException {
        for (Target sink : opened.values()) {
            sink.close();
        }
    }
}

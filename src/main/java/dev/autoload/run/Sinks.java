package dev.autoload.run;

import dev.autoload.engine.Engine;
import dev.autoload.ledger.Target;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.sink.Sink;
import dev.autoload.sink.delta.DeltaSink;
import dev.autoload.sink.jdbc.JdbcSink;
import dev.autoload.spec.Application;
import dev.autoload.spec.ApplicationKeys;
import dev.autoload.spec.Connection;
import dev.autoload.spec.TableId;
import dev.autoload.spec.TableSpec;
import java.io.Closeable;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;

/** The sink of each connection, opened when a table first uses it. */
final class Sinks implements Closeable {
    private final Engine engine;
    private final Application application;
    private final Map<String, Sink> opened = new HashMap<>();

    Sinks(Engine engine) {
        this.engine = engine;
        this.application = engine.application();
    }

    Target targetOf(TableSpec spec) {
        return target(application.connectionOf(spec), spec.target());
    }

    Target auditTarget(String table) {
        return target(application.auditConnection(), new TableId(application.get(ApplicationKeys.AUDIT_DOMAIN), table));
    }

    private static Target target(Connection connection, TableId table) {
        return new Target(connection.isLocalDelta() ? Target.LOCAL : connection.name(), table);
    }

    synchronized Sink of(Target target) {
        return opened.computeIfAbsent(target.connection(), this::open);
    }

    private Sink open(String name) {
        if (name.equals(Target.LOCAL)) {
            return new DeltaSink(engine);
        }
        Connection connection = application.connections().get(name);
        if (connection == null || connection.isLocalDelta()) {
            throw new AutoloadException(
                    ErrorCode.SPEC_INVALID,
                    "Its rows are in the database of the connection '%s', which the settings no longer have. Declare it again, or rebuild the table."
                            .formatted(name));
        }
        return new JdbcSink(engine, connection);
    }

    @Override
    public synchronized void close() throws IOException {
        for (Sink sink : opened.values()) {
            sink.close();
        }
    }
}

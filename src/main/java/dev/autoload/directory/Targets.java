package dev.autoload.directory;

import dev.autoload.ledger.TableAddress;
import dev.autoload.problem.ErrorCode;
import dev.autoload.rows.RowJobs;
import dev.autoload.spark.SparkEngine;
import dev.autoload.spec.Application;
import dev.autoload.spec.ApplicationKeys;
import dev.autoload.spec.Connection;
import dev.autoload.spec.TableId;
import dev.autoload.spec.TableSpec;
import dev.autoload.target.TableScanner;
import dev.autoload.target.Target;
import dev.autoload.target.TargetProviders;
import java.io.Closeable;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Holds the target of each connection, which it opens when a table first uses it. */
public final class Targets implements Closeable {
    private final SparkEngine engine;
    private final Application application;
    private final Map<String, Target> opened = new HashMap<>();

    public Targets(SparkEngine engine) {
        this.engine = engine;
        this.application = engine.application();
    }

    public TableAddress addressOf(TableSpec spec) {
        return new TableAddress(nameOf(application.connectionOf(spec)), spec.target());
    }

    public TableAddress auditAddress(String table) {
        TableId id = new TableId(application.get(ApplicationKeys.AUDIT_DOMAIN), table);
        return new TableAddress(nameOf(application.auditConnection()), id);
    }

    private static String nameOf(Connection connection) {
        return connection.isLocalDelta() ? TableAddress.LOCAL : connection.name();
    }

    public Target of(TableAddress address) {
        return of(connectionNamed(address.connection()));
    }

    public synchronized Target of(Connection connection) {
        return opened.computeIfAbsent(
                nameOf(connection), name -> TargetProviders.open(application, connection, engine.rowEngine()));
    }

    /** Returns a scanner of the table, which must exist by the time that it is used. */
    public TableScanner scanner(TableAddress address) {
        return (columns, rows) -> of(address).scan(address.table(), columns, rows);
    }

    /** Returns the table, and then the child tables that the writer has given it. */
    public List<TableId> withChildren(TableAddress address, String writer) throws IOException {
        return Stream.concat(
                        Stream.of(address.table()), of(address).childrenOf(address.table(), writer, List.of()).stream())
                .toList();
    }

    public RowJobs jobs() {
        return engine.jobs();
    }

    public void warmUp() {
        engine.warmUp();
    }

    private Connection connectionNamed(String name) {
        if (name.equals(TableAddress.LOCAL)) {
            return Connection.LOCAL;
        }
        Connection connection = application.connections().get(name);
        if (connection == null || connection.isLocalDelta()) {
            throw ErrorCode.SPEC_INVALID.exception(
                    "Its rows are in the database of the connection '%s', which the settings no longer have. Declare it again, or rebuild the table."
                            .formatted(name));
        }
        return connection;
    }

    @Override
    public synchronized void close() throws IOException {
        for (Target target : opened.values()) {
            target.close();
        }
    }
}

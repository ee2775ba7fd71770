package dev.autoload.target.sql;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Wraps the connections of a real database. Where the dialect's DDL is not transactional, every DDL statement commits,
 * even one for a temporary table. After a chosen statement the connection breaks, and the statement's reply is lost.
 */
final class FaultyConnections {
    private static final Pattern DDL =
            Pattern.compile("(?i)\\s*(CREATE|ALTER|DROP|COMMENT|RENAME|TRUNCATE|GRANT|REVOKE)\\b");
    private static final Pattern CHANGES_ROWS = Pattern.compile("(?i)\\s*(INSERT|UPDATE|DELETE|MERGE|LOAD|COPY)\\b");
    private static final Pattern LASTING_WRITE =
            Pattern.compile("(?!SELECT|WITH|SET|SHOW|USE|ANALYZE|CREATE TEMPORARY|INSERT INTO \\S*_autoload_work)");

    private final SqlDialect dialect;
    private final Pattern counted;
    private int untilBreak;
    private final List<String> statements = new ArrayList<>();
    private final List<String> ddlAmidRows = new ArrayList<>();
    private boolean hasChangedRows;

    /** Takes the number of the last statement that is to run, counted from 1. */
    FaultyConnections(SqlDialect dialect, int breakAfter) {
        this(dialect, Pattern.compile(""), breakAfter);
    }

    private FaultyConnections(SqlDialect dialect, Pattern counted, int breakAfter) {
        this.dialect = dialect;
        this.counted = counted;
        this.untilBreak = breakAfter;
    }

    /** Counts only the statements that may change a table which outlasts the session. */
    static FaultyConnections breakingAfterWrite(SqlDialect dialect, int breakAfter) {
        return new FaultyConnections(dialect, LASTING_WRITE, breakAfter);
    }

    /** Returns the statements that ran. */
    List<String> statements() {
        return statements;
    }

    /** Returns the DDL that committed a change of rows, in any table, before the product did. */
    List<String> ddlAmidRows() {
        return ddlAmidRows;
    }

    /** Returns the dialect, whose connections are wrapped. */
    SqlDialect dialect() {
        return (SqlDialect) intercept(
                dialect,
                dialect.getClass().getInterfaces()[0],
                (method, arguments, call) -> method.equals("connect") ? wrap((Connection) call.call()) : call.call());
    }

    private Object wrap(Connection real) {
        return intercept(real, Connection.class, (method, arguments, call) -> switch (method) {
            case "commit" -> run(real, "COMMIT", call);
            case "createStatement" -> wrap(real, call.call(), Statement.class, null);
            case "prepareStatement" -> wrap(real, call.call(), PreparedStatement.class, (String) arguments[0]);
            default -> call.call();
        });
    }

    private Object wrap(Connection real, Object statement, Class<?> type, @Nullable String prepared) {
        return intercept(
                statement,
                type,
                (method, arguments, call) -> method.startsWith("execute")
                        ? run(real, prepared == null ? (String) arguments[0] : prepared, call)
                        : call.call());
    }

    private Object run(Connection real, String sql, Callable<Object> call) throws Exception {
        boolean commits = !dialect.hasTransactionalDdl() && DDL.matcher(sql).lookingAt();
        if (commits && hasChangedRows) {
            ddlAmidRows.add(sql);
        }
        Object result = call.call();
        if (commits) {
            real.commit();
        }
        hasChangedRows = !commits
                && !sql.equals("COMMIT")
                && (hasChangedRows || CHANGES_ROWS.matcher(sql).lookingAt());
        statements.add(sql);
        untilBreak -= counted.matcher(sql).lookingAt() ? 1 : 0;
        if (untilBreak == 0) {
            real.close();
            throw new SQLException("The connection broke", "08006");
        }
        return result;
    }

    @FunctionalInterface
    private interface Interceptor {
        Object around(String method, Object[] arguments, Callable<Object> call) throws Exception;
    }

    private static Object intercept(Object real, Class<?> type, Interceptor interceptor) {
        return Proxy.newProxyInstance(
                FaultyConnections.class.getClassLoader(),
                new Class<?>[] {type},
                (proxy, method, arguments) -> interceptor.around(method.getName(), arguments, () -> {
                    try {
                        return method.invoke(real, arguments);
                    } catch (InvocationTargetException thrown) {
                        throw thrown.getCause() instanceof Exception cause ? cause : thrown;
                    }
                }));
    }
}

package dev.autoload.source.log;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;
import org.postgresql.core.BaseConnection;

/**
 * Keeps Debezium from parsing PostgreSQL's values. It would stop at an interval of more than 2^31 hours, and read an infinite one
 * as zero. It has no setting for that, but leaves the text of an enum alone. So its query of the catalog is changed to call
 * every type an enum, except {@code bytea}, which it decodes well, and arrays, whose text it keeps anyway.
 */
record RawTextConnection(Object target) implements InvocationHandler {
    private static final String CATEGORY = "t.typcategory as category";
    private static final String AS_ENUM =
            "CASE WHEN t.oid = 'pg_catalog.bytea'::regtype OR t.typcategory = 'A' THEN t.typcategory ELSE 'E' END as category";

    static Connection on(Connection connection) {
        return proxy(BaseConnection.class, connection);
    }

    private static <T> T proxy(Class<T> type, Object target) {
        return type.cast(Proxy.newProxyInstance(
                RawTextConnection.class.getClassLoader(), new Class<?>[] {type}, new RawTextConnection(target)));
    }

    @Override
    public @Nullable Object invoke(Object proxy, Method method, @Nullable Object @Nullable [] arguments)
            throws Throwable {
        if (arguments != null && arguments[0] instanceof String sql) {
            arguments[0] = sql.replace(CATEGORY, AS_ENUM);
        }
        try {
            Object result = method.invoke(target, arguments);
            return method.getName().equals("createStatement") ? proxy(Statement.class, result) : result;
        } catch (InvocationTargetException thrown) {
            throw thrown.getTargetException();
        }
    }
}

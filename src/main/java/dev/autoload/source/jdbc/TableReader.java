package dev.autoload.source.jdbc;

import dev.autoload.spec.source.SourceKeys;
import dev.autoload.type.DataType.Scalar;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Queries one table on one connection, in one transaction. The check throws when reading is to end. */
record TableReader(SourceDialect dialect, Connection connection, TablePlan plan, Runnable check) {
    private static final int FIRST_FETCH_ROWS = 16;
    private static final int FETCH_GROWTH = 8;
    private static final long FETCH_BYTES = 16L << 20;
    private static final int VALUE_OVERHEAD_BYTES = 16;

    @FunctionalInterface
    interface Rows {
        /** Takes a row, in which a null element is a null. The array is reused, but its values are not. */
        void take(byte[][] row, boolean isFlagged) throws IOException;
    }

    String quote(CatalogColumn column) {
        return dialect.quote(column.name());
    }

    long count(long limit) throws SQLException {
        return SourceSql.first(connection, dialect.count(plan.table(), limit), row -> row.getLong(1));
    }

    /** Returns the column's {@code MIN} or {@code MAX} as text, in hex if it is binary, or nothing if it has only nulls. */
    Optional<String> extreme(String function, CatalogColumn column, QueryCondition among) throws SQLException {
        String value = dialect.select(function + "(" + quote(column) + ")", column);
        try (PreparedStatement statement = prepare(value, List.of(), among);
                ResultSet row = statement.executeQuery()) {
            return Optional.ofNullable(row.next() ? dialect.read(row, 1, column) : null)
                    .map(bytes -> column.type() == Scalar.BINARY
                            ? HexFormat.of().formatHex(bytes)
                            : new String(bytes, StandardCharsets.UTF_8));
        }
    }

    void readRows(QueryCondition where, @Nullable QueryCondition flag, Rows rows) throws SQLException, IOException {
        read(plan.columns().stream().map(TablePlan.Column::source).toList(), where, flag, rows);
    }

    /** Streams the rows, and tells of each whether the flag holds for it. */
    void read(List<CatalogColumn> selected, QueryCondition where, @Nullable QueryCondition flag, Rows rows)
            throws SQLException, IOException {
        String list = selected.stream()
                        .map(column -> dialect.select(quote(column), column))
                        .collect(Collectors.joining(", "))
                + (flag == null ? "" : ", CASE WHEN " + flag.sql() + " THEN 1 ELSE 0 END");
        try (PreparedStatement statement = prepare(list, flag == null ? List.of() : flag.values(), where)) {
            statement.setFetchSize(Math.min(FIRST_FETCH_ROWS, plan.rules().get(SourceKeys.FETCH_SIZE)));
            try {
                stream(statement.executeQuery(), selected.toArray(CatalogColumn[]::new), flag != null, rows);
            } catch (IOException | RuntimeException failure) {
                // Closing the statement would first fetch all that is left.
                SourceConnections.abort(connection);
                throw failure;
            }
        }
    }

    /** A driver holds all the rows of a fetch, so fetches start small, and stay small while rows are large. */
    private void stream(ResultSet result, CatalogColumn[] columns, boolean hasFlag, Rows rows)
            throws SQLException, IOException {
        byte[][] row = new byte[columns.length][];
        int mostRows = plan.rules().get(SourceKeys.FETCH_SIZE);
        int fetchRows = Math.min(FIRST_FETCH_ROWS, mostRows);
        int count = 0;
        long bytes = 0;
        check.run();
        while (result.next()) {
            for (int i = 0; i < columns.length; i++) {
                byte[] value = dialect.read(result, i + 1, columns[i]);
                bytes += VALUE_OVERHEAD_BYTES + (value == null ? 0 : value.length);
                row[i] = value;
            }
            rows.take(row, hasFlag && result.getInt(columns.length + 1) == 1);
            if (++count == fetchRows) {
                check.run();
                long fitting = Math.max(1, FETCH_BYTES * count / bytes);
                fetchRows = (int) Math.min(mostRows, Math.min(fitting, (long) FETCH_GROWTH * count));
                result.setFetchSize(fetchRows);
                count = 0;
                bytes = 0;
            }
        }
    }

    private PreparedStatement prepare(String list, List<QueryCondition.Value> ofList, QueryCondition where)
            throws SQLException {
        PreparedStatement statement = connection.prepareStatement(
                "SELECT " + list + " FROM " + dialect.from(plan.table()) + " WHERE " + where.sql());
        int index = 1;
        for (QueryCondition.Value value :
                Stream.concat(ofList.stream(), where.values().stream()).toList()) {
            value.bind(dialect, statement, index++);
        }
        return statement;
    }
}

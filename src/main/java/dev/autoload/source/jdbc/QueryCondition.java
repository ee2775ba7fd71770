package dev.autoload.source.jdbc;

import dev.autoload.type.DataType.Scalar;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;

/** Holds an SQL condition with its parameters. */
record QueryCondition(String sql, List<Value> values) {
    static final QueryCondition ALWAYS = new QueryCondition("1 = 1", List.of());

    /** Describes a value of a column, as a {@link SourceDialect} reads it. */
    record Value(CatalogColumn column, byte[] bytes) {
        /** A binary value's text is hex. */
        Value(CatalogColumn column, String text) {
            this(
                    column,
                    column.type() == Scalar.BINARY
                            ? HexFormat.of().parseHex(text)
                            : text.getBytes(StandardCharsets.UTF_8));
        }

        /** Numbers are bound as numbers, since some databases compare them with text as doubles. */
        void bind(SourceDialect dialect, PreparedStatement statement, int index) throws SQLException {
            String text = new String(bytes, StandardCharsets.UTF_8);
            if (column.type() == Scalar.BINARY) {
                statement.setBytes(index, bytes);
            } else if (column.isExactNumber() && !column.typeName().equals("money") && text.matches("-?\\d{1,18}")) {
                statement.setLong(index, Long.parseLong(text));
            } else if (column.isExactNumber() && !column.typeName().equals("money") && text.matches("-?[\\d.]+")) {
                statement.setBigDecimal(index, new BigDecimal(text));
            } else if (column.isTemporal()
                    && NumericScale.numberOf(column, text).isPresent()) {
                dialect.bindTime(statement, index, column, TimestampDecoder.inUtc(bytes));
            } else {
                dialect.bindText(statement, index, column, text);
            }
        }
    }

    static QueryCondition of(String sql, Value... values) {
        return new QueryCondition(sql, List.of(values));
    }

    static QueryCondition any(List<QueryCondition> conditions) {
        return joined(conditions, " OR ");
    }

    static QueryCondition all(List<QueryCondition> conditions) {
        return joined(conditions, " AND ");
    }

    private static QueryCondition joined(List<QueryCondition> conditions, String operator) {
        String sql = conditions.stream().map(QueryCondition::sql).collect(Collectors.joining(operator, "(", ")"));
        return new QueryCondition(
                sql, conditions.stream().flatMap(each -> each.values.stream()).toList());
    }
}

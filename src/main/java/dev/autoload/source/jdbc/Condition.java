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
record Condition(String sql, List<Value> values) {
    static final Condition ALWAYS = new Condition("1 = 1", List.of());

    /** Describes a value of a column, as a {@link Flavour} reads it. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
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
        void bind(Flavour flavour, PreparedStatement statement, int index) throws SQLException {
            String text = new String(bytes, StandardCharsets.UTF_8);
            if (column.type() == Scalar.BINARY) {
                statement.setBytes(index, bytes);
            } else if (column.isExactNumber() && !column.typeName().equals("money") && text.matches("-?\\d{1,18}")) {
                statement.setLong(index, Long.parseLong(text));
            } else if (column.isExactNumber() && !column.typeName().equals("money") && text.matches("-?[\\d.]+")) {
                statement.setBigDecimal(index, new BigDecimal(text));
            } else if (column.isTemporal() && Scale.numberOf(column, text).isPresent()) {
                flavour.bindTime(statement, index, column, TimeValue.inUtc(bytes));
            } else {
                flavour.bindText(statement, index, column, text);
            }
        }
    }

    static Condition of(String sql, Value... values) {
        return new Condition(sql, List.of(values));
    }

    static Condition any(List<Condition> conditions) {
        return joined(conditions, " OR ");
    }

    static Condition all(List<Condition> conditions) {
        return joined(conditions, " AND ");
    }

    private static Condition joined(List<Condition> conditions, String operator) {
        return new Condition(
                conditions.stream().map(Condition::sql).collect(Collectors.joining(operator, "(", ")")),
                conditions.stream()
                        .flatMap(condition -> condition.values.stream())
                        .toList());
    }
}

package dev.autoload.target.sql;

import dev.autoload.target.Filter;
import dev.autoload.target.Removal;
import dev.autoload.target.sql.SqlType.Kind;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** A condition on a table's rows, with the values of its parameters. */
record SqlCondition(String sql, List<String> parameters) {
    static final SqlCondition ALL = new SqlCondition("1 = 1", List.of());

    /** Returns a condition that at least the filter's rows pass. It is {@link #ALL} where SQL could miss one of them. */
    static SqlCondition of(Filter filter, LiveTable live) {
        SqlDialect dialect = live.dialect();
        Optional<SqlCondition> condition = Optional.empty();
        if (filter instanceof Filter.IsNull isNull) {
            // JSON has a null of its own, which is read as null and is none in SQL.
            condition = live.column(isNull.column())
                    .filter(column -> !live.mayHoldJson(column))
                    .map(column -> new SqlCondition(dialect.quote(column.name()) + " IS NULL", List.of()));
        } else if (filter instanceof Filter.Before before) {
            // The database has microseconds, so the moment is rounded up to one.
            condition = live.column(before.column())
                    .filter(column -> column.type().kind() == Kind.TIMESTAMP)
                    .map(column -> before(dialect, column, before.moment().plusNanos(999)));
        } else if (filter instanceof Filter.RemovedBy removedBy) {
            condition = removedBy(removedBy.removal(), live);
        }
        return condition.orElse(ALL);
    }

    static SqlCondition before(SqlDialect dialect, DeclaredTable.Column column, Instant moment) {
        return new SqlCondition(dialect.quote(column.name()) + " < " + dialect.timestamp(moment), List.of());
    }

    private static Optional<SqlCondition> removedBy(Removal removal, LiveTable live) {
        Map<String, String> quoted = new HashMap<>();
        for (String name :
                removal.matches().stream().flatMap(SqlCondition::columnsOf).toList()) {
            DeclaredTable.Column column = live.column(name).orElse(null);
            if (column == null || column.type().kind() != Kind.TEXT) {
                return Optional.empty();
            }
            quoted.put(name, live.dialect().quote(column.name()));
        }
        List<String> any = new ArrayList<>(List.of(removal.all() ? ALL.sql() : "1 = 0"));
        List<String> parameters = new ArrayList<>();
        for (SqlCondition match : matching(removal, live.dialect(), name -> Objects.requireNonNull(quoted.get(name)))) {
            any.add("(" + match.sql() + ")");
            parameters.addAll(match.parameters());
        }
        return parameters.size() > SqlSession.MOST_PARAMETERS
                ? Optional.empty()
                : Optional.of(new SqlCondition(String.join(" OR ", any), parameters));
    }

    private static Stream<String> columnsOf(Removal.Match match) {
        return Stream.concat(Stream.of(match.column()), match.within().stream().map(Removal.Equal::column));
    }

    /** Returns the conditions that together take the rows of the removal's matches. Each fits one statement. */
    static List<SqlCondition> matching(Removal removal, SqlDialect dialect, UnaryOperator<String> quotedColumn) {
        List<SqlCondition> conditions = new ArrayList<>();
        for (Removal.Match match : removal.matches()) {
            for (List<String> values : SqlFragments.inStatements(match.values())) {
                StringBuilder sql = new StringBuilder(dialect.exactText(quotedColumn.apply(match.column())));
                sql.append(" IN (?").append(", ?".repeat(values.size() - 1)).append(')');
                List<String> parameters = new ArrayList<>(values);
                for (Removal.Equal equal : match.within()) {
                    sql.append(" AND ")
                            .append(dialect.exactText(quotedColumn.apply(equal.column())))
                            .append(" = ?");
                    parameters.add(equal.value());
                }
                conditions.add(new SqlCondition(sql.toString(), parameters));
            }
        }
        return conditions;
    }
}

package dev.autoload.source.jdbc;

import dev.autoload.spec.setting.Settings;
import dev.autoload.spec.source.SourceKeys;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Cuts a table into jobs. Their conditions hold for each row exactly once, whatever is written meanwhile. */
final class TableSplitter {
    private static final List<QueryCondition> WHOLE = List.of(QueryCondition.ALWAYS);

    private TableSplitter() {}

    private static Optional<CatalogColumn> columnOf(TablePlan plan) {
        Optional<String> stated = plan.rules().find(SourceKeys.SPLIT_KEY);
        return stated.isPresent()
                ? plan.table().column(stated.get())
                : plan.key().stream().findFirst().flatMap(plan.table()::column).filter(CatalogColumn::isWhole);
    }

    static List<QueryCondition> of(TableReader reader) throws SQLException {
        Settings rules = reader.plan().rules();
        int most = rules.find(SourceKeys.MAX_JOBS).orElse(rules.get(SourceKeys.THREADS));
        long leastRows = rules.get(SourceKeys.MIN_ROWS_PER_JOB);
        CatalogColumn column = columnOf(reader.plan()).orElse(null);
        if (column == null || most == 1) {
            return WHOLE;
        }
        int count = (int) Math.min(most, reader.count(most * leastRows) / leastRows);
        if (count < 2) {
            return WHOLE;
        }
        List<QueryCondition> jobs =
                switch (rules.get(SourceKeys.SPLIT)) {
                    case RANGE -> ranges(reader.quote(column), bounds(reader, column, count));
                    case MODULO ->
                        IntStream.range(0, count)
                                .mapToObj(rest -> remainder(reader.quote(column), count, rest))
                                .toList();
                };
        List<QueryCondition> withNulls = new ArrayList<>(jobs);
        if (column.isNullable()) {
            withNulls.set(
                    0, QueryCondition.any(List.of(jobs.get(0), QueryCondition.of(reader.quote(column) + " IS NULL"))));
        }
        return withNulls;
    }

    /** A negative key has a negative remainder, and NaN one above all numbers. */
    private static QueryCondition remainder(String column, int count, int rest) {
        return QueryCondition.of(
                "ABS(MOD(" + column + ", " + count + ")) " + (rest == count - 1 ? ">= " : "= ") + rest);
    }

    private static List<QueryCondition> ranges(String column, List<QueryCondition.Value> bounds) {
        List<QueryCondition> jobs = new ArrayList<>();
        for (int i = 0; i <= bounds.size(); i++) {
            List<QueryCondition> sides = new ArrayList<>(WHOLE);
            if (i > 0) {
                sides.add(QueryCondition.of(column + " >= ?", bounds.get(i - 1)));
            }
            if (i < bounds.size()) {
                sides.add(QueryCondition.of(column + " < ?", bounds.get(i)));
            }
            jobs.add(QueryCondition.all(sides));
        }
        return jobs;
    }

    /** Returns the bounds in rising order. There are none when an end of the range, such as infinity, is not a number. */
    private static List<QueryCondition.Value> bounds(TableReader reader, CatalogColumn column, int count)
            throws SQLException {
        Optional<BigDecimal> least = reader.extreme("MIN", column, QueryCondition.ALWAYS)
                .flatMap(text -> NumericScale.numberOf(column, text));
        Optional<BigDecimal> greatest = reader.extreme("MAX", column, QueryCondition.ALWAYS)
                .flatMap(text -> NumericScale.numberOf(column, text));
        if (least.isEmpty() || greatest.isEmpty()) {
            return List.of();
        }
        BigDecimal span = greatest.get().subtract(least.get());
        return IntStream.range(1, count)
                .mapToObj(i -> least.get()
                        .add(span.multiply(BigDecimal.valueOf(i))
                                .divide(BigDecimal.valueOf(count), RoundingMode.CEILING)))
                .map(bound -> NumericScale.textOf(column, bound))
                .distinct()
                .map(text -> new QueryCondition.Value(column, text))
                .toList();
    }
}

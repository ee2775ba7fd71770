package dev.autoload.source.jdbc;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.autoload.problem.ErrorCode;
import dev.autoload.source.ExactJson;
import dev.autoload.spec.source.SourceKeys;
import dev.autoload.type.DataType.Scalar;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;

/**
 * Holds how far a KEY table has been read: the greatest value that each cursor column had.
 *
 * @param marks one for each of the plan's cursor columns; empty where it had none
 * @param unstatedLookback applies to times where the table's rules state no lookback
 */
record Cursor(TablePlan plan, List<Optional<String>> marks, Duration unstatedLookback) {
    /** This lookback covers transactions that commit late, and a local clock that is set back in autumn. */
    static final Duration DEFAULT_LOOKBACK = Duration.ofHours(1);

    /** A clock without a zone may be this far ahead of UTC. */
    private static final Duration EASTMOST = Duration.ofHours(14);

    /** Reads the cursor's present values. It skips future times, since one would hide every change until then. */
    static Cursor of(TableReader reader) throws SQLException {
        List<Optional<String>> marks = new ArrayList<>();
        for (CatalogColumn column : reader.plan().cursor()) {
            QueryCondition among = QueryCondition.ALWAYS;
            if (column.isTemporal()) {
                LocalDateTime latest =
                        LocalDateTime.now(ZoneOffset.UTC).plus(column.isZoned() ? Duration.ZERO : EASTMOST);
                among = QueryCondition.of(
                        reader.quote(column) + " <= ?",
                        new QueryCondition.Value(column, NumericScale.textOf(column, NumericScale.micros(latest))));
            }
            marks.add(reader.extreme("MAX", column, among).flatMap(text -> canonical(column, text)));
        }
        return new Cursor(reader.plan(), marks, DEFAULT_LOOKBACK);
    }

    /** Reads the cursor from the state. It is empty unless the state has a mark for exactly the plan's columns. */
    static Optional<Cursor> in(JsonNode stored, TablePlan plan, Duration unstatedLookback) {
        List<Optional<String>> marks = new ArrayList<>();
        for (CatalogColumn column : plan.cursor()) {
            JsonNode mark = stored.path(column.name());
            if (mark.isMissingNode() || stored.size() != plan.cursor().size()) {
                return Optional.empty();
            }
            Optional<String> read = mark.isContainerNode() || mark.isNull()
                    ? Optional.empty()
                    : canonical(column, mark.isTextual() ? mark.textValue() : mark.toString());
            if (read.isEmpty() && !mark.isNull()) {
                throw ErrorCode.USAGE.exception(
                        "The state's cursor for '%s' of %s is not a value of the type %s. Correct it with `autoload state merge`, or extract with --full-refresh."
                                .formatted(column.name(), plan.table(), column.type()));
            }
            marks.add(read);
        }
        return Optional.of(new Cursor(plan, marks, unstatedLookback));
    }

    /** Returns a mark's one spelling, or nothing for NaN, which is above all numbers and would hide changes. */
    private static Optional<String> canonical(CatalogColumn column, String text) {
        if (column.type() == Scalar.BINARY) {
            return Optional.of(text)
                    .filter(hex -> hex.length() % 2 == 0 && hex.chars().allMatch(HexFormat::isHexDigit));
        }
        if (column.type() == Scalar.FLOAT || column.type() == Scalar.DOUBLE) {
            return NumericScale.numberOf(column, text).map(finite -> text);
        }
        return column.isTemporal() || column.isExactNumber()
                ? NumericScale.numberOf(column, text).map(number -> NumericScale.textOf(column, number))
                : Optional.of(text);
    }

    JsonNode toJson() {
        ObjectNode json = ExactJson.object();
        for (int i = 0; i < marks.size(); i++) {
            json.put(plan.cursor().get(i).name(), marks.get(i).orElse(null));
        }
        return json;
    }

    /** Selects the rows that may have been written since, including those on a mark and those with no cursor at all. */
    QueryCondition since(TableReader reader) {
        List<QueryCondition> moved = new ArrayList<>();
        for (int i = 0; i < marks.size(); i++) {
            CatalogColumn column = plan.cursor().get(i);
            moved.add(marks.get(i)
                    .map(mark -> QueryCondition.of(
                            reader.quote(column) + " >= ?", new QueryCondition.Value(column, lookedBack(column, mark))))
                    .orElse(QueryCondition.of(reader.quote(column) + " IS NOT NULL")));
        }
        if (plan.cursor().stream().allMatch(CatalogColumn::isNullable)) {
            moved.add(QueryCondition.all(plan.cursor().stream()
                    .map(column -> QueryCondition.of(reader.quote(column) + " IS NULL"))
                    .toList()));
        }
        return QueryCondition.any(moved);
    }

    private String lookedBack(CatalogColumn column, String mark) {
        BigDecimal distance =
                column.isTemporal() && plan.rules().find(SourceKeys.LOOKBACK).isEmpty()
                        ? micros(unstatedLookback)
                        : lookbackOf(plan, column);
        return distance.signum() == 0
                ? mark
                : NumericScale.textOf(
                        column,
                        NumericScale.numberOf(column, mark).orElseThrow().subtract(distance));
    }

    private static BigDecimal micros(Duration time) {
        return BigDecimal.valueOf(time.toSeconds()).movePointRight(6);
    }

    /** Returns the lookback on the column's {@link NumericScale}, or zero if it does not suit the column's type. */
    static BigDecimal lookbackOf(TablePlan plan, CatalogColumn column) {
        return plan.rules()
                .find(SourceKeys.LOOKBACK)
                .map(lookback -> column.isTemporal()
                        ? micros(lookback.time())
                        : BigDecimal.valueOf(column.isExactNumber() ? lookback.count() : 0))
                .orElse(BigDecimal.ZERO);
    }
}

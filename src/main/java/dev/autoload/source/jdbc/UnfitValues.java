package dev.autoload.source.jdbc;

import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Words;
import dev.autoload.spec.source.SourceKeys;
import dev.autoload.type.DataType;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/** Decides what becomes of a table's values that their types cannot hold. Threads may share it. */
final class UnfitValues {
    /** These are shown, since they are nobody's data. */
    private static final Pattern SPECIAL = Pattern.compile("NaN|-?[Ii]nfinity|0000-00-00[ 0:.]*");

    private final TablePlan plan;
    private final Map<String, Long> nulled = new ConcurrentHashMap<>();

    UnfitValues(TablePlan plan) {
        this.plan = plan;
    }

    /** Returns when the value may become null. */
    void met(TablePlan.Column column, byte[] value) {
        boolean isKey = plan.key().contains(column.name());
        if (isKey || plan.rules().get(SourceKeys.UNFIT_VALUES) == SourceKeys.UnfitValues.FAIL) {
            String text = new String(value, StandardCharsets.ISO_8859_1);
            throw ErrorCode.SOURCE_NOT_READY.exception(
                    "The column '%s' of %s holds %s, which the type %s cannot hold. In the table's rule, keep it as %s%s. Nothing of the table was landed."
                            .formatted(
                                    column.name(),
                                    plan.table(),
                                    SPECIAL.matcher(text).matches() ? "'" + text + "'" : "a value",
                                    column.type(),
                                    column.source().type() == DataType.Scalar.BINARY
                                            ? "it is, by leaving it out of 'types'"
                                            : "text with 'types: {" + column.name() + ": string}'",
                                    isKey ? "" : ", or make it null with 'unfitValues: NULL'"));
        }
        nulled.merge(column.name(), 1L, Long::sum);
    }

    List<String> warnings() {
        return plan.columns().stream()
                .filter(column -> nulled.containsKey(column.name()))
                .map(column -> "%s of '%s' that the type %s cannot hold became null, as 'unfitValues' asks."
                        .formatted(
                                Words.count(nulled.getOrDefault(column.name(), 0L), "value"),
                                column.name(),
                                column.type()))
                .toList();
    }
}

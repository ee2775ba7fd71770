package dev.autoload.spec.read;

import dev.autoload.problem.Suggestions;
import dev.autoload.spec.ApplicationKeys;
import dev.autoload.spec.BlockReader;
import dev.autoload.spec.Expectation;
import dev.autoload.spec.SpecReport;
import dev.autoload.spec.TableKeys;
import dev.autoload.spec.setting.Origin;
import dev.autoload.spec.setting.Settings;
import dev.autoload.spec.yaml.Mistake;
import dev.autoload.spec.yaml.YamlNode;
import dev.autoload.type.DataType;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads a table's expectations. A macro of the project beats a built-in check of the same name. */
record ExpectationReader(ProjectContext context, ColumnLookup columns, BlockReader reader, SpecReport report) {
    private static final List<String> BUILT_IN =
            List.of("unique", "not_null", "range", "allowed_values", "row_count", "condition");
    private static final String TIME = "\\d{4}-\\d\\d-\\d\\d([T ]\\d\\d:\\d\\d.*)?";
    private static final String NUMBER = "[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d{1,3})?";

    List<Expectation> read(List<YamlNode> blocks) {
        List<Expectation> expectations = new ArrayList<>();
        for (YamlNode block : blocks) {
            Settings stated = block instanceof YamlNode.Scalar
                    ? reader.with(Settings.NONE, TableKeys.EXPECT, block, reader.origin(block))
                    : reader.read(TableKeys.EXPECTATION, block);
            if (stated.states(TableKeys.EXPECT)) {
                report.parse(stated, TableKeys.EXPECT, text -> expectation(text.strip(), stated))
                        .flatMap(read -> read)
                        .ifPresent(expectations::add);
            } else {
                report.error(
                        reader.origin(block), "An expectation needs 'expect', such as expect: \"not_null('id')\".");
            }
        }
        return context.application().get(ApplicationKeys.EXPECTATIONS_ACTIVE) ? expectations : List.of();
    }

    private Optional<Expectation> expectation(String text, Settings stated) {
        Origin origin = stated.origin(TableKeys.EXPECT);
        String name = FunctionCall.nameIn(text).orElse("");
        boolean failOnError = stated.get(TableKeys.FAIL_ON_ERROR);
        if (text.matches("(?s).*\\)\\s*=>.*") && !BUILT_IN.contains(name)) {
            report.warn(
                    origin,
                    "This expectation is not checked: '=>' is from Starlake's old style. Call a macro whose query returns 0 when all is well.");
            return Optional.empty();
        }
        if (context.macros().names().contains(name)) {
            boolean fails = context.application().get(ApplicationKeys.EXPECTATIONS_FAIL);
            return Optional.of(new Expectation(
                    text, name, new Expectation.Macro(context.macros().render(text)), fails, fails && failOnError));
        }
        if (BUILT_IN.contains(name)) {
            Expectation.Check check = builtIn(FunctionCall.parse(text));
            if (check instanceof Expectation.Condition condition) {
                report.sql(origin, "expect", condition.sql());
            }
            return Optional.of(new Expectation(text, name, check, failOnError, failOnError));
        }
        if (!text.matches("(?s)[\\w.]+\\s*\\(.*\\)")) {
            throw new Mistake("must be a call, such as not_null('id') or condition(\"price > 0\").");
        }
        List<String> known = Stream.concat(BUILT_IN.stream(), context.macros().names().stream())
                .toList();
        report.warn(
                origin,
                "This expectation is not checked: '" + name
                        + "' is neither built in nor a macro under metadata/expectations."
                        + Suggestions.offer(name, known));
        return Optional.empty();
    }

    private Expectation.Check builtIn(FunctionCall call) {
        return switch (call.name()) {
            case "unique" -> {
                call.expect(1, Integer.MAX_VALUE, "unique('column', ...)");
                yield new Expectation.Unique(
                        call.textsFrom(0).stream().map(columns::scalar).toList());
            }
            case "not_null" -> {
                call.expect(1, 1, "not_null('column')");
                yield new Expectation.NotNull(columns.named(call.text(0)));
            }
            case "range" -> range(call);
            case "allowed_values" -> {
                call.expect(2, Integer.MAX_VALUE, "allowed_values('column', 'value', ...)");
                yield new Expectation.AllowedValues(columns.scalar(call.text(0)), call.textsFrom(1));
            }
            case "row_count" -> {
                call.expect(1, 2, "row_count(min, max)");
                long min = isOpen(call, 0) ? 0 : call.wholeNumber(0, 0, Long.MAX_VALUE);
                yield new Expectation.RowCount(
                        min, isOpen(call, 1) ? Long.MAX_VALUE : call.wholeNumber(1, min, Long.MAX_VALUE));
            }
            default -> {
                call.expect(1, 1, "condition(\"SQL\")");
                yield new Expectation.Condition(call.text(0));
            }
        };
    }

    private Expectation.Check range(FunctionCall call) {
        call.expect(3, 3, "range('column', min, max), with null for an open end");
        String column = columns.scalar(call.text(0));
        String min = isOpen(call, 1) ? null : call.text(1);
        String max = isOpen(call, 2) ? null : call.text(2);
        List<String> ends = Stream.of(min, max).filter(Objects::nonNull).toList();
        columns.typeOf(column).ifPresent(type -> checkEnds(column, type, ends));
        return new Expectation.Range(column, min, max);
    }

    private static void checkEnds(String column, DataType type, List<String> ends) {
        boolean isTime = type.isTemporal();
        if (!isTime && !type.isNumeric()) {
            throw new Mistake("asks for a range of '" + column + "', which is of type " + type
                    + ". Name a number, a date or a timestamp.");
        }
        for (String end : ends) {
            if (!end.matches(isTime ? TIME : NUMBER)) {
                throw new Mistake("has '" + end + "' where '" + column + "' needs "
                        + (isTime ? "a date such as '2024-12-31'." : "a number."));
            }
        }
        Comparator<String> order =
                isTime ? Comparator.comparing(end -> end.substring(0, 10)) : Comparator.comparing(BigDecimal::new);
        if (ends.size() == 2 && order.compare(ends.get(0), ends.get(1)) > 0) {
            throw new Mistake("has its ends the wrong way round: the lower comes first.");
        }
    }

    private static boolean isOpen(FunctionCall call, int index) {
        return index >= call.arguments().size() || call.arguments().get(index).isNull();
    }
}

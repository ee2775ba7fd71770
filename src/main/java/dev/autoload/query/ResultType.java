package dev.autoload.query;

import dev.autoload.type.DuckDbSyntax;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The type of a column of DuckDB's result.
 *
 * @param name as specs spell it, where they have such a type
 * @param parts a struct's members, a list's element, or a map's key and value
 */
record ResultType(String name, List<ResultType.Part> parts) {
    record Part(String name, ResultType type) {}

    private static final Map<String, String> SPEC_NAMES = Map.ofEntries(
            Map.entry("VARCHAR", "string"),
            Map.entry("TINYINT", "byte"),
            Map.entry("SMALLINT", "short"),
            Map.entry("INTEGER", "int"),
            Map.entry("BIGINT", "long"),
            Map.entry("UTINYINT", "short"),
            Map.entry("USMALLINT", "int"),
            Map.entry("UINTEGER", "long"),
            Map.entry("UBIGINT", "decimal(20,0)"),
            Map.entry("HUGEINT", "decimal(38,0)"),
            Map.entry("UHUGEINT", "decimal(38,0)"),
            Map.entry("BLOB", "binary"),
            Map.entry("TIMESTAMP WITH TIME ZONE", "timestamp"),
            Map.entry("TIMESTAMP_S", "timestamp"),
            Map.entry("TIMESTAMP_MS", "timestamp"),
            Map.entry("TIMESTAMP_NS", "timestamp"));

    private static final Pattern LIST = Pattern.compile("(?s)(.*)\\[\\d*]");
    private static final Pattern STRUCT_OR_MAP = Pattern.compile("(?s)(STRUCT|MAP)\\((.*)\\)");
    private static final Pattern NAMED_MEMBER =
            Pattern.compile("(?s)(?:\"((?:[^\"]++|\"\")*+)\"|([^ (]+)) (?!WITH TIME)(.*)");

    /** Reads a type as DuckDB spells it, such as {@code STRUCT(a INTEGER, "b c" VARCHAR)[]}. */
    static ResultType parse(String type) {
        Matcher list = LIST.matcher(type);
        if (list.matches()) {
            ResultType element = parse(list.group(1));
            return new ResultType("array<" + element.name() + ">", List.of(new Part("element", element)));
        }
        Matcher nested = STRUCT_OR_MAP.matcher(type);
        if (!nested.matches()) {
            return new ResultType(SPEC_NAMES.getOrDefault(type, type.toLowerCase(Locale.ROOT)), List.of());
        }
        List<Part> parts = new ArrayList<>();
        for (String item : DuckDbSyntax.splitAtCommas(nested.group(2))) {
            parts.add(partOf(item, parts.size() + 1));
        }
        boolean isStruct = nested.group(1).equals("STRUCT");
        String name = parts.stream()
                .map(part -> (isStruct ? part.name() + ":" : "") + part.type().name())
                .collect(Collectors.joining(",", isStruct ? "struct<" : "map<", ">"));
        return new ResultType(name, parts);
    }

    /** Returns the type of a part. The parts of a union or a variant have no declared type, and get the whole's. */
    ResultType part(int index) {
        return parts.isEmpty() ? this : parts.get(index).type();
    }

    /** A member without a name, as in {@code (1, 2)}, is named after its position. */
    private static Part partOf(String item, int position) {
        Matcher member = NAMED_MEMBER.matcher(item);
        if (!member.matches()) {
            return new Part("col" + position, parse(item));
        }
        String name = member.group(1) != null ? member.group(1).replace("\"\"", "\"") : member.group(2);
        return new Part(name, parse(member.group(3)));
    }
}

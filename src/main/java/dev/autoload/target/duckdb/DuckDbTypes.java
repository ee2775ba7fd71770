package dev.autoload.target.duckdb;

import dev.autoload.target.sql.SqlType;
import dev.autoload.target.sql.SqlType.Kind;
import dev.autoload.target.sql.SqlType.Trait;
import dev.autoload.type.DuckDbSyntax;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The types of DuckDB that Autoload can check, as {@code DESCRIBE} spells them. */
final class DuckDbTypes {
    private static final Pattern LIST = Pattern.compile("(?s)(.*)\\[(\\d{0,9})]");
    private static final Pattern COMPOSED = Pattern.compile("(?si)(struct|enum) ?\\((.*)\\)");
    private static final Pattern MEMBER = Pattern.compile("(?s)(\"(?:[^\"]++|\"\")*+\"|\\S+) (.*)");

    private DuckDbTypes() {}

    static SqlType parse(String type) {
        Matcher list = LIST.matcher(type.strip());
        if (list.matches()) {
            SqlType any = parse(list.group(1)).inList(type);
            return list.group(2).isEmpty()
                    ? any
                    : any.as(Kind.LIST, Long.parseLong(list.group(2))).with(Trait.FIXED_SIZE);
        }
        Matcher composed = COMPOSED.matcher(type.strip());
        if (!composed.matches()) {
            return scalar(type);
        }
        List<String> items = DuckDbSyntax.splitAtCommas(composed.group(2));
        return composed.group(1).equalsIgnoreCase("enum")
                ? SqlType.unknown(type)
                        .as(Kind.ENUM, SqlType.ANY)
                        .withNames(items.stream().map(DuckDbTypes::unquoted).toList())
                : struct(type, items);
    }

    private static SqlType struct(String type, List<String> members) {
        List<String> names = new ArrayList<>();
        List<SqlType> types = new ArrayList<>();
        for (String member : members) {
            Matcher named = MEMBER.matcher(member);
            if (!named.matches()) {
                return SqlType.unknown(type);
            }
            names.add(unquoted(named.group(1)));
            types.add(parse(named.group(2)));
        }
        return SqlType.unknown(type)
                .as(Kind.STRUCT, SqlType.ANY)
                .withNames(names)
                .withNested(types);
    }

    private static SqlType scalar(String type) {
        String name = type.strip().toLowerCase(Locale.ROOT);
        String signed = name.replaceFirst("^u(?=\\w*int)", "");
        SqlType common = SqlType.of(
                type,
                signed.replaceFirst("^(decimal|numeric|dec)$", "decimal(18,3)")
                        .replaceFirst("^float$", "real")
                        .replaceFirst("^n?(var|bp)?char(acter)?\\b.*", "text"));
        return switch (name) {
            case "timestamp_s" -> common.as(Kind.TIMESTAMP, 0).with(Trait.FOUR_DIGIT_YEARS);
            case "timestamp_ms" -> common.as(Kind.TIMESTAMP, 3).with(Trait.FOUR_DIGIT_YEARS);
            case "timestamp_ns" ->
                common.as(Kind.TIMESTAMP, SqlType.MICROSECOND_DIGITS).with(Trait.NANOSECONDS_IN_64_BITS);
            case "time_ns" -> common.as(Kind.TIME, 9);
            case "bignum" -> common.as(Kind.WHOLE, SqlType.ANY);
            case "bit" -> common.as(Kind.BIT_STRING, SqlType.ANY);
            default -> common.withIf(!signed.equals(name), Trait.UNSIGNED);
        };
    }

    private static String unquoted(String text) {
        String quote = text.startsWith("'") ? "'" : "\"";
        return text.length() > 1 && text.startsWith(quote)
                ? text.substring(1, text.length() - 1).replace(quote + quote, quote)
                : text;
    }
}

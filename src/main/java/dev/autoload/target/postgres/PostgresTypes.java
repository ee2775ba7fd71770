package dev.autoload.target.postgres;

import dev.autoload.target.sql.SqlSession;
import dev.autoload.target.sql.SqlType;
import dev.autoload.target.sql.SqlType.Kind;
import dev.autoload.target.sql.SqlType.Trait;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The types of PostgreSQL that Autoload can check: built-in ones by their names, and the others by the catalog. */
final class PostgresTypes {
    private static final Pattern ARRAY = Pattern.compile("(?i)(.*?)(?: array)?(?:\\[\\d*])+|(.*) array");
    private static final Pattern FINEST_FIELD = Pattern.compile("interval.* (year|month|day|hour|minute)");
    private static final int LONGEST_NAME_BYTES = 63;
    /** The types that PostgreSQL comes with have ids below this one. */
    private static final long FIRST_USER_OID = 16_384;

    private PostgresTypes() {}

    static SqlType parse(String type) {
        Matcher array = ARRAY.matcher(type.strip());
        if (array.matches()) {
            return parse(array.group(array.group(1) == null ? 2 : 1)).inList(type);
        }
        String name = type.strip().toLowerCase(Locale.ROOT);
        SqlType common = SqlType.of(type, name.replaceFirst("^bpchar$", "text"));
        Matcher field = FINEST_FIELD.matcher(name);
        SqlType parsed =
                switch (name.replaceFirst("\\s*\\(.*", "")) {
                    case "name" -> common.as(Kind.TEXT, LONGEST_NAME_BYTES).with(Trait.COUNTS_BYTES);
                    case "\"char\"" ->
                        common.as(Kind.TEXT, 1).with(Trait.COUNTS_BYTES).with(Trait.FIXED_SIZE);
                    case "bit" ->
                        common.as(Kind.BIT_STRING, common.size() == SqlType.ANY ? 1 : common.size())
                                .with(Trait.FIXED_SIZE);
                    case "bit varying", "varbit" -> common.as(Kind.BIT_STRING, common.size());
                    case "inet" -> common.as(Kind.HOST, SqlType.ANY);
                    case "cidr" -> common.as(Kind.NETWORK, SqlType.ANY);
                    case "macaddr" -> common.as(Kind.MAC_ADDRESS, 6);
                    case "macaddr8" -> common.as(Kind.MAC_ADDRESS, 8);
                    default -> field.matches() ? common.withNames(List.of(field.group(1))) : common;
                };
        return parsed.with(Trait.NO_NUL).with(Trait.FOUR_DIGIT_YEARS);
    }

    /** Looks up a name that {@link #parse} does not know, such as a domain's. */
    static SqlType lookUp(SqlSession session, String type) throws SQLException {
        for (List<String> found : session.query(
                "SELECT oid, -1, format_type(oid, NULL) FROM pg_catalog.pg_type WHERE oid = to_regtype(?)", type)) {
            return of(session, found).spelt(type);
        }
        return SqlType.unknown(type);
    }

    /** Takes a type's id, modifier and name. A domain counts as its base type, and the database checks the rest. */
    static SqlType of(SqlSession session, List<String> type) throws SQLException {
        String name = type.get(2);
        if (name.equals("money")) {
            return money(session);
        }
        if (Long.parseLong(type.get(0)) < FIRST_USER_OID && parse(name).isKnown()) {
            return parse(name);
        }
        List<String> facts = session.query("""
                SELECT CASE WHEN typtype IN ('d', 'e') THEN CAST(typtype AS text)
                    WHEN typoutput = CAST('array_out' AS regproc) THEN 'array'
                    WHEN typname = 'citext' AND typtype = 'b' THEN 'citext' END,
                  typbasetype, typtypmod, format_type(typbasetype, typtypmod), typelem, modifier, format_type(typelem, modifier)
                FROM pg_catalog.pg_type, CAST(? AS integer) AS modifier WHERE oid = CAST(? AS oid)
                """, type.get(1), type.get(0)).get(0);
        return switch (facts.get(0)) {
            case "d" -> of(session, facts.subList(1, 4));
            case "array" -> of(session, facts.subList(4, 7)).inList(name);
            case "e" -> SqlType.unknown(name).as(Kind.ENUM, SqlType.ANY).withNames(labels(session, type.get(0)));
            case "citext" -> parse("text").spelt(name);
            default -> SqlType.unknown(name);
        };
    }

    private static List<String> labels(SqlSession session, String oid) throws SQLException {
        return session.query("SELECT enumlabel FROM pg_catalog.pg_enum WHERE enumtypid = CAST(? AS oid)", oid).stream()
                .map(row -> row.get(0))
                .toList();
    }

    /** Money is unknown unless the server's locale writes a decimal point. With a comma, 1.25 would become 125. */
    private static SqlType money(SqlSession session) throws SQLException {
        return session.hasRows("CAST(CAST(1.25 AS money) AS text) AS amount WHERE amount ~ '1\\.25(\\D|$)'")
                ? parse("numeric(18,2)").spelt("money")
                : SqlType.unknown("money, under an lc_monetary that does not write 1.25");
    }
}

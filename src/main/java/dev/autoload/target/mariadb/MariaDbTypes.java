package dev.autoload.target.mariadb;

import dev.autoload.target.sql.SqlSession;
import dev.autoload.target.sql.SqlType;
import dev.autoload.target.sql.SqlType.Kind;
import dev.autoload.target.sql.SqlType.Trait;
import java.sql.SQLException;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The types of MariaDB that Autoload can check. It remembers what one server said of its character sets. */
final class MariaDbTypes {
    private static final Map<String, Long> TEXT_BYTES =
            Map.of("tiny", 0xFFL, "", 0xFFFFL, "medium", 0xFFFFFFL, "long", 0xFFFFFFFFL);
    private static final Pattern LARGE = Pattern.compile("(tiny|medium|long|)(text|blob)\\b.*");
    private static final Pattern LABEL = Pattern.compile("'((?:[^']++|'')*+)'");
    private static final Pattern ESCAPE = Pattern.compile("''|\\\\.");
    private static final Pattern CHARACTER_SET = Pattern.compile("[^']* (?:character set|charset) (\\w+).*");
    private static final String EVERY_CHARACTER = "utf8mb4";

    /**
     * What the server said of a character set.
     *
     * @param characters null when it has all
     */
    private record CharacterSet(@Nullable BitSet characters, int longestInBytes) {}

    private final Map<String, CharacterSet> characterSets = new ConcurrentHashMap<>();

    /** Text in a character set other than utf8mb4 is unknown until it is {@linkplain #lookUp looked up}. */
    static SqlType parse(String type) {
        return characterSetOf(type).equals(EVERY_CHARACTER) ? parseName(type) : SqlType.unknown(type);
    }

    private static String characterSetOf(String type) {
        Matcher named = CHARACTER_SET.matcher(type.toLowerCase(Locale.ROOT));
        return named.matches() ? named.group(1) : EVERY_CHARACTER;
    }

    private static SqlType parseName(String type) {
        String name = type.strip().toLowerCase(Locale.ROOT);
        String word = name.split("[ (]", 2)[0];
        if (word.equals("enum") || word.equals("set")) {
            return SqlType.unknown(type)
                    .as(word.equals("enum") ? Kind.ENUM : Kind.SET, SqlType.ANY)
                    .withNames(labelsOf(type));
        }
        SqlType common = SqlType.of(
                type,
                name.replaceFirst("^(decimal|numeric|dec)(?! ?\\()\\b", "decimal(10,0)")
                        .replaceFirst(
                                "^(timestamp|datetime|time|bit|binary)(?! ?\\()\\b",
                                word.startsWith("b") ? "$1(1)" : "$1(0)")
                        .replaceFirst("^(float|double|real)(?=\\(\\d+, *\\d)", "decimal"));
        Matcher large = LARGE.matcher(name);
        long sizeOfFraction = common.kind() == Kind.DECIMAL ? common.size() : SqlType.ANY;
        SqlType parsed =
                switch (word) {
                    case "float" ->
                        name.matches("float\\((2[5-9]|[345]\\d)\\).*")
                                ? common
                                : common.as(Kind.FLOAT, sizeOfFraction).with(Trait.SIX_DIGITS);
                    case "double", "real" -> common.as(Kind.DOUBLE, sizeOfFraction);
                    case "binary" -> common.as(Kind.BINARY, common.size()).with(Trait.FIXED_SIZE);
                    case "bit" ->
                        common.as(Kind.WHOLE, common.size())
                                .with(Trait.UNSIGNED)
                                .with(Trait.BIT_FIELD);
                    case "timestamp" -> common.with(Trait.SECONDS_IN_32_BITS);
                    case "time" -> common.with(Trait.ELAPSED);
                    case "year" -> common.size() == 2 ? common : common.as(Kind.YEAR, SqlType.ANY);
                    case "uuid" -> common.with(Trait.SWAPS_UUIDS);
                    case "inet4" -> common.as(Kind.IP_ADDRESS, 32);
                    case "inet6" -> common.as(Kind.IP_ADDRESS, 128);
                    default ->
                        large.matches()
                                ? common.as(
                                                large.group(2).equals("text") ? Kind.TEXT : Kind.BINARY,
                                                TEXT_BYTES.getOrDefault(large.group(1), 0L))
                                        .with(Trait.COUNTS_BYTES)
                                : common;
                };
        return parsed.with(Trait.NO_NAN)
                .with(Trait.FOUR_DIGIT_YEARS)
                .withIf(name.contains(" unsigned") || name.contains(" zerofill"), Trait.UNSIGNED);
    }

    private static List<String> labelsOf(String type) {
        return LABEL.matcher(type)
                .results()
                .map(label -> ESCAPE.matcher(label.group(1))
                        .replaceAll(escape -> Matcher.quoteReplacement(
                                escape.group().equals("''")
                                        ? "'"
                                        : escape.group().translateEscapes())))
                .toList();
    }

    SqlType lookUp(SqlSession session, String type) throws SQLException {
        String name = characterSetOf(type);
        SqlType parsed = parseName(type);
        if (name.equals(EVERY_CHARACTER) || parsed.kind() != Kind.TEXT) {
            return parsed;
        }
        CharacterSet set = characterSets.get(name);
        if (set == null) {
            set = ask(session, name);
            characterSets.put(name, set);
        }
        if (!parsed.has(Trait.COUNTS_BYTES) || name.startsWith("utf8")) {
            return parsed.withCharacters(set.characters());
        }
        return parseName("varchar")
                .as(Kind.TEXT, parsed.size() / set.longestInBytes())
                .spelt(type)
                .withCharacters(set.characters());
    }

    /** Sends each character through the set and back. One emoji stands for all that take four bytes. */
    private static CharacterSet ask(SqlSession session, String name) throws SQLException {
        int[] sent = IntStream.concat(
                        IntStream.range(0, Character.MIN_SUPPLEMENTARY_CODE_POINT)
                                .filter(point -> !Character.isSurrogate((char) point)),
                        IntStream.of(0x1F600))
                .toArray();
        List<String> answer = session.query(
                        "SELECT CONVERT(CONVERT(? USING %s) USING utf8mb4), maxlen FROM information_schema.character_sets"
                                        .formatted(name)
                                + " WHERE character_set_name = CHARSET(CONVERT('' USING %s))".formatted(name),
                        new String(sent, 0, sent.length))
                .get(0);
        int[] back = answer.get(0).codePoints().toArray();
        BitSet kept = new BitSet();
        IntStream.range(0, Math.min(sent.length, back.length))
                .filter(i -> sent[i] == back[i])
                .forEach(i -> kept.set(sent[i]));
        return new CharacterSet(kept.cardinality() == sent.length ? null : kept, Integer.parseInt(answer.get(1)));
    }
}

package dev.autoload.source.log;

import dev.autoload.source.jdbc.CatalogTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.BiPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Describes a statement in the binlog. Most that alter a table can change its rows without events, so only those that
 * surely do not are followed. Debezium does not parse all of MariaDB's DDL, so the text itself says which tables are
 * meant.
 *
 * @param database the session's
 * @param layout the columns of its table afterwards; empty when Debezium did not understand it
 */
record DdlStatement(Position end, String database, String text, List<String> layout) {
    private static final Pattern TOKEN = Pattern.compile(
            "(?<skipped>'(?:[^'\\\\]++|\\\\.)*+'|/\\*M?!\\d*|/\\*.*?\\*/|(?:#|--\\s)[^\n]*+)|(?<quoted>`(?:[^`]++|``)*+`|\"(?:[^\"]++|\"\")*+\")|[\\w$\\x{80}-\\x{FFFF}]++|[.,]",
            Pattern.DOTALL);
    private static final Pattern HEAD = Pattern.compile(
            "(?:SET STATEMENT .*? FOR )?(?:TRUNCATE (?:TABLE )?|(?:ALTER|CREATE|DROP|RENAME) (?:(?:OR|REPLACE|ONLINE|IGNORE|UNIQUE|FULLTEXT|SPATIAL) )*(?:TABLES? (?:IF (?:NOT )?EXISTS )?|INDEX .*?\\bON ))");
    private static final Pattern OF_SEVERAL = Pattern.compile(
            "\\b((DROP|RENAME) TABLES?|RENAME(?! (COLUMN|INDEX|KEY)\\b)|(EXCHANGE|CONVERT) (PARTITION|TABLE))\\b");
    private static final Pattern HARMLESS = Pattern.compile(
            "\\b(DEFAULT NULL|DROP (INDEX|KEY|FOREIGN KEY)|ADD PARTITION.*|(DROP|(?<!CHARACTER )SET) DEFAULT)\\b");
    private static final Pattern CHANGES_ROWS = Pattern.compile(
            "\\b(CREATE (OR REPLACE )?TABLE|TRUNCATE|DROP|RENAME|CHANGE|MODIFY|CONVERT|DEFAULT|NOT NULL|AS|AUTO_INCREMENT|SERIAL|TIMESTAMP|PRIMARY|UNIQUE|IGNORE|PARTITION|TABLESPACE|VERSIONING|ENGINE)\\b");

    /**
     * Returns the table's columns after this statement.
     *
     * @param foldsCase the server takes names in any case
     */
    List<String> layoutAfter(CatalogTable table, List<String> before, boolean foldsCase)
            throws SnapshotNeededException {
        List<String> names = new ArrayList<>();
        StringBuilder keywords = new StringBuilder();
        for (Matcher token = TOKEN.matcher(text); token.find(); ) {
            String word = token.group();
            if (token.group("quoted") != null) {
                names.add(unquoted(word));
                keywords.append("? ");
            } else if (token.group("skipped") == null) {
                names.add(word);
                keywords.append(word.toUpperCase(Locale.ROOT)).append(' ');
            }
        }
        Matcher head = HEAD.matcher(keywords);
        if (!head.lookingAt()) {
            return before;
        }
        int first = head.group().split(" ").length;
        int last = OF_SEVERAL.matcher(keywords).find() ? names.size() - 1 : first;
        BiPredicate<String, String> same = foldsCase ? String::equalsIgnoreCase : String::equals;
        if (IntStream.rangeClosed(first, Math.min(last, names.size() - 1))
                .noneMatch(at -> isNamedAt(table, names, at, same))) {
            return before;
        }
        List<String> after = head.group().endsWith(" ON ") ? before : layout;
        if (!after.containsAll(before)
                || before.stream().anyMatch(MariaDbLog::isHidden)
                || CHANGES_ROWS
                        .matcher(HARMLESS.matcher(keywords).replaceAll(""))
                        .find()) {
            throw new SnapshotNeededException(
                    table.toString(), "the statement that ends at " + end + " of the binlog may have changed its rows");
        }
        return after;
    }

    static String unquoted(String name) {
        String mark = name.substring(0, 1);
        return "`\"".contains(mark) ? name.substring(1, name.length() - 1).replace(mark + mark, mark) : name;
    }

    /** Tells whether a statement has the name as a word, in any case, outside of its texts and comments. */
    static boolean mentions(String statement, String name) {
        for (Matcher token = TOKEN.matcher(statement); token.find(); ) {
            if (token.group("skipped") == null && unquoted(token.group()).equalsIgnoreCase(name)) {
                return true;
            }
        }
        return false;
    }

    private boolean isNamedAt(CatalogTable table, List<String> names, int at, BiPredicate<String, String> same) {
        if (at + 2 < names.size() && names.get(at + 1).equals(".")) {
            return same.test(names.get(at), table.schema()) && same.test(names.get(at + 2), table.name());
        }
        return !names.get(at - 1).equals(".")
                && same.test(database, table.schema())
                && same.test(names.get(at), table.name());
    }
}

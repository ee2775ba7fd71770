package dev.autoload.source.log;

import dev.autoload.source.jdbc.SourceDatabase;
import dev.autoload.source.jdbc.SourceSql;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLSyntaxErrorException;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Finds the changes of other tables that MariaDB's foreign keys pass on to a table, without an event in the binlog. */
final class Cascades {
    private static final String NAME = "(?:`(?:[^`]|``)+`|\"(?:[^\"]|\"\")+\"|[\\w$]+)";
    private static final String NAMES = "\\((" + NAME + "(?:, ?" + NAME + ")*)\\)";
    private static final Pattern ONE_NAME = Pattern.compile(NAME);
    private static final Pattern FOREIGN_KEY = Pattern.compile("(?m)^  CONSTRAINT " + NAME + " FOREIGN KEY " + NAMES
            + " REFERENCES (" + NAME + "(?:\\." + NAME + ")?) " + NAMES + "(.*)");

    /**
     * Describes a change that cascades.
     *
     * @param columns the columns whose update cascades; empty for a delete
     */
    record Cause(String schema, String name, List<String> columns) {
        String table() {
            return schema + "." + name;
        }
    }

    /** Describes a foreign key. Its rules are the rest of its definition, such as {@code ON DELETE CASCADE}. */
    private record ForeignKey(List<String> columns, Cause update, String rules) {
        Cause delete() {
            return new Cause(update.schema(), update.name(), List.of());
        }

        boolean has(String rule) {
            return rules.contains("ON " + rule);
        }
    }

    private final Connection connection;
    private final SourceDatabase database;
    private final Map<String, List<ForeignKey>> known = new HashMap<>();

    Cascades(Connection connection, SourceDatabase database) {
        this.connection = connection;
        this.database = database;
    }

    /** Returns every change that deletes or changes rows of the table, directly or by way of other tables. */
    Set<Cause> into(String schema, String name) throws SQLException {
        Set<Cause> causes = new HashSet<>();
        for (ForeignKey key : keysOf(schema, name)) {
            follow(key, true, true, causes);
        }
        return causes;
    }

    /** Adds what makes the key delete its rows, and what makes it change their columns, as far as each is asked for. */
    private void follow(ForeignKey key, boolean deletes, boolean changes, Set<Cause> causes) throws SQLException {
        if ((deletes && key.has("DELETE CASCADE")) || (changes && key.has("DELETE SET NULL"))) {
            add(key.delete(), causes);
        }
        if (changes && (key.has("UPDATE CASCADE") || key.has("UPDATE SET NULL"))) {
            add(key.update(), causes);
        }
    }

    private void add(Cause cause, Set<Cause> causes) throws SQLException {
        if (causes.add(cause)) {
            for (ForeignKey key : keysOf(cause.schema(), cause.name())) {
                follow(key, cause.columns().isEmpty(), !Collections.disjoint(cause.columns(), key.columns()), causes);
            }
        }
    }

    /** Reads the foreign keys from the definition, since the catalog hides them from a user who may only read. */
    private List<ForeignKey> keysOf(String schema, String name) throws SQLException {
        String table = database.quote(schema) + "." + database.quote(name);
        List<ForeignKey> keys = known.get(table);
        if (keys == null) {
            keys = FOREIGN_KEY
                    .matcher(definitionOf(table))
                    .results()
                    .map(found -> keyOf(found, schema))
                    .toList();
            known.put(table, keys);
        }
        return keys;
    }

    private String definitionOf(String table) throws SQLException {
        try {
            return SourceSql.first(connection, "SHOW CREATE TABLE " + table, row -> row.getString(2));
        } catch (SQLSyntaxErrorException deniedOrMissing) {
            return "";
        }
    }

    private static ForeignKey keyOf(MatchResult found, String schema) {
        List<String> parent = namesIn(found.group(2));
        String parentSchema = parent.size() > 1 ? parent.get(0) : schema;
        Cause update = new Cause(parentSchema, parent.get(parent.size() - 1), namesIn(found.group(3)));
        return new ForeignKey(namesIn(found.group(1)), update, found.group(4));
    }

    private static List<String> namesIn(String text) {
        return ONE_NAME.matcher(text)
                .results()
                .map(name -> DdlStatement.unquoted(name.group()))
                .toList();
    }
}

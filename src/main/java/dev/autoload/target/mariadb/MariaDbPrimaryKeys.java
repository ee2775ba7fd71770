package dev.autoload.target.mariadb;

import dev.autoload.spec.TableId;
import dev.autoload.target.sql.PrimaryKeys;
import dev.autoload.target.sql.SqlDialect;
import dev.autoload.target.sql.SqlSession;
import dev.autoload.target.sql.SqlType;
import dev.autoload.target.sql.SqlType.Kind;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Marks a key by its comment. An index takes no {@code longtext} or {@code longblob}, so those become bounded types. */
final class MariaDbPrimaryKeys implements PrimaryKeys {
    private static final String MARK = "autoload";
    private static final int ENTRY_BYTES = 3072;
    private static final int LONGEST_CHARACTER_BYTES = 4;

    @Override
    public Optional<SqlType> bounded(SqlType type, int keyColumns) {
        boolean isText = type.kind() == Kind.TEXT;
        int size = ENTRY_BYTES / keyColumns / (isText ? LONGEST_CHARACTER_BYTES : 1);
        if (type.text().matches("(?i)long(text|blob).*")) {
            return Optional.of(MariaDbTypes.parse(
                    isText
                            ? "varchar(" + size + ") CHARACTER SET utf8mb4 COLLATE " + MariaDbDialect.EXACT
                            : "varbinary(" + size + ")"));
        }
        return type.size() <= size && !type.text().matches("(?i)tiny.*") ? Optional.of(type) : Optional.empty();
    }

    @Override
    public String declaration(List<String> columns) {
        return "PRIMARY KEY (" + String.join(", ", columns) + ") COMMENT '" + MARK + "'";
    }

    @Override
    public List<String> marked(SqlSession session, TableId table) throws SQLException {
        return session.query("""
                SELECT column_name FROM information_schema.statistics
                WHERE table_schema = ? AND table_name = ? AND index_name = 'PRIMARY' AND index_comment = ?
                """, table.domain(), table.table(), MARK).stream()
                .map(row -> row.get(0))
                .toList();
    }

    /** Neither a foreign key nor another index takes an unbounded type. */
    @Override
    public List<String> stayingBounded(SqlSession session, TableId table) throws SQLException {
        List<String> columns = new ArrayList<>();
        foreignKeysOf(session, table).forEach(columns::addAll);
        session.query("""
                SELECT column_name FROM information_schema.statistics
                WHERE table_schema = ? AND table_name = ? AND index_name <> 'PRIMARY'
                """, table.domain(), table.table())
                .forEach(row -> columns.add(session.dialect().quote(row.get(0))));
        return columns;
    }

    @Override
    public void drop(SqlSession session, TableId table, Map<String, String> unbounded) throws SQLException {
        SqlDialect dialect = session.dialect();
        List<String> clauses = new ArrayList<>(List.of("DROP PRIMARY KEY"));
        for (List<String> columns : foreignKeysOf(session, table)) {
            if (unbounded.keySet().containsAll(columns)) {
                // The primary key may be the index that this foreign key needs.
                clauses.add("ADD INDEX (" + String.join(", ", columns) + ")");
            }
        }
        List<String> indexed = stayingBounded(session, table);
        for (List<String> column : session.query("""
                SELECT column_name, CONCAT_WS(' COLLATE ', column_type, collation_name), column_comment
                FROM information_schema.columns WHERE table_schema = ? AND table_name = ?
                """, table.domain(), table.table())) {
            String name = dialect.quote(column.get(0));
            String type = unbounded.get(name);
            if (type != null) {
                clauses.add("MODIFY %s %s NULL%s"
                        .formatted(
                                name,
                                indexed.contains(name) ? column.get(1) : type,
                                dialect.columnOptions(column.get(2))));
            }
        }
        session.execute("ALTER TABLE " + dialect.table(table) + " " + String.join(", ", clauses));
    }

    /** Returns the quoted columns of each of the table's foreign keys. */
    private static List<List<String>> foreignKeysOf(SqlSession session, TableId table) throws SQLException {
        Map<String, List<String>> keys = new LinkedHashMap<>();
        for (List<String> column : session.query("""
                SELECT constraint_name, column_name FROM information_schema.key_column_usage
                WHERE table_schema = ? AND table_name = ? AND referenced_table_name IS NOT NULL ORDER BY ordinal_position
                """, table.domain(), table.table())) {
            keys.computeIfAbsent(column.get(0), unused -> new ArrayList<>())
                    .add(session.dialect().quote(column.get(1)));
        }
        return List.copyOf(keys.values());
    }
}

package dev.autoload.target.postgres;

import dev.autoload.spec.TableId;
import dev.autoload.target.sql.PrimaryKeys;
import dev.autoload.target.sql.SqlSession;
import dev.autoload.target.sql.SqlType;
import dev.autoload.target.sql.SqlType.Trait;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;

/** Marks a key by its name. Its columns keep their types, and only the checks of their values know the index's limit. */
final class PostgresPrimaryKeys implements PrimaryKeys {
    private static final String NAME_START = "autoload_key_";

    /** An index entry may have 2,704 bytes. The rest is for its header and each column's. */
    private static final int ENTRY_BYTES = 2560;

    private static final int LONGEST_CHARACTER_BYTES = 4;

    private static final String MARKED_KEY =
            "conrelid = CAST(? AS regclass) AND contype = 'p' AND starts_with(conname, ?)";

    @Override
    public Optional<SqlType> bounded(SqlType type, int keyColumns) {
        long bytes = ENTRY_BYTES / keyColumns;
        return Optional.of(
                type.size() == SqlType.ANY || type.has(Trait.COUNTS_BYTES)
                        ? type.as(type.kind(), Math.min(type.size(), bytes)).with(Trait.COUNTS_BYTES)
                        : type.as(type.kind(), Math.min(type.size(), bytes / LONGEST_CHARACTER_BYTES)));
    }

    /** The name must be unique in the schema, where a renamed table may still have an earlier key. */
    @Override
    public String declaration(List<String> columns) {
        String name = NAME_START + UUID.randomUUID().toString().substring(0, 8);
        return "CONSTRAINT " + name + " PRIMARY KEY (" + String.join(", ", columns) + ")";
    }

    @Override
    public List<String> marked(SqlSession session, TableId table) throws SQLException {
        String query = "SELECT attname FROM pg_catalog.pg_constraint"
                + " JOIN pg_catalog.pg_attribute ON attrelid = conrelid AND attnum = ANY (conkey) WHERE " + MARKED_KEY;
        return session.query(query, session.dialect().table(table), NAME_START).stream()
                .map(row -> row.get(0))
                .toList();
    }

    @Override
    public void drop(SqlSession session, TableId table, Map<String, String> unbounded) throws SQLException {
        String quoted = session.dialect().table(table);
        String name = session.query(
                        "SELECT conname FROM pg_catalog.pg_constraint WHERE " + MARKED_KEY, quoted, NAME_START)
                .get(0)
                .get(0);
        session.execute("ALTER TABLE " + quoted + " DROP CONSTRAINT "
                + session.dialect().quote(name));
        session.execute(unbounded.keySet().stream()
                .map(column -> "ALTER COLUMN " + column + " DROP NOT NULL")
                .collect(Collectors.joining(", ", "ALTER TABLE " + quoted + " ", "")));
    }
}

package dev.autoload.source.log;

import dev.autoload.source.jdbc.SourceSql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Holds marks from PostgreSQL's catalog. The log has no DDL, so the next extract compares these to see whether a
 * table's rows changed without events. The marks are the table's place in the publication, the transaction that last
 * named it, each file, each column's number with the transaction that last altered it, and each label of an enum that a
 * column uses.
 */
record CatalogMarks(Map<String, String> marks) {
    private static final String PUBLISHED = "published";
    private static final String NAMED = "named";
    private static final String FILE = "file ";
    private static final String PARTITION = "partition ";
    private static final String COLUMN = "column ";
    private static final String LABEL = "label ";

    // A partition is new if the command that made it also gave it its columns for good, or if it has never had a row.
    private static final String MARKS = """
            WITH RECURSIVE t AS (SELECT oid, relkind, relfilenode, reltype FROM pg_class WHERE oid = ?::regclass),
            used(name, type) AS (
              SELECT attname, atttypid FROM t JOIN pg_attribute ON attrelid = t.oid AND attnum > 0 AND NOT attisdropped
              UNION SELECT used.name, part FROM used JOIN pg_type y ON y.oid = used.type, unnest(ARRAY[y.typelem, y.typbasetype]
                || ARRAY(SELECT atttypid FROM pg_attribute WHERE attrelid = y.typrelid AND attnum > 0)
                || ARRAY(SELECT rngsubtype FROM pg_range WHERE rngtypid = y.oid)) part WHERE part <> 0)
            SELECT 0, 'published', concat_ws('/', t.oid, p.oid, r.oid)
            FROM t LEFT JOIN pg_publication p ON p.pubname = ? LEFT JOIN pg_publication_rel r ON r.prpubid = p.oid AND r.prrelid = t.oid
            UNION ALL SELECT 0, 'named', y.xmin::text FROM t JOIN pg_type y ON y.oid = t.reltype
            UNION ALL SELECT 0, 'file ' || oid, relfilenode::text FROM t WHERE relkind = 'r'
            UNION ALL SELECT 0, 'partition ' || c.oid, c.relfilenode || CASE WHEN y.xmin = i.xmin AND (pg_relation_size(c.oid) = 0
              OR EXISTS (SELECT FROM pg_attribute a WHERE attrelid = c.oid AND attnum > 0 AND a.xmin = y.xmin AND a.cmin = y.cmin))
              THEN '/new' ELSE '/attached' END
            FROM t, pg_partition_tree(t.oid) tree JOIN pg_class c ON c.oid = tree.relid JOIN pg_type y ON y.oid = c.reltype JOIN pg_inherits i ON i.inhrelid = c.oid
            WHERE t.relkind = 'p' AND tree.isleaf
            UNION ALL SELECT attnum, 'column ' || attname, attnum || '/' || a.xmin::text
            FROM t JOIN pg_attribute a ON a.attrelid = t.oid AND attnum > 0 AND NOT attisdropped
            UNION ALL SELECT 0, 'label ' || e.oid || ' ' || used.name, e.enumlabel::text FROM used JOIN pg_enum e ON e.enumtypid = used.type
            ORDER BY 1, 2""";

    static CatalogMarks of(Connection connection, String table, String publication) throws SQLException {
        return new CatalogMarks(SourceSql.map(
                connection, MARKS, row -> Map.entry(row.getString(2), row.getString(3)), table, publication));
    }

    List<String> columns() {
        return keys(COLUMN).map(key -> key.substring(COLUMN.length())).toList();
    }

    private Stream<String> keys(String prefix) {
        return marks.keySet().stream().filter(key -> key.startsWith(prefix));
    }

    /** Returns the number of a column or of a file, which is empty when there is no such mark. */
    private String numberOf(String key) {
        return marks.getOrDefault(key, "").split("/")[0];
    }

    Optional<String> whyOutdatedSince(CatalogMarks old, Set<String> selected, Connection connection, String table)
            throws SQLException {
        if (!Objects.equals(marks.get(PUBLISHED), old.marks.get(PUBLISHED))) {
            return Optional.of("it was made anew, or was not published for a while");
        }
        // Events bear the name that the table had then. Its row type is touched by little else than a new name.
        if (!Objects.equals(marks.get(NAMED), old.marks.get(NAMED))) {
            return Optional.of("it had another name for a while, or has a new owner");
        }
        if (old.keys(PARTITION).anyMatch(key -> !numberOf(key).equals(old.numberOf(key)))) {
            return Optional.of("one of its partitions was removed, truncated or rewritten");
        }
        if (keys(PARTITION)
                .anyMatch(key -> !old.marks.containsKey(key)
                        && marks.getOrDefault(key, "").endsWith("/attached"))) {
            return Optional.of("a partition was attached to it");
        }
        if (old.keys(LABEL)
                .anyMatch(key -> selected.contains(key.split(" ", 3)[2])
                        && marks.containsKey(key)
                        && !Objects.equals(marks.get(key), old.marks.get(key)))) {
            return Optional.of("a label of an enum that it uses was renamed");
        }
        boolean isRewritten = old.keys(FILE).anyMatch(key -> !numberOf(key).equals(old.numberOf(key)));
        for (String column : selected) {
            String key = COLUMN + column;
            if (Objects.equals(marks.get(key), old.marks.get(key))) {
                continue;
            }
            boolean isNew =
                    old.keys(COLUMN).noneMatch(other -> old.numberOf(other).equals(numberOf(key)));
            if (isNew ? old.marks.containsKey(key) : !numberOf(key).equals(old.numberOf(key))) {
                return Optional.of("its column '" + column + "' was renamed or replaced");
            }
            if (isRewritten || (isNew && hasFilling(connection, table, column))) {
                return Optional.of("its column '" + column + "' may have been filled by ALTER TABLE");
            }
        }
        return Optional.empty();
    }

    /** Tells whether rows that are older than the column have a value in it. */
    private static boolean hasFilling(Connection connection, String table, String column) throws SQLException {
        return PostgresChecks.holds(connection, """
                EXISTS (SELECT FROM pg_attribute WHERE attname = ? AND atthasmissing
                        AND (attrelid = ?::regclass OR attrelid IN (SELECT relid FROM pg_partition_tree(?::regclass))))""", column, table, table);
    }
}

package dev.autoload.target.postgres;

import dev.autoload.target.sql.SqlSession;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * PostgreSQL changes no column that a view uses. So those views are dropped and made again in the same transaction, with
 * their owner, options, comments and grants. If one has more than that, all are left, and the database refuses.
 */
record PostgresViews(SqlSession session, List<View> views) {
    /** Lists the views that use some columns, each after those that it reads, and whether it can be made again. */
    private static final String USERS_OF_COLUMNS = """
            WITH RECURSIVE uses AS (
              SELECT r.ev_class AS reader, d.refobjid AS source, d.refobjsubid AS source_column
              FROM pg_depend d JOIN pg_rewrite r ON r.oid = d.objid AND d.classid = 'pg_rewrite'::regclass
              WHERE d.refclassid = 'pg_class'::regclass AND r.ev_class <> d.refobjid
            ), found AS (
              SELECT reader, 1 AS depth FROM uses JOIN pg_attribute ON attrelid = source AND attnum = source_column
              WHERE source = CAST(? AS regclass) AND '"' || replace(attname, '"', '""') || '"' = ANY (?)
              UNION SELECT uses.reader, depth + 1 FROM found JOIN uses ON source = found.reader WHERE depth < 100
            )
            SELECT CAST(c.oid AS regclass), CAST(relkind = 'v' AND NOT relhastriggers
              AND (SELECT count(*) FROM pg_rewrite WHERE ev_class = c.oid) = 1
              AND NOT EXISTS (SELECT FROM pg_attribute WHERE attrelid = c.oid AND (attacl IS NOT NULL OR atthasdef)) AS text)
            FROM pg_class c JOIN found ON reader = c.oid GROUP BY c.oid, relkind, relhastriggers ORDER BY max(depth)
            """;

    private static final String DEFINITION = """
            WITH v AS (SELECT CAST(oid AS regclass) AS name, * FROM pg_class WHERE oid = CAST(? AS regclass))
            SELECT 1, format('CREATE VIEW %s %s AS %s', name, 'WITH (' || array_to_string(reloptions, ', ') || ')',
              pg_get_viewdef(oid)) FROM v
            UNION ALL SELECT 2, format('ALTER VIEW %s OWNER TO %s', name, CAST(relowner AS regrole)) FROM v
            UNION ALL SELECT 3, format('COMMENT ON VIEW %s IS %L', name, obj_description(oid, 'pg_class')) FROM v
            UNION ALL SELECT 3, format('COMMENT ON COLUMN %s.%I IS %L', name, attname, col_description(v.oid, attnum))
              FROM v JOIN pg_attribute ON attrelid = v.oid WHERE col_description(v.oid, attnum) IS NOT NULL
            ORDER BY 1
            """;

    private static final String PRIVILEGES = """
            SELECT privilege_type || ' ON ' || CAST(oid AS regclass),
              CASE grantee WHEN 0 THEN 'PUBLIC' ELSE CAST(CAST(grantee AS regrole) AS text) END,
              CASE WHEN is_grantable THEN ' WITH GRANT OPTION' END
            FROM pg_class, aclexplode(relacl) WHERE oid = CAST(? AS regclass) AND grantee <> relowner
            """;

    private record View(String name, List<List<String>> definition, List<List<String>> privileges) {}

    /** Drops the views that use these columns, and returns them. */
    static PostgresViews dropUsersOf(SqlSession session, String table, Set<String> columns) throws SQLException {
        List<List<String>> found =
                session.query(USERS_OF_COLUMNS, table, session.connection().createArrayOf("text", columns.toArray()));
        List<View> views = new ArrayList<>();
        if (found.stream().allMatch(view -> view.get(1).equals("true"))) {
            for (List<String> view : found) {
                String name = view.get(0);
                views.add(new View(name, session.query(DEFINITION, name), session.query(PRIVILEGES, name)));
            }
        }
        if (!views.isEmpty()) {
            session.execute("DROP VIEW " + views.stream().map(View::name).collect(Collectors.joining(", ")));
        }
        return new PostgresViews(session, views);
    }

    void restore() throws SQLException {
        for (View view : views) {
            try {
                restore(view);
            } catch (SQLException failure) {
                throw new SQLException(
                        "the view " + view.name() + " does not fit the table's new columns, so change or drop it: "
                                + session.dialect().messageOf(failure),
                        failure.getSQLState());
            }
        }
    }

    private void restore(View view) throws SQLException {
        for (List<String> statement : view.definition()) {
            session.execute(statement.get(1));
        }
        // Default privileges may have given the new view more than the old one had.
        for (List<String> given : session.query(PRIVILEGES, view.name())) {
            session.execute("REVOKE " + given.get(0) + " FROM " + given.get(1));
        }
        for (List<String> had : view.privileges()) {
            session.execute("GRANT " + had.get(0) + " TO " + had.get(1) + had.get(2));
        }
    }
}

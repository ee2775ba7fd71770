package dev.autoload.target.sql;

import dev.autoload.spec.TableId;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A copy of a table that is changed and filled on the side, and then takes the table's place in one step. This is how a
 * column is retyped or dropped together with a batch where DDL commits.
 */
record TableCopy(TableId original, String identity) {
    private static final String NEW = "_autoload_new_";
    private static final String OLD = "_autoload_old_";

    /** Creates the copy, without rows and with an identity of its own. */
    static TableCopy create(SqlSession session, AutoCommitDdlDialect dialect, TableId original) throws SQLException {
        TableCopy copy = new TableCopy(original, IdentityStamp.newIdentity());
        dialect.createEmptyCopy(session, original, copy.id());
        String comment = dialect.find(session, original).orElseThrow().comment();
        dialect.comment(session, dialect.table(copy.id()), dialect.stamped(comment, copy.identity));
        return copy;
    }

    TableId id() {
        return beside(original, NEW);
    }

    private static TableId beside(TableId original, String prefix) {
        return new TableId(original.domain(), prefix + StoredNames.checksum(original.table()));
    }

    /** Puts all the copies in their tables' places, or none. Views and grants go by name, so they pass to the copies. */
    static void swapIn(SqlSession session, AutoCommitDdlDialect dialect, List<TableCopy> copies) throws SQLException {
        Map<TableId, TableId> newNames = new LinkedHashMap<>();
        for (TableCopy copy : copies) {
            newNames.put(copy.original, beside(copy.original, OLD));
            newNames.put(copy.id(), copy.original);
        }
        dialect.rename(session, newNames);
        for (TableCopy copy : copies) {
            session.execute("DROP TABLE " + dialect.table(beside(copy.original, OLD)));
        }
    }

    /** Drops what a commit that was cut short has left. */
    static void dropLeftovers(SqlSession session, TableId original) throws SQLException {
        for (TableId leftover : List.of(beside(original, NEW), beside(original, OLD))) {
            if (session.dialect().find(session, leftover).isPresent()) {
                session.execute("DROP TABLE " + session.dialect().table(leftover));
            }
        }
    }
}

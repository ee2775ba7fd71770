package dev.autoload.target.sql;

import dev.autoload.spec.TableId;
import java.sql.SQLException;
import java.util.List;

/**
 * A copy of a table that is changed and filled on the side, and then takes the table's place in one step. This is how a
 * column is retyped or dropped together with a batch where DDL commits.
 */
record TableCopy(SqlSession session, AutoCommitDdlDialect dialect, TableId original) {
    TableId id() {
        return beside("_autoload_new_");
    }

    private TableId replaced() {
        return beside("_autoload_old_");
    }

    private TableId beside(String prefix) {
        return new TableId(original.domain(), prefix + StoredNames.checksum(original.table()));
    }

    /** Creates the copy, without rows, and returns its identity. */
    String create() throws SQLException {
        String identity = IdentityStamp.newIdentity();
        dialect.createEmptyCopy(session, original, id());
        String comment = dialect.find(session, original).orElseThrow().comment();
        dialect.comment(session, dialect.table(id()), dialect.stamped(comment, identity));
        return identity;
    }

    /** Views and grants go by name, so they pass to the copy. */
    void swapIn() throws SQLException {
        dialect.swap(session, original, id(), replaced());
        session.execute("DROP TABLE " + dialect.table(replaced()));
    }

    /** Drops what a commit that was cut short has left. */
    void dropLeftovers() throws SQLException {
        for (TableId leftover : List.of(id(), replaced())) {
            if (dialect.find(session, leftover).isPresent()) {
                session.execute("DROP TABLE " + dialect.table(leftover));
            }
        }
    }
}

package dev.autoload.target.sql;

import dev.autoload.spec.TableId;
import dev.autoload.target.TableChange;
import dev.autoload.target.sql.ColumnMapping.Change;
import java.io.IOException;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a commit does with the primary key that Autoload gave a table. The key follows the definition where the rows are
 * sure to fit it, and otherwise goes for good, so that it never stands in a load's way.
 *
 * @param before the key's columns before the commit, by their names in the spec, as {@code after} has them afterwards
 * @param isRenewed whether the key is dropped before the columns and rows change, and added after that
 */
record KeyChange(List<String> before, List<String> after, boolean isRenewed) {
    /** Returns the definition's key if the table may have one and the incoming values fit it, and else no columns. */
    static List<String> wanted(KeyColumns columns, @Nullable LiveTable live, TableChange change) throws IOException {
        List<String> key = change.definition().primaryKey();
        boolean mayHaveKey = live == null || !live.recorded().primaryKey().isEmpty();
        return mayHaveKey && columns.haveRoomFor(key, change.incoming()) ? key : List.of();
    }

    /** Tells whether the table's own key can stay as it is without a look at the foreign keys that refer to it. */
    static boolean isSettled(KeyColumns columns, LiveTable live, List<String> wanted) {
        List<String> own = live.recorded().primaryKey();
        return own.isEmpty() || (areSame(own, wanted) && columns.canStay(own));
    }

    /** The argument {@code referenced} is null unless foreign keys refer to the table. */
    static KeyChange of(
            KeyColumns columns,
            List<String> wanted,
            @Nullable LiveTable live,
            TableChange change,
            @Nullable ReferencedTable referenced) {
        if (live == null) {
            return new KeyChange(List.of(), columns.canForm(wanted) ? wanted : List.of(), false);
        }
        List<String> own = live.recorded().primaryKey();
        if (own.isEmpty() || (referenced != null && referenced.isReferredToBy(live.quoted(own)))) {
            return new KeyChange(own, own, false);
        }
        SqlDialect dialect = live.dialect();
        ColumnMapping mapping = columns.mapping();
        boolean replacesRows = change.removal().all()
                || (change.merge() != null && change.merge().mirrors());
        if (!areSame(own, wanted)) {
            boolean follows = replacesRows && dialect.hasTransactionalDdl() && columns.canForm(wanted);
            return new KeyChange(own, follows ? wanted : List.of(), follows);
        }
        if (!columns.canStay(own) || (!change.removal().all() && mayMergeKeys(live, mapping, own))) {
            return new KeyChange(own, List.of(), false);
        }
        // A referenced table's rows stay in place while they are converted, with nulls in those columns for a while.
        boolean holdsNulls =
                referenced != null && mapping.quoted(own).stream().anyMatch(mapping.losingValues()::contains);
        boolean isInTheWay = mapping.reshapes() && !dialect.primaryKeys().allowAltering();
        return new KeyChange(own, own, holdsNulls || isInTheWay);
    }

    /** Tells whether two keys have the same columns, in any order and case. */
    static boolean areSame(List<String> key, List<String> other) {
        return key.size() == other.size()
                && key.stream().allMatch(name -> other.stream().anyMatch(name::equalsIgnoreCase));
    }

    /** Two texts may be one value of another type, as a UUID in upper and in lower case is. */
    private static boolean mayMergeKeys(LiveTable live, ColumnMapping mapping, List<String> key) {
        return mapping.changed(Change.CONVERT).stream()
                .filter(column -> mapping.quoted(key).contains(column.quoted()))
                .anyMatch(column -> column.type().kind() != SqlType.Kind.TEXT
                        && live.column(column.field().name())
                                        .orElseThrow()
                                        .type()
                                        .kind()
                                == SqlType.Kind.TEXT);
    }

    boolean drops() {
        return !before.isEmpty() && (after.isEmpty() || isRenewed);
    }

    /** Where DDL commits, the key is then gone even if the batch fails. */
    void drop(SqlSession session, LiveTable live, TableId table) throws SQLException {
        Map<String, String> unbounded = new LinkedHashMap<>();
        for (String name : before) {
            DeclaredTable.Column stored = live.column(name).orElseThrow();
            Optional<String> created = live.written().stream()
                    .filter(column -> column.field().name().equalsIgnoreCase(name))
                    .map(RecordedColumn::sqlType)
                    .filter(Objects::nonNull)
                    .findFirst();
            unbounded.put(
                    live.dialect().quote(stored.name()),
                    created.orElse(stored.type().text()));
        }
        live.dialect().primaryKeys().drop(session, table, unbounded);
    }
}

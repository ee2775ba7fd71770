package dev.autoload.target.sql;

import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.spec.TableId;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A table that foreign keys refer to. Columns are quoted.
 *
 * @param paths the ways from its unique keys to the tables of the commit
 * @param uniqueKeys its unique keys: first those that are referred to, and then the primary one
 * @param sensitive the columns that are not to be written unless their value changes
 */
record ReferencedTable(
        SqlSession session,
        TableId id,
        List<ForeignKey> references,
        List<ReferencePath> paths,
        List<List<String>> uniqueKeys,
        Set<String> sensitive) {
    /**
     * Returns nothing when no foreign key refers to the table.
     *
     * @param committed the commit's tables, {@linkplain SqlDialect#folded folded}
     */
    static Optional<ReferencedTable> find(
            SqlSession session, TableId id, DeclaredTable declared, Set<TableId> committed) throws SQLException {
        List<ForeignKey> references = ForeignKey.to(session, id, declared);
        if (references.isEmpty()) {
            return Optional.empty();
        }
        List<List<String>> uniqueKeys = new ArrayList<>(ForeignKey.uniqueKeysOf(session, id));
        uniqueKeys.sort(Comparator.comparing(key ->
                references.stream().noneMatch(reference -> reference.columns().containsAll(key))));
        Set<String> sensitive = new HashSet<>(session.dialect().updatedByReinserting(session, id));
        references.forEach(reference -> sensitive.addAll(reference.columns()));
        // A delete that waits finds its row again by the referenced columns, so no new row may share them.
        List<ForeignKey> toUniqueKeys = references.stream()
                .filter(reference -> uniqueKeys.stream().anyMatch(reference.columns()::containsAll))
                .toList();
        List<ReferencePath> paths = ReferencePath.from(session, toUniqueKeys, committed);
        return Optional.of(new ReferencedTable(session, id, references, paths, uniqueKeys, sensitive));
    }

    String name() {
        return session.dialect().table(id);
    }

    List<String> referencedColumns() {
        return references.stream()
                .flatMap(reference -> reference.columns().stream())
                .distinct()
                .toList();
    }

    boolean isReferredToBy(List<String> key) {
        return references.stream().anyMatch(reference -> reference.mayNeed(key));
    }

    /** Returns the table as it is once this unique key has been dropped. */
    ReferencedTable without(List<String> key) {
        List<List<String>> others = new ArrayList<>(uniqueKeys);
        others.stream().filter(one -> KeyChange.areSame(one, key)).findFirst().ifPresent(others::remove);
        return new ReferencedTable(session, id, references, paths, others, sensitive);
    }

    boolean isUnique(List<String> columns) {
        return uniqueKeys.stream().anyMatch(columns::containsAll);
    }

    /** Returns the keys by which its own rows refer to each other. */
    List<ForeignKey> ownReferences() {
        return references.stream().filter(this::isOwn).toList();
    }

    boolean isOwn(ForeignKey key) {
        return session.dialect().folded(key.child()).equals(session.dialect().folded(id));
    }

    /** Throws unless the table can get the mapping's types and lose its dropped columns with all references intact. */
    void checkReshape(ColumnMapping mapping) {
        List<String> lost = mapping.losingValues();
        boolean canAlter =
                session.dialect() instanceof TransactionalDdlDialect dialect && dialect.altersReferencedTables();
        for (ForeignKey reference : references) {
            if (!canAlter || reference.columns().stream().anyMatch(lost::contains)) {
                throw broken(
                        reference,
                        "A column has to change its type or go, which the database cannot do under that key. Drop the"
                                + " foreign key for this one load, or keep the columns as they are in the spec.");
            }
        }
    }

    /** Updates rows in place. Throws instead of changing a value that rows refer to through a key that would act on them. */
    void update(DirectChanges direct, String source, Map<String, String> values, String condition) throws SQLException {
        SqlDialect dialect = session.dialect();
        String rows = "%s t JOIN %s s ON %s WHERE ".formatted(name(), source, condition);
        Map<String, String> plain = new LinkedHashMap<>();
        Map<String, String> changed = new LinkedHashMap<>();
        for (Map.Entry<String, String> value : values.entrySet()) {
            if (!sensitive.contains(value.getKey())) {
                plain.put(value.getKey(), value.getValue());
            } else if (session.hasRows(rows + dialect.differs("t." + value.getKey(), value.getValue()))) {
                changed.put(value.getKey(), value.getValue());
            }
        }
        for (ForeignKey reference : references) {
            Map<String, String> referred = new LinkedHashMap<>(changed);
            referred.keySet().retainAll(reference.columns());
            if (reference.actsOnUpdate()
                    && !referred.isEmpty()
                    && session.hasRows(rows + anyDiffers(referred) + " AND " + reference.refersToRow(dialect))) {
                throw broken(
                        reference,
                        "The load would give a row that is referred to another value there, and the key would change the"
                                + " rows that refer to it. Correct the file, or change that value in the database first.");
            }
        }
        String others = condition;
        if (!changed.isEmpty()) {
            others += " AND NOT " + anyDiffers(changed);
        }
        direct.update(source, plain, others);
        if (!changed.isEmpty()) {
            String differing = condition + " AND " + anyDiffers(changed);
            changed.putAll(plain);
            direct.update(source, changed, differing);
        }
    }

    private String anyDiffers(Map<String, String> values) {
        return values.entrySet().stream()
                .map(value -> session.dialect().differs("t." + value.getKey(), value.getValue()))
                .collect(Collectors.joining(" OR ", "(", ")"));
    }

    AutoloadException cascadesTo(ForeignKey reference, TableId reached) {
        return broken(
                reference,
                ("Deleting the rows that leave the table would delete or change rows of %s that stay. Keep those rows in"
                                + " the file, or point the others elsewhere.")
                        .formatted(reached.equals(id) ? "it" : reached));
    }

    AutoloadException broken(ForeignKey reference, String whatAndRemedy) {
        return ErrorCode.FILE_BREAKS_REFERENCES.exception("A foreign key of %s refers to %s of %s. %s"
                .formatted(reference.child(), String.join(", ", reference.columns()), id, whatAndRemedy));
    }
}

package dev.autoload.target.sql;

import dev.autoload.type.DataType;
import dev.autoload.type.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A table as the catalog and its markers have it.
 *
 * @param recorded may name columns that have since been dropped
 * @param batches the last of each writer
 */
record LiveTable(SqlDialect dialect, CatalogTable catalog, List<KnownColumn> recorded, Map<String, Marker> batches) {
    /**
     * A writer's last commit.
     *
     * @param ownRows how many rows the table holds, if nobody but the writer has added or deleted any; null if not recorded
     */
    record Marker(long batch, @Nullable Long ownRows) {}

    /** A column to read, under the name and type that specs know it by. */
    record ReadColumn(Field field, String expression) {}

    Marker markerOf(String writer) {
        return batches.getOrDefault(writer, new Marker(0, null));
    }

    /** By its name in specs. */
    Optional<CatalogTable.Column> column(String name) {
        return catalog.column(dialect.storedColumn(name));
    }

    List<KnownColumn> known() {
        return present(false);
    }

    List<KnownColumn> pending() {
        return present(true);
    }

    private List<KnownColumn> present(boolean pending) {
        return recorded.stream()
                .filter(known -> known.isPending() == pending
                        && column(known.field().name()).isPresent())
                .toList();
    }

    /** It was created for a batch that was never committed. */
    boolean isOnlyPending() {
        return batches.isEmpty() && pending().size() == catalog.columns().size();
    }

    /** Someone else's columns are left out until a load has written them, so any spec fits them. */
    DataType.Struct schema() {
        return new DataType.Struct(known().stream().map(KnownColumn::field).toList());
    }

    /** Returns, in lower case, the columns of text or labels that no load has written yet. */
    Set<String> foreignTextColumns() {
        Set<String> names = catalog.columns().stream()
                .filter(column -> column.type().kind() == SqlType.Kind.TEXT
                        || column.type().kind() == SqlType.Kind.ENUM)
                .map(column -> column.name().toLowerCase(Locale.ROOT))
                .collect(Collectors.toCollection(HashSet::new));
        recorded.forEach(
                known -> names.remove(dialect.storedColumn(known.field().name()).toLowerCase(Locale.ROOT)));
        return names;
    }

    /** Every column. Someone else's may hold more than the spec's type does, so they are read by their own. */
    List<ReadColumn> readable() {
        Map<CatalogTable.Column, KnownColumn> known = new HashMap<>();
        known().forEach(one -> known.put(column(one.field().name()).orElseThrow(), one));
        List<ReadColumn> columns = new ArrayList<>();
        for (CatalogTable.Column column : catalog.columns()) {
            KnownColumn one = known.get(column);
            boolean hasSpecType = one != null
                    && (one.sqlType() != null || SqlText.isNested(one.field().type()));
            Field field = hasSpecType
                    ? Objects.requireNonNull(one).field()
                    : new Field(
                            one == null ? column.name() : one.field().name(),
                            column.type().natural());
            String quoted = dialect.quote(column.name());
            columns.add(new ReadColumn(
                    field, field.type() == DataType.Scalar.BOOLEAN ? quoted : dialect.readable(quoted, column.type())));
        }
        return columns;
    }
}

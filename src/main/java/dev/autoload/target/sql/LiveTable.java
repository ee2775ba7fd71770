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
 * A table as the catalog and the marker table describe it.
 *
 * @param markers each writer's last commit
 */
record LiveTable(SqlDialect dialect, DeclaredTable declared, RecordedTable recorded, Map<String, Marker> markers) {
    /**
     * A writer's last commit.
     *
     * @param ownRows how many rows the table holds, if nobody but the writer has added or deleted any; null if not recorded
     */
    record Marker(long batch, @Nullable Long ownRows) {}

    /** A column to read, under the name and type that specs know it by. */
    record ReadColumn(Field field, String expression) {}

    Marker markerOf(String writer) {
        return markers.getOrDefault(writer, new Marker(0, null));
    }

    Optional<DeclaredTable.Column> column(String name) {
        return declared.column(dialect.storedColumn(name));
    }

    /** Returns the quoted names of columns that the table has. */
    List<String> quoted(List<String> names) {
        return names.stream()
                .map(name -> dialect.quote(column(name).orElseThrow().name()))
                .toList();
    }

    /** Returns the columns that a committed load has written, and that the table still has. */
    List<RecordedColumn> written() {
        return present(false);
    }

    List<RecordedColumn> pending() {
        return present(true);
    }

    private List<RecordedColumn> present(boolean pending) {
        return recorded.columns().stream()
                .filter(known -> known.isPending() == pending
                        && column(known.field().name()).isPresent())
                .toList();
    }

    /** Tells whether the table was created for a batch that was never committed. */
    boolean isOnlyPending() {
        return markers.isEmpty() && pending().size() == declared.columns().size();
    }

    /** Returns the written columns. Someone else's are left out until a load writes them, so any spec fits them. */
    DataType.Struct schema() {
        return new DataType.Struct(written().stream().map(RecordedColumn::field).toList());
    }

    /** Returns, in lower case, the columns of text or labels that no load has written yet. */
    Set<String> foreignTextColumns() {
        Set<String> names = declared.columns().stream()
                .filter(column -> column.type().kind() == SqlType.Kind.TEXT
                        || column.type().kind() == SqlType.Kind.ENUM)
                .map(column -> column.name().toLowerCase(Locale.ROOT))
                .collect(Collectors.toCollection(HashSet::new));
        recorded.columns()
                .forEach(known ->
                        names.remove(dialect.storedColumn(known.field().name()).toLowerCase(Locale.ROOT)));
        return names;
    }

    /** Returns every column. Someone else's may hold more than the spec's type does, so they are read by their own. */
    List<ReadColumn> readable() {
        Map<DeclaredTable.Column, RecordedColumn> known = new HashMap<>();
        written().forEach(one -> known.put(column(one.field().name()).orElseThrow(), one));
        List<ReadColumn> columns = new ArrayList<>();
        for (DeclaredTable.Column column : declared.columns()) {
            RecordedColumn one = known.get(column);
            boolean hasSpecType = one != null
                    && (one.sqlType() != null || SqlText.isNested(one.field().type()));
            String name = one == null ? column.name() : one.field().name();
            Field field = hasSpecType
                    ? Objects.requireNonNull(one).field()
                    : new Field(name, column.type().natural());
            String quoted = dialect.quote(column.name());
            columns.add(new ReadColumn(
                    field, field.type() == DataType.Scalar.BOOLEAN ? quoted : dialect.readable(quoted, column.type())));
        }
        return columns;
    }

    DataType.Struct readableSchema() {
        return new DataType.Struct(readable().stream().map(ReadColumn::field).toList());
    }

    /** Tells whether the column's values may be read as JSON: by its type, or because a load wrote nested values. */
    boolean mayHoldJson(DeclaredTable.Column column) {
        return !column.type().isComparable()
                || written().stream()
                        .anyMatch(one -> SqlText.isNested(one.field().type())
                                && column(one.field().name()).equals(Optional.of(column)));
    }
}

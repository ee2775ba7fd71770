package dev.autoload.target.sql;

import dev.autoload.parquet.Part;
import dev.autoload.parquet.PartFooter;
import dev.autoload.parquet.PartReader;
import dev.autoload.problem.ErrorCode;
import dev.autoload.spec.Attribute;
import dev.autoload.spec.Privacy;
import dev.autoload.target.ParquetFiles;
import dev.autoload.target.Schemas;
import dev.autoload.target.TableDefinition;
import dev.autoload.type.DataType;
import dev.autoload.type.DataType.Scalar;
import dev.autoload.type.Field;
import dev.autoload.type.Lineage;
import dev.autoload.type.NamedType;
import dev.autoload.type.ValueLimit;
import java.io.IOException;
import java.sql.SQLException;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a definition maps to the columns of a table, and what has to change for it.
 *
 * @param dropped the quoted names of Autoload's own columns that the definition no longer has
 */
public record ColumnMapping(List<Column> columns, List<String> dropped) {
    private static final Pattern TYPE_TEXT = Pattern.compile("[\\w ,.()\\[\\]]+");

    public enum Change {
        NONE,
        ADD,
        /** It gets a type that the database can bring the stored values to exactly. */
        CAST,
        /** It gets any other type, so its values are converted outside the database. */
        CONVERT
    }

    /**
     * @param recorded what the marker table is to say of the column
     * @param isComputed whether a script gives its values, after the checks that reject rows
     * @param attribute null for a column that the spec does not list
     */
    public record Column(
            RecordedColumn recorded,
            String quoted,
            SqlType type,
            Change change,
            boolean isComputed,
            @Nullable Attribute attribute) {
        Field field() {
            return recorded.field();
        }

        @Nullable
        String comment() {
            return attribute == null ? null : attribute.comment();
        }

        ColumnLimit limit() {
            return new ColumnLimit(field().type(), type);
        }

        public Column withType(SqlType other, Change otherChange) {
            return new Column(recorded, quoted, other, otherChange, isComputed, attribute);
        }
    }

    static ColumnMapping of(SqlDialect dialect, @Nullable LiveTable live, TableDefinition definition) {
        Map<String, RecordedColumn> before = new LinkedHashMap<>();
        Map<String, Attribute> attributes = new HashMap<>();
        if (live != null) {
            live.written().forEach(known -> before.put(folded(known.field().name()), known));
        }
        definition.attributes().stream()
                .filter(attribute -> !attribute.ignore())
                .forEach(attribute -> attributes.put(folded(attribute.finalName()), attribute));
        List<RecordedColumn> pending = live == null ? List.of() : live.pending();
        List<Column> columns = new ArrayList<>();
        for (Field field : definition.schema().fields()) {
            boolean isPending =
                    pending.stream().anyMatch(one -> one.field().name().equalsIgnoreCase(field.name()));
            DeclaredTable.Column stored =
                    live == null || isPending ? null : live.column(field.name()).orElse(null);
            String name = folded(field.name());
            columns.add(map(dialect, field, attributes.get(name), stored, before.remove(name), definition));
        }
        List<String> dropped = before.values().stream()
                .filter(known -> known.sqlType() != null)
                .map(known -> Objects.requireNonNull(live).column(known.field().name()))
                .map(column -> dialect.quote(column.orElseThrow().name()))
                .toList();
        return new ColumnMapping(columns, dropped);
    }

    private static Column map(
            SqlDialect dialect,
            Field field,
            @Nullable Attribute attribute,
            DeclaredTable.@Nullable Column stored,
            @Nullable RecordedColumn before,
            TableDefinition definition) {
        boolean isComputed = attribute != null
                && attribute.anyMatch(one -> one.script() != null || one.privacy() instanceof Privacy.Sql);
        String wanted = typeOf(dialect, field, attribute);
        RecordedColumn ours = new RecordedColumn(field, wanted, false);
        if (stored == null) {
            String quoted = dialect.quote(dialect.storedColumn(field.name()));
            return new Column(ours, quoted, dialect.parse(wanted), Change.ADD, isComputed, attribute);
        }
        String quoted = dialect.quote(stored.name());
        String created = before == null ? null : before.sqlType();
        if (before == null
                || created == null
                || (before.field().type().equals(field.type()) && (attribute == null || created.equals(wanted)))) {
            RecordedColumn kept = new RecordedColumn(field, created, false);
            return new Column(kept, quoted, stored.type(), Change.NONE, isComputed, attribute);
        }
        DataType from = before.field().type();
        boolean onlyAdds = Schemas.onlyAdds(from, field.type());
        if (onlyAdds && created.equals(wanted)) {
            return new Column(ours, quoted, stored.type(), Change.NONE, isComputed, attribute);
        }
        boolean widens = onlyAdds
                || (isCastableNumber(from) && isCastableNumber(field.type()))
                || (from == Scalar.DATE
                        && field.type() == Scalar.TIMESTAMP
                        && definition.zone().normalized().equals(ZoneOffset.UTC));
        Change change = widens && wanted.equals(dialect.nativeType(field.type())) ? Change.CAST : Change.CONVERT;
        return new Column(ours, quoted, dialect.parse(wanted), change, isComputed, attribute);
    }

    private static boolean isCastableNumber(DataType type) {
        return type.isNumeric() && type != Scalar.FLOAT;
    }

    private static String typeOf(SqlDialect dialect, Field field, @Nullable Attribute attribute) {
        NamedType named = attribute == null || SqlText.isNested(field.type()) ? null : attribute.type();
        for (String key : dialect.mappingKeys()) {
            String mapped = named == null ? null : named.ddlMapping().get(key);
            if (mapped != null && !TYPE_TEXT.matcher(mapped).matches()) {
                throw ErrorCode.SPEC_INVALID.exception(
                        "The ddlMapping for the column %s, '%s', is not the name of a type."
                                .formatted(field.name(), mapped));
            }
            if (mapped != null) {
                return mapped;
            }
        }
        return dialect.nativeType(field.type());
    }

    private static String folded(String name) {
        return name.toLowerCase(Locale.ROOT);
    }

    /** Tells whether a {@code ddlMapping} names a type that only the database can explain, such as an enum. */
    boolean needsLookUp() {
        return columns.stream().anyMatch(ColumnMapping::needsLookUp);
    }

    private static boolean needsLookUp(Column column) {
        return column.change() != Change.NONE && !column.type().isKnown();
    }

    ColumnMapping lookedUp(SqlSession session) throws SQLException {
        List<Column> resolved = new ArrayList<>();
        for (Column column : columns) {
            SqlType type = column.type();
            type = needsLookUp(column) ? session.dialect().lookUp(session, type.text()) : type;
            resolved.add(column.withType(type, column.change()));
        }
        return new ColumnMapping(resolved, dropped);
    }

    /** Throws if the spec writes a column whose type has no check, since the database might change its values in silence. */
    void checkTypes() {
        String unknown = columns.stream()
                .filter(column -> column.attribute() != null && !column.type().isKnown())
                .map(column -> column.field().name() + " is " + column.type().text())
                .collect(Collectors.joining("; "));
        if (!unknown.isEmpty()) {
            throw ErrorCode.COLUMN_TYPE_REFUSED.exception(
                    "Autoload cannot tell whether the database would store a column's values unchanged: " + unknown
                            + ". Load them into a text column and convert that in the database, or set `ignore: true`"
                            + " on the attribute.");
        }
    }

    public Optional<Column> find(String name) {
        return columns.stream()
                .filter(column -> column.field().name().equalsIgnoreCase(name))
                .findFirst();
    }

    String quoted(String name) {
        return find(name).orElseThrow().quoted();
    }

    List<String> quoted(List<String> names) {
        return names.stream().map(this::quoted).toList();
    }

    /** Returns each column's limit under the name that the spec gives it. A script's values are checked later. */
    Map<String, ValueLimit> limits() {
        Map<String, ValueLimit> limits = new HashMap<>();
        for (Column column : columns) {
            Attribute attribute = column.attribute();
            if (!column.isComputed()) {
                limits.put(attribute == null ? column.field().name() : attribute.finalName(), column.limit());
            }
        }
        return limits;
    }

    /** Tells whether a stored column changes its type or is dropped. */
    boolean reshapes() {
        return !changed(Change.CAST, Change.CONVERT).isEmpty() || !dropped.isEmpty();
    }

    /** Returns the quoted columns whose values the database cannot keep by itself. */
    List<String> losingValues() {
        return Stream.concat(dropped.stream(), changed(Change.CONVERT).stream().map(Column::quoted))
                .toList();
    }

    List<Column> changed(Change... changes) {
        return columns.stream()
                .filter(column -> List.of(changes).contains(column.change()))
                .toList();
    }

    List<RecordedColumn> recorded() {
        return columns.stream().map(Column::recorded).toList();
    }

    /** Returns the load of those of the files' columns that the table has. */
    public BulkLoad load(String table, ParquetFiles files) {
        List<BulkLoad.Column> loaded = new ArrayList<>();
        for (int i = 0; i < files.schema().fields().size(); i++) {
            int index = i;
            Field source = files.schema().fields().get(i);
            boolean isLineage = source.name().equals(Lineage.FILE);
            find(source.name())
                    .ifPresent(column -> loaded.add(new BulkLoad.Column(
                            index, source, column.quoted(), column.type(), column.attribute() != null || isLineage)));
        }
        return new BulkLoad(table, files, loaded);
    }

    /** Says why the first value of these columns that does not fit would be refused or changed. */
    static Optional<String> firstMisfit(ParquetFiles files, List<Column> checked) throws IOException {
        Map<Integer, ColumnLimit> limits = new LinkedHashMap<>();
        for (Column column : checked) {
            files.schema()
                    .field(column.field().name())
                    .ifPresent(field -> limits.put(files.schema().fields().indexOf(field), column.limit()));
        }
        List<Integer> chosen = List.copyOf(limits.keySet());
        List<ColumnLimit> inOrder = List.copyOf(limits.values());
        for (Part part : limits.isEmpty() ? List.<Part>of() : files.files()) {
            try (PartReader rows = new PartReader(PartFooter.of(part.file()), chosen)) {
                while (rows.next()) {
                    for (int i = 0; i < chosen.size(); i++) {
                        Field field = files.schema().fields().get(chosen.get(i));
                        Object value = rows.value(i);
                        String reason = value == null ? null : inOrder.get(i).ofValue(field.type(), value);
                        if (reason != null) {
                            return Optional.of(field.name() + ": " + reason);
                        }
                    }
                }
            }
        }
        return Optional.empty();
    }
}

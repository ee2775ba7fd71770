package dev.autoload.target.sql;

import dev.autoload.spec.TableId;
import dev.autoload.target.ParquetFiles;
import dev.autoload.target.sql.ColumnMapping.Change;
import dev.autoload.target.sql.ColumnMapping.Column;
import dev.autoload.target.sql.SqlType.Trait;
import dev.autoload.type.DataType.Scalar;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Tells which columns of a mapping can be a primary key, and gives them the types and limits that they have in one. */
record KeyColumns(SqlDialect dialect, ColumnMapping mapping) {
    /** Every database takes a key of this many columns. */
    private static final int MOST_COLUMNS = 16;

    /** The text types that name no collation. Under another, the key might take two of a merge's keys for one. */
    private static final Pattern PLAIN_TEXT =
            Pattern.compile("(?i)(text|string|(var)?char|character( varying)?) ?(\\(\\d+\\))?");

    /** Tells whether a new key can have these columns. */
    boolean canForm(List<String> key) {
        return !key.isEmpty()
                && key.size() <= MOST_COLUMNS
                && key.stream()
                        .allMatch(name -> isChecked(name)
                                && typeIn(key, mapping.find(name).orElseThrow()).isPresent());
    }

    /** Tells whether an existing key can keep these columns, of which some may change their types. */
    boolean canStay(List<String> key) {
        return key.stream().allMatch(this::isChecked)
                && key.stream()
                        .map(name -> mapping.find(name).orElseThrow())
                        .allMatch(column -> column.change() == Change.NONE
                                || typeIn(key, column).isPresent());
    }

    /** A script runs after the checks that reject a row for a null or a long value in its key. */
    private boolean isChecked(String name) {
        return mapping.find(name).filter(column -> !column.isComputed()).isPresent();
    }

    private Optional<SqlType> typeIn(List<String> key, Column column) {
        SqlType type = column.type();
        boolean isPlainText = type.text().equals(dialect.nativeType(Scalar.STRING))
                || PLAIN_TEXT.matcher(type.text()).matches();
        if (SqlText.isNested(column.field().type())) {
            return Optional.empty();
        }
        return switch (type.kind()) {
            case TEXT -> isPlainText ? dialect.primaryKeys().bounded(type, key.size()) : Optional.empty();
            case BINARY -> dialect.primaryKeys().bounded(type, key.size());
            case BOOLEAN, WHOLE, DECIMAL, DATE, TIMESTAMP, UUID -> Optional.of(type);
            default -> Optional.empty();
        };
    }

    /** Returns the mapping in which these columns have the types and limits of a key. */
    ColumnMapping boundedBy(List<String> key) {
        List<Column> columns = mapping.columns().stream()
                .map(column -> key.stream().anyMatch(column.field().name()::equalsIgnoreCase)
                        ? column.withType(
                                typeIn(key, column).orElse(column.type()).with(Trait.IN_KEY), column.change())
                        : column)
                .toList();
        return new ColumnMapping(columns, mapping.dropped());
    }

    /** Tells whether the index of a key of these columns has room for each of the incoming values. */
    boolean haveRoomFor(List<String> key, ParquetFiles incoming) throws IOException {
        return ColumnMapping.firstMisfit(incoming, withBoundedSize(key)).isEmpty();
    }

    private List<Column> withBoundedSize(List<String> key) {
        return boundedBy(key).columns().stream()
                .filter(column -> column.type().has(Trait.IN_KEY)
                        && isOfBytes(column.type())
                        && column.type().size() != SqlType.ANY)
                .toList();
    }

    private static boolean isOfBytes(SqlType type) {
        return type.kind() == SqlType.Kind.TEXT || type.kind() == SqlType.Kind.BINARY;
    }

    /** Tells whether a value can be too long for a key of these columns. */
    boolean limitValues(List<String> key) {
        return !withBoundedSize(key).isEmpty();
    }

    /**
     * Returns the mapping whose limits the table's rows must keep. Its own key goes for a value that is too long, so it
     * limits only the columns that something else holds in place.
     */
    ColumnMapping limited(SqlSession session, TableId id, LiveTable live) throws SQLException {
        List<String> key = live.recorded().primaryKey();
        List<String> quoted = live.quoted(key);
        if (ForeignKey.to(session, id, live.declared()).stream().anyMatch(other -> other.mayNeed(quoted))) {
            return boundedBy(key);
        }
        List<String> staying = dialect.primaryKeys().stayingBounded(session, id);
        List<Column> columns = new ArrayList<>();
        for (Column column : mapping.columns()) {
            String created = column.recorded().sqlType();
            boolean isFreed = quoted.contains(column.quoted())
                    && !staying.contains(column.quoted())
                    && column.change() == Change.NONE
                    && isOfBytes(column.type());
            columns.add(isFreed && created != null ? column.withType(dialect.parse(created), column.change()) : column);
        }
        return new ColumnMapping(columns, mapping.dropped());
    }
}

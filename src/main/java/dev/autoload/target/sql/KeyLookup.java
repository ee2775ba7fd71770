package dev.autoload.target.sql;

import dev.autoload.io.Location;
import dev.autoload.spec.TableId;
import dev.autoload.target.ParquetFiles;
import dev.autoload.target.TableDefinition;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Copies only those rows of a table that have one of some keys, so that a small batch costs little. It commits nothing. */
record KeyLookup(Session session, TableId id, LiveTable live) {
    private static final String GIVEN = "_autoload_given";
    private static final String KEYS = "_autoload_wanted";
    private static final String DIGEST = "_autoload_digest";

    /** The keys are distinct, hold no null, and have the types of the table's columns. */
    ParquetFiles spool(ParquetFiles keys, Location folder) throws SQLException, IOException {
        SqlDialect dialect = session.dialect();
        String table = dialect.table(id);
        Load load = ColumnMapping.of(dialect, live, TableDefinition.plain(live.schema()))
                .load(GIVEN, keys);
        List<String> columns = load.columns().stream().map(Load.Column::name).toList();
        dialect.createTemporary(
                session, id, GIVEN, "SELECT " + load.columnNames() + " FROM " + table + " WHERE 1 = 0", null);
        if (keys.rowCount() > 0) {
            dialect.load(session, load);
        }
        Optional<String> digest = dialect.digest(columns);
        String wanted = digest.map(value -> value + " AS " + DIGEST).orElse(load.columnNames());
        dialect.createTemporary(
                session, id, KEYS, "SELECT " + wanted + " FROM " + GIVEN, digest.isPresent() ? DIGEST : null);
        dialect.analyse(session, KEYS);
        String sameKey = dialect.digest(
                        columns.stream().map(column -> "t." + column).toList())
                .map(value -> "s." + DIGEST + " = " + value)
                .orElseGet(() -> columns.stream()
                        .map(column -> "s." + column + " = t." + column)
                        .collect(Collectors.joining(" AND ")));
        return TableExport.of(
                session, table + " t WHERE EXISTS (SELECT 1 FROM " + KEYS + " s WHERE " + sameKey + ")", live, folder);
    }
}

package dev.autoload.audit;

import dev.autoload.directory.Targets;
import dev.autoload.ledger.TableAddress;
import dev.autoload.type.DataType;
import dev.autoload.type.Field;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** The audit tables, in the order in which they are written. Each has Starlake's columns first, and then ours. */
public enum AuditTable {
    REJECTED("""
            jobid string, timestamp timestamp, domain string, schema string, error string, path string, batch_id long,
            file_name string, line long, column_name string, error_code string, record string"""),

    EXPECTATIONS("""
            jobid string, database string, domain string, schema string, timestamp timestamp, name string, params string,
            sql string, count long, exception string, success boolean, batch_id long"""),

    AUDIT("""
            jobid string, paths string, domain string, schema string, success boolean, count long, countaccepted long,
            countrejected long, timestamp timestamp, duration long, message string, step string, database string,
            tenant string, scheduled_date timestamp, batch_id long, file_name string, file_hash string, outcome string,
            countfiltered long, error_code string, detail string, inserts long, updates long, deletes long,
            skipped long""");

    private final String columns;

    AuditTable(String columns) {
        this.columns = columns;
    }

    public TableAddress addressIn(Targets targets) {
        return targets.auditAddress(name().toLowerCase(Locale.ROOT));
    }

    public static List<TableAddress> addressesIn(Targets targets) {
        return Arrays.stream(values()).map(table -> table.addressIn(targets)).toList();
    }

    DataType.Struct schema() {
        return new DataType.Struct(Arrays.stream(columns.split(",\\s+"))
                .map(column -> column.split(" "))
                .map(words -> new Field(words[0], DataType.Scalar.valueOf(words[1].toUpperCase(Locale.ROOT))))
                .toList());
    }
}

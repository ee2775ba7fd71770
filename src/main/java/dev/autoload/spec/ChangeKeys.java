package dev.autoload.spec;

import static dev.autoload.spec.setting.ValueType.BOOLEAN;
import static dev.autoload.spec.setting.ValueType.LIST_MAP;
import static dev.autoload.spec.setting.ValueType.TEXT;
import static dev.autoload.spec.setting.ValueType.TEXT_LIST;
import static dev.autoload.spec.setting.ValueType.choice;
import static dev.autoload.spec.setting.ValueType.integer;

import dev.autoload.spec.setting.Section;
import dev.autoload.spec.setting.Setting;
import dev.autoload.spec.setting.Settings;
import dev.autoload.spec.setting.SpecNames;
import dev.autoload.spec.setting.ValueType;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Declares the keys of the {@code changes} block of {@code metadata}. A table's override its domain's one by one. */
public final class ChangeKeys {
    public enum Mode {
        COPY,
        SOFT_DELETE,
        CHANGE_LOG
    }

    public enum MetadataColumns {
        NEEDED,
        ALL
    }

    public enum DmsOp {
        ALL_FILES,
        CHANGE_FILES,
        NO_FILES
    }

    static final String BLOCK = Settings.MERGED_BLOCK;

    static final Section SECTION = new Section(BLOCK);

    /** This is no key of a file. The block itself sets it, even an empty one. */
    public static final Setting<Boolean> PRESENT = new Setting<>(BLOCK + ".", BOOLEAN, false, "", List.of());

    public static final Setting<Mode> MODE = add(
            "mode",
            choice(Mode.class),
            Mode.COPY,
            "A copy of the source's table; one that keeps deleted rows, marked in `_deleted`; or every event, once.");
    public static final Setting<Map<String, List<String>>> KEYS = add(
            "keys",
            LIST_MAP,
            Map.of(),
            "The key's columns by source table, where the files name no key or the wrong one. Tables may have wildcards.");
    public static final Setting<Boolean> QUALIFIED_NAMES =
            add("qualifiedNames", BOOLEAN, true, "Names tables `<database>_<schema>_<table>`, and not only `<table>`.");
    public static final Setting<String> PREFIX = add(
            "prefix",
            ValueType.parsed("text", prefix -> prefix.isEmpty() ? prefix : SpecNames.folder(prefix)),
            null,
            "Starts the name of every new table.");
    public static final Setting<Boolean> TARGET_SCHEMAS = add(
            "targetSchemas",
            BOOLEAN,
            false,
            "Stores each new table under its own name, in a schema named like the source's, and not in the domain's.");
    public static final Setting<List<String>> SOURCE_TABLES = add(
            "sourceTables",
            TEXT_LIST,
            List.of(),
            "In a table's spec: the source tables whose events it takes. With several, or wildcards, it merges them.");
    public static final Setting<MetadataColumns> METADATA_COLUMNS = add(
            "metadataColumns",
            choice(MetadataColumns.class),
            MetadataColumns.NEEDED,
            "`ALL` adds `_op` and the source's database, schema, table, time and transaction to the columns that the mode needs.");
    public static final Setting<List<String>> EXCLUDE_COLUMNS = add(
            "excludeColumns",
            TEXT_LIST,
            List.of(),
            "Columns to leave out, as `column` or `table.column`, with wildcards. A key's columns stay.");
    public static final Setting<Boolean> TRIM_TRAILING_SPACES = add(
            "trimTrailingSpaces",
            BOOLEAN,
            false,
            "Takes the spaces off the end of every text, as `CHAR(n)` pads them.");
    public static final Setting<Integer> MAX_FILES_PER_RUN = add(
            "maxFilesPerRun", integer(1), null, "The most files of the domain that one run loads. The others wait.");
    public static final Setting<Map<String, LogicalType>> TYPES = add(
            "types",
            ValueType.mapOf(name -> name, LogicalType::parse),
            Map.of(),
            "Debezium's logical type by `column` or `table.column`, for files that state none: `Date`, `MicroTimestamp`, `Decimal(2)`.");

    public static final Setting<String> UNAVAILABLE_VALUE = add(
            "unavailableValue",
            TEXT,
            "__debezium_unavailable_value",
            "What stands for a large value that an update left unchanged.");
    public static final Setting<Boolean> COMPLETE_SNAPSHOTS = add(
            "completeSnapshots",
            BOOLEAN,
            true,
            "Whether Debezium's snapshots hold all rows, so that a finished one removes those that it lacks. Turn it off if they are filtered.");
    public static final Setting<Map<EventField, String>> FIELDS = add(
            "fields",
            ValueType.mapOf(EventField::parse, name -> name),
            Map.of(),
            "The files' own names for an event's fields, such as `before`, `after`, `metadata`, `op`, `table`, `key` and `lsn`.");
    public static final Setting<Map<String, List<String>>> DMS_COLUMNS = add(
            "dmsColumns",
            LIST_MAP,
            Map.of(),
            "The columns by source table, in order and without `Op`, for AWS DMS files that have no header.");
    public static final Setting<DmsOp> DMS_OP = add(
            "dmsOp",
            choice(DmsOp.class),
            null,
            "Which DMS files without a header start their rows with `I`, `U` or `D`. Needed only where the rows leave that open.");
    public static final Setting<String> DMS_NULL_VALUE = add("dmsNullValue", TEXT, "NULL", "DMS's `CsvNullValue`.");
    public static final Setting<String> DMS_TIMESTAMP_COLUMN = add(
            "dmsTimestampColumn",
            TEXT,
            null,
            "DMS's `TimestampColumnName`. It gives the event's time, and is not stored as a column of the row.");
    public static final Setting<String> DMS_SEQUENCE_COLUMN = add(
            "dmsSequenceColumn",
            TEXT,
            "AR_H_CHANGE_SEQ",
            "The column of DMS files that holds `AR_H_CHANGE_SEQ`. It orders the events, and is not stored as a column of the row.");

    private ChangeKeys() {}

    public static boolean areIn(Settings metadata) {
        return metadata.get(PRESENT);
    }

    private static <T> Setting<T> add(String name, ValueType<T> type, @Nullable T defaultValue, String description) {
        return SECTION.add(BLOCK + "." + name, type, defaultValue, description);
    }
}

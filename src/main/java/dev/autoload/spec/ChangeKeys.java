package dev.autoload.spec;

import static dev.autoload.spec.setting.ValueType.BOOLEAN;
import static dev.autoload.spec.setting.ValueType.LIST_MAP;
import static dev.autoload.spec.setting.ValueType.TEXT;
import static dev.autoload.spec.setting.ValueType.choice;
import static dev.autoload.spec.setting.ValueType.integer;

import dev.autoload.spec.setting.Section;
import dev.autoload.spec.setting.Setting;
import dev.autoload.spec.setting.Settings;
import dev.autoload.spec.setting.SpecNames;
import dev.autoload.spec.setting.ValueType;
import java.util.List;
import java.util.Map;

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

    public static final Setting<Mode> MODE = SECTION.choice(
            "changes.mode",
            Mode.COPY,
            "A copy of the source's table; one that keeps deleted rows, marked in `_deleted`; or every event, once.");
    public static final Setting<Map<String, List<String>>> KEYS = SECTION.add(
            "changes.keys",
            LIST_MAP,
            Map.of(),
            "The key's columns by source table, where the files name no key or the wrong one. Tables may have wildcards.");
    public static final Setting<Boolean> QUALIFIED_NAMES = SECTION.flag(
            "changes.qualifiedNames", true, "Names tables `<database>_<schema>_<table>`, and not only `<table>`.");
    public static final Setting<String> PREFIX = SECTION.optional(
            "changes.prefix",
            ValueType.parsed("text", prefix -> prefix.isEmpty() ? prefix : SpecNames.folder(prefix)),
            "Starts the name of every new table.");
    public static final Setting<Boolean> TARGET_SCHEMAS = SECTION.flag(
            "changes.targetSchemas",
            false,
            "Stores each new table under its own name, in a schema named like the source's, and not in the domain's.");
    public static final Setting<List<String>> SOURCE_TABLES = SECTION.list(
            "changes.sourceTables",
            "In a table's spec: the source tables whose events it takes. With several, or wildcards, it merges them.");
    public static final Setting<MetadataColumns> METADATA_COLUMNS = SECTION.choice(
            "changes.metadataColumns",
            MetadataColumns.NEEDED,
            "`ALL` adds `_op` and the source's database, schema, table, time and transaction to the columns that the mode needs.");
    public static final Setting<List<String>> EXCLUDE_COLUMNS = SECTION.list(
            "changes.excludeColumns",
            "Columns to leave out, as `column` or `table.column`, with wildcards. A key's columns stay.");
    public static final Setting<Boolean> TRIM_TRAILING_SPACES = SECTION.flag(
            "changes.trimTrailingSpaces", false, "Takes the spaces off the end of every text, as `CHAR(n)` pads them.");
    public static final Setting<Integer> MAX_FILES_PER_RUN = SECTION.optional(
            "changes.maxFilesPerRun", integer(1), "The most files of the domain that one run loads. The others wait.");
    public static final Setting<Map<String, LogicalType>> TYPES = SECTION.add(
            "changes.types",
            ValueType.mapOf(name -> name, LogicalType::parse),
            Map.of(),
            "Debezium's logical type by `column` or `table.column`, for files that state none: `Date`, `MicroTimestamp`, `Decimal(2)`.");

    public static final Setting<String> UNAVAILABLE_VALUE = SECTION.add(
            "changes.unavailableValue",
            TEXT,
            "__debezium_unavailable_value",
            "What stands for a large value that an update left unchanged.");
    public static final Setting<Boolean> COMPLETE_SNAPSHOTS = SECTION.flag(
            "changes.completeSnapshots",
            true,
            "Whether Debezium's snapshots hold all rows, so that a finished one removes those that it lacks. Turn it off if they are filtered.");
    public static final Setting<Map<EventField, String>> FIELDS = SECTION.add(
            "changes.fields",
            ValueType.mapOf(EventField::parse, name -> name),
            Map.of(),
            "The files' own names for an event's fields, such as `before`, `after`, `metadata`, `op`, `table`, `key` and `lsn`.");
    public static final Setting<Map<String, List<String>>> DMS_COLUMNS = SECTION.add(
            "changes.dmsColumns",
            LIST_MAP,
            Map.of(),
            "The columns by source table, in order and without `Op`, for AWS DMS files that have no header.");
    public static final Setting<DmsOp> DMS_OP = SECTION.optional(
            "changes.dmsOp",
            choice(DmsOp.class),
            "Which DMS files without a header start their rows with `I`, `U` or `D`. Needed only where the rows leave that open.");
    public static final Setting<String> DMS_NULL_VALUE =
            SECTION.add("changes.dmsNullValue", TEXT, "NULL", "DMS's `CsvNullValue`.");
    public static final Setting<String> DMS_TIMESTAMP_COLUMN = SECTION.text(
            "changes.dmsTimestampColumn",
            "DMS's `TimestampColumnName`. It gives the event's time, and is not stored as a column of the row.");
    public static final Setting<String> DMS_SEQUENCE_COLUMN = SECTION.add(
            "changes.dmsSequenceColumn",
            TEXT,
            "AR_H_CHANGE_SEQ",
            "The column of DMS files that holds `AR_H_CHANGE_SEQ`. It orders the events, and is not stored as a column of the row.");

    private ChangeKeys() {}

    public static boolean areIn(Settings metadata) {
        return metadata.get(PRESENT);
    }
}

package dev.autoload.spec;

import static dev.autoload.spec.setting.ValueType.DURATION;
import static dev.autoload.spec.setting.ValueType.choice;
import static dev.autoload.spec.setting.ValueType.integer;
import static dev.autoload.spec.setting.ValueType.parsed;

import dev.autoload.spec.setting.Section;
import dev.autoload.spec.setting.Setting;
import dev.autoload.spec.setting.SpecNames;
import dev.autoload.spec.setting.ValueParsers;
import dev.autoload.spec.setting.ValueType;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;

/** Declares the keys of a {@code metadata} block, which a table inherits from its domain and the application. */
public final class MetadataKeys {
    public enum SchemaDrift {
        IGNORE,
        EVOLVE,
        FAIL
    }

    public enum FileOrder {
        TIME,
        NAME
    }

    public enum NameDateOrder {
        DMY,
        MDY,
        YMD
    }

    public enum OnResend {
        BY_NAME,
        APPEND,
        REPLACE,
        FAIL
    }

    public enum Fractions {
        DOUBLE,
        DECIMAL
    }

    public enum ShortRows {
        REJECT,
        PAD
    }

    public enum TotalRows {
        REJECT,
        LOAD
    }

    public enum OtherValues {
        WARN,
        REJECT
    }

    public enum OnError {
        SKIP,
        STOP
    }

    public enum DateOrder {
        DMY,
        MDY
    }

    public enum OnRename {
        HOLD,
        LOAD
    }

    public enum Nested {
        KEEP,
        FLATTEN,
        TABLES
    }

    public enum CompareKeys {
        TEXT,
        VALUE
    }

    public static final Section SECTION = new Section("metadata");

    public static final String READER_OPTIONS =
            "`sep`, `delimiter`, `header`, `quote`, `escape`, `encoding`, `charset`, `nullValue`,"
                    + " `dateFormat`, `timestampFormat`, `timeZone`, `rowTag`, `skipRows`";

    private static final ValueType<String> CHARACTER =
            ValueType.scalar(ValueType.Shape.EXACT_TEXT, "one character", ValueParsers::character);

    public static final Setting<FileFormat> FORMAT = SECTION.add(
            "format",
            formats(),
            FileFormat.DSV,
            "The kind of file. `DSV` is delimited text and `POSITION` fixed-width text; `JSON_FLAT` means `JSON`. `XLSX`, `XLS` and `ODS` all mean a workbook of any kind.");
    public static final Setting<Boolean> DETECT = SECTION.flag(
            "detect",
            true,
            "Detects format, encoding, separator and quoting for each file; the stated ones win a tie. With `false` they, or their defaults, are obeyed.");
    public static final Setting<String> ENCODING =
            SECTION.add("encoding", parsed("charset", ValueParsers::charset), "UTF-8", "The encoding of a text file.");
    public static final Setting<String> SEPARATOR = SECTION.add(
            "separator",
            parsed("text", ValueParsers::separator),
            ";",
            "What stands between fields: one or more characters. `\" +\"` is any run of spaces, and `\"  +\"` a run of two or more.");
    public static final Setting<String> QUOTE =
            SECTION.add("quote", CHARACTER, "\"", "What wraps a field; `\"\"` for nothing.");
    public static final Setting<String> ESCAPE = SECTION.add(
            "escape",
            CHARACTER,
            "\\",
            "What precedes a quote inside a quoted field. The quote itself means doubled quotes. A backslash with `quote: \"\"` escapes as in a MySQL dump.");
    public static final Setting<Boolean> WITH_HEADER = SECTION.flag(
            "withHeader",
            true,
            "Whether the file names its columns. If not, fields go to the attributes in order. Does not apply to `POSITION`.");
    public static final Setting<Integer> SKIP_LINES =
            SECTION.optional("skipLines", integer(0), "Lines above the header. Detected when unset.");
    public static final Setting<Integer> SKIP_ROWS =
            SECTION.add("skipRows", integer(0), 0, "Data rows to drop after the header.");
    public static final Setting<Boolean> ARRAY =
            SECTION.flag("array", false, "With `format: JSON`, the same as `format: JSON_ARRAY`.");
    public static final Setting<String> RECORD_PATH =
            SECTION.text("recordPath", "The member of a JSON wrapper that holds the records.");
    public static final Setting<String> ROW_TAG = SECTION.text("rowTag", "The XML element that is one record.");
    public static final Setting<List<String>> LEAVE_OUT = SECTION.list(
            "leaveOut", "JSON members or XML elements beside the records to skip. Other records there are rejected.");
    public static final Setting<OtherValues> OTHER_VALUES = SECTION.choice(
            "otherValues",
            OtherValues.WARN,
            "Whether a plain value beside the records, other than envelope, is left out with a warning or rejected."
                    + " Under `schemaDrift: EVOLVE` the default is `REJECT`.");
    public static final Setting<String> SHEET = SECTION.text("sheet", "The sheet of a workbook.");
    public static final Setting<CellRange> RANGE = SECTION.optional(
            "range",
            parsed("cells, such as `B4:H` or `B4:H20`", CellRange::parse),
            "Where the table is on a sheet, from the first cell of its header. Without a last row, it runs to the end of the sheet.");
    public static final Setting<Integer> HEADER_ROWS = SECTION.optional(
            "headerRows",
            integer(1),
            "How many rows of a sheet or a delimited file make the header. Detected when unset.");
    public static final Setting<ShortRows> SHORT_ROWS = SECTION.choice(
            "shortRows", ShortRows.REJECT, "Whether a row with too few fields is rejected or padded with nulls.");
    public static final Setting<TotalRows> TOTAL_ROWS = SECTION.choice(
            "totalRows",
            TotalRows.REJECT,
            "Whether totals, subtotals and trailer records are rejected or read as rows of data.");
    public static final Setting<Map<String, String>> OPTIONS = SECTION.map(
            "options",
            "Spark reader options, which beat the keys that they stand for: " + READER_OPTIONS
                    + ". Any other gets a warning.");

    public static final Setting<String> NULL_VALUE =
            SECTION.text("nullValue", "A text that means null in every column.");
    public static final Setting<Boolean> EMPTY_IS_NULL =
            SECTION.flag("emptyIsNull", true, "Whether an empty text, after trimming, is null.");
    public static final Setting<DateOrder> DATE_ORDER = SECTION.optional(
            "dateOrder", choice(DateOrder.class), "How to read `03/04/2024` when the file does not prove it.");
    public static final Setting<String> DATE_FORMAT = SECTION.optional(
            "dateFormat", ValueType.TIME_PATTERN, "The `format` of each `date` attribute that states none.");
    public static final Setting<String> TIMESTAMP_FORMAT = SECTION.optional(
            "timestampFormat", ValueType.TIME_PATTERN, "The `format` of each `timestamp` attribute that states none.");
    public static final Setting<ZoneId> TIMEZONE =
            SECTION.add("timezone", ValueType.ZONE, ZoneId.of("UTC"), "The zone of timestamps that have no offset.");
    public static final Setting<Fractions> FRACTIONS =
            SECTION.choice("fractions", Fractions.DOUBLE, "What inference makes of `12.50`.");
    public static final Setting<Map<Wildcard, String>> COLUMN_TYPES = SECTION.add(
            "columnTypes",
            ValueType.mapOf(name -> Wildcard.of(SpecNames.folded(name)), type -> type),
            Map.of(),
            "The types that inference gives to new columns by their names, such as `{\"*_id\": string}`. The first match counts.");
    public static final Setting<Nested> NESTED = SECTION.choice(
            "nested",
            Nested.KEEP,
            "`FLATTEN` makes a column of each member of a struct. `TABLES` also makes a child table of each array.");
    public static final Setting<List<String>> UNPIVOT_KEEP =
            SECTION.list("unpivot.keep", "The columns that stay. Each other column of a file becomes a row.");
    public static final Setting<String> UNPIVOT_NAME =
            SECTION.add("unpivot.name", ValueType.TEXT, "name", "The column that gets the names of those others.");
    public static final Setting<String> UNPIVOT_VALUE =
            SECTION.add("unpivot.value", ValueType.TEXT, "value", "The column that gets their values.");
    public static final Setting<SchemaDrift> SCHEMA_DRIFT = SECTION.choice(
            "schemaDrift",
            SchemaDrift.IGNORE,
            "When a file's columns differ from the spec's: leave unknown ones out with a warning, change the spec and the table, or fail the file.");

    public static final Setting<String> DIRECTORY = SECTION.text(
            "directory",
            "A further folder that the domain's files land in, relative to the root. Only a domain's counts.");
    public static final Setting<String> ACK = SECTION.optional(
            "ack",
            parsed("extension", text -> text.replaceFirst("^\\.", "")),
            "With `ack: ok`, `sale_1.csv` waits until `sale_1.ok` is beside it.");
    public static final Setting<Integer> SETTLE_SECONDS = SECTION.add(
            "settleSeconds",
            integer(0),
            1,
            "How long a file must be unchanged. A run waits out 1 second; with more, a fresher file is left for the next run.");
    public static final Setting<FileOrder> FILE_ORDER = SECTION.choice(
            "fileOrder",
            FileOrder.NAME,
            "Files count in the order of the dates and numbers in their names, or in that of their arrival.");
    public static final Setting<NameDateOrder> NAME_DATE_ORDER = SECTION.optional(
            "nameDateOrder",
            choice(NameDateOrder.class),
            "How to read `sale_03-04-2024.csv` when the names of the table's files do not prove it.");
    public static final Setting<Integer> MAX_FILES_PER_BATCH =
            SECTION.add("maxFilesPerBatch", integer(1), 10_000, "The most files in one commit.");
    public static final Setting<OnResend> ON_RESEND = SECTION.choice(
            "onResend",
            OnResend.BY_NAME,
            "When new bytes come under a name already loaded: append, replace that file's rows (needs `lineage`), or hold the file. `BY_NAME` replaces where the name has a date.");
    public static final Setting<OnError> ON_ERROR = SECTION.choice(
            "onError",
            OnError.SKIP,
            "After a file fails, the table's later files load (`SKIP`) or wait (`STOP`, the default for change events and deliveries).");
    public static final Setting<MaxRejected> MAX_REJECTED = SECTION.add(
            "maxRejected",
            parsed("count, share or `none`", MaxRejected::parse),
            MaxRejected.NO_LIMIT,
            "More bad rows than this fail the file; totals, trailers and notes do not count. A share, such as `10%`, always allows 10 rows.");
    public static final Setting<MaxShrink> MAX_SHRINK = SECTION.add(
            "maxShrink",
            parsed("share or `none`", MaxShrink::parse),
            MaxShrink.HALF,
            "An overwrite or resend that loses more than this of 100 rows or more is held, as is an empty or cut-off one unless this is `none`.");
    public static final Setting<Boolean> LINEAGE = SECTION.flag(
            "lineage", false, "Adds the columns `_file` and `_batch_id`, which `onResend: REPLACE` and `unload` need.");
    public static final Setting<Duration> FRESHNESS_WARN =
            SECTION.optional("freshness.warn", DURATION, "`status` warns when the last load is older than this.");
    public static final Setting<Duration> FRESHNESS_ERROR = SECTION.optional(
            "freshness.error", DURATION, "`status --check` fails when the last load is older than this.");

    public static final Setting<WriteStrategy.Type> STRATEGY = SECTION.add(
            "writeStrategy.type",
            choice(statedStrategies()),
            WriteStrategy.Type.APPEND,
            "What a file does to the table. `BY_SUFFIX` appends a file whose name has a suffix, and overwrites with one that has none.");
    public static final Setting<Map<String, String>> STRATEGY_CONDITIONS = SECTION.map(
            "writeStrategy.types",
            "A condition for each strategy, in place of `type`. Exactly one must hold for a file.");
    public static final Setting<List<String>> STRATEGY_KEY =
            SECTION.list("writeStrategy.key", "The columns that identify a row, by their final names.");
    public static final Setting<String> STRATEGY_TIMESTAMP = SECTION.text(
            "writeStrategy.timestamp", "The date or timestamp column that tells which of two rows is later.");
    public static final Setting<String> STRATEGY_ON = SECTION.add(
            "writeStrategy.on",
            ValueType.word(List.of("TARGET", "SOURCE_AND_TARGET")),
            "TARGET",
            "`SOURCE_AND_TARGET` asks for one row per key of a file, which upserts and `SCD2` ensure under either value.");
    public static final Setting<String> STRATEGY_START = SECTION.text(
            "writeStrategy.startTs",
            "The column for the start of an `SCD2` version, in place of `scd2StartTimestamp`.");
    public static final Setting<String> STRATEGY_END =
            SECTION.text("writeStrategy.endTs", "The column for its end, in place of `scd2EndTimestamp`.");
    public static final Setting<String> SINK_CONNECTION =
            SECTION.text("sink.connectionRef", "The connection that holds the table, in place of the application's.");
    public static final Setting<String> SINK_SCHEMA = SECTION.optional(
            "sink.schema", ValueType.NAME, "The schema that holds the table, in place of the domain's.");
    public static final Setting<List<String>> SINK_PARTITION =
            SECTION.list("sink.partition", "The columns that partition the table.");

    public static final Setting<Long> MAX_RECORD_BYTES =
            SECTION.add("maxRecordBytes", ValueType.BYTES, 64L << 20, "The largest record.");
    public static final Setting<Integer> MAX_COLUMNS =
            SECTION.add("maxColumns", integer(1), 10_000, "The most columns in a file.");
    public static final Setting<Integer> MAX_DEPTH =
            SECTION.add("maxDepth", integer(1), 100, "The deepest nesting in a record.");
    public static final Setting<Integer> MAX_EXPANSION = SECTION.add(
            "maxExpansion", integer(1), 1_000, "How many times its size a compressed file may expand to, beyond 1 GB.");

    public static final Setting<OnRename> ON_RENAME = SECTION.choice(
            "onRename",
            OnRename.HOLD,
            "When a column of a delimited file or a sheet is gone and an unknown one stands in its place: hold the file, or take them for two columns. A missing column with `privacy` or `ignore` holds the file either way.");
    public static final Setting<CompareKeys> COMPARE_KEYS = SECTION.choice(
            "compareKeys",
            CompareKeys.TEXT,
            "Under `schemaDrift: EVOLVE`: keep keys such as `1.1` and `1.10` apart, by inferring text or holding the file, or type them like any column, so that they are one key. Under any `schemaDrift`, `VALUE` also lets a key lose digits beyond microseconds.");

    static {
        SECTION.include(ChangeKeys.SECTION);
        SECTION.ignore("records may always span lines", "multiline");
        SECTION.ignore("there is one loader, which checks every row", "loader validator");
        SECTION.ignore("run autoload from your scheduler", "schedule dagRef");
        SECTION.ignore("a table's name or pattern chooses its files", "extensions");
        SECTION.ignore("use the table's filter", "ignore");
        SECTION.ignore("an absent column always takes its default", "fillWithDefaultValue");
        SECTION.ignore("a merge always sees the whole table", "writeStrategy.queryFilter");
        SECTION.ignore(
                "a table is a Delta table under datasets, or a table of its connection",
                "sink.format sink.extension sink.path sink.coalesce sink.options sink.sharding sink.clustering sink.id");
        SECTION.ignore(
                "it is for BigQuery or for views",
                "sink.days sink.requirePartitionFilter sink.materializedView sink.enableRefresh sink.refreshIntervalMs");
    }

    private MetadataKeys() {}

    private static ValueType<FileFormat> formats() {
        Map<String, FileFormat> byName = ValueType.byName(FileFormat.class);
        byName.put("JSON_FLAT", FileFormat.JSON);
        byName.put("XLS", FileFormat.XLSX);
        byName.put("ODS", FileFormat.XLSX);
        return choice(byName);
    }

    public static Map<String, WriteStrategy.Type> statedStrategies() {
        Map<String, WriteStrategy.Type> types = ValueType.byName(WriteStrategy.Type.class);
        types.remove(WriteStrategy.Type.CHANGES.name());
        return types;
    }
}

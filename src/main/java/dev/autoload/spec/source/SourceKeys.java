package dev.autoload.spec.source;

import static dev.autoload.spec.setting.ValueType.DURATION;
import static dev.autoload.spec.setting.ValueType.NAME;
import static dev.autoload.spec.setting.ValueType.TEXT_LIST;
import static dev.autoload.spec.setting.ValueType.integer;

import dev.autoload.problem.Suggestions;
import dev.autoload.spec.setting.BuiltInTypes;
import dev.autoload.spec.setting.Section;
import dev.autoload.spec.setting.Setting;
import dev.autoload.spec.setting.SpecNames;
import dev.autoload.spec.setting.ValueType;
import dev.autoload.spec.yaml.Mistake;
import dev.autoload.spec.yaml.YamlNode;
import dev.autoload.type.DataType;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Declares the keys of {@code metadata/sources/<source>.sl.yml}, and of its rules for tables. */
public final class SourceKeys {
    public enum Method {
        FULL,
        KEY,
        LOG
    }

    public enum Split {
        RANGE,
        MODULO
    }

    public enum UnfitValues {
        FAIL,
        NULL
    }

    public static final Section SECTION = new Section("a source");
    public static final Section RULE = new Section("a source's rule");

    public static final Setting<String> SOURCE_NAME =
            SECTION.optional("name", NAME, "The file's name, if it is stated.");
    public static final Setting<String> DOMAIN =
            SECTION.optional("domain", NAME, "The domain that it lands in. Unset, it is the source's name.");
    public static final Setting<String> CONNECTION_REF = SECTION.text(
            "connectionRef", "The database to read: a connection of the application. A source has this or a `tap`.");
    public static final Setting<List<String>> SCHEMAS = SECTION.optional(
            "schemas",
            TEXT_LIST,
            "The schemas to look in, with wildcards. Unset, it is all but the system's; in MariaDB, the database of the URL.");
    public static final Setting<List<String>> SELECT = SECTION.add(
            "select",
            TEXT_LIST,
            List.of("*.*"),
            "`table.column` patterns. One that starts with `!` excludes, and exclusion wins.");
    public static final Setting<YamlNode.Mapping> TABLES = SECTION.optional(
            "tables",
            ValueType.blockMap(() -> RULE),
            "Rules by table, with wildcards. For each key the last match wins.");
    public static final Setting<Duration> INTERVAL =
            SECTION.optional("interval", DURATION, "How often `watch` extracts it. Unset, it never does.");

    public static final Setting<Method> METHOD = RULE.choice(
            "method", Method.FULL, "A snapshot each time, the rows whose cursor moved, or the database's log.");
    public static final Setting<List<String>> CURSOR = RULE.list(
            "cursor",
            "For `KEY`: the columns that grow when a row is written. A row is read when any of them has moved.");
    public static final Setting<List<String>> KEY =
            RULE.optional("key", TEXT_LIST, "The columns that identify a row. Unset, it is the primary key.");
    public static final Setting<String> RENAME =
            RULE.optional("rename", NAME, "The name of the table that it lands in.");
    public static final Setting<Map<String, DataType>> TYPES = RULE.add(
            "types",
            ValueType.mapOf(column -> column, SourceKeys::primitive),
            Map.of(),
            "Types by column, with wildcards, in place of the source's.");
    public static final Setting<UnfitValues> UNFIT_VALUES = RULE.choice(
            "unfitValues",
            UnfitValues.FAIL,
            "For a database: a value that its type cannot hold, such as a zero date, fails the table, or becomes null with a warning.");
    public static final Setting<Lookback> LOOKBACK = RULE.optional(
            "lookback",
            ValueType.parsed("duration or number", Lookback::parse),
            "For `KEY`: how far before the cursor to look for late commits. A duration applies to dates and times, a number to numbers. Unset, it is one hour.");
    public static final Setting<Duration> DELETE_INTERVAL = RULE.add(
            "deleteInterval",
            DURATION,
            Duration.ZERO,
            "For `KEY`: the least time between two comparisons of keys, which find deleted rows.");
    public static final Setting<Boolean> DETECT_DELETES = RULE.flag(
            "detectDeletes", true, "For `KEY`: `false` compares no keys, so deleted rows stay in the target.");
    public static final Setting<String> SPLIT_KEY = RULE.text(
            "splitKey",
            "The column by which a PostgreSQL snapshot is cut into jobs. Unset, it is the key's first column, if that is a whole number.");
    public static final Setting<Split> SPLIT =
            RULE.choice("split", Split.RANGE, "Cuts by ranges of the column's values, or by their remainder.");
    public static final Setting<Integer> THREADS =
            forAll("threads", integer(1), 4, "How many jobs run at once, each on a connection of its own.");
    public static final Setting<Integer> FETCH_SIZE = forAll(
            "fetchSize",
            integer(1),
            10_000,
            "The most rows that a job asks for at a time. It asks for fewer when they are large.");
    public static final Setting<Integer> MIN_ROWS_PER_JOB =
            forAll("minRowsPerJob", integer(1), 100_000, "No job is planned with fewer rows.");
    public static final Setting<Integer> MAX_JOBS =
            forAll("maxJobs", integer(1), null, "The most jobs for one table. Unset, it is `threads`.");
    public static final Setting<Integer> PRIORITY =
            forAll("priority", integer(0), 0, "Tables with a higher one are read first.");

    static {
        SECTION.include(TapKeys.SECTION);
        SECTION.include(LogKeys.SECTION);
    }

    private SourceKeys() {}

    /** Declares a key that the source states for all tables, and a rule for some. */
    private static <T> Setting<T> forAll(String name, ValueType<T> type, @Nullable T defaultValue, String description) {
        SECTION.add(name, type, defaultValue, description);
        return RULE.add(name, type, defaultValue, description);
    }

    private static DataType primitive(String name) {
        return BuiltInTypes.find(SpecNames.folded(name))
                .orElseThrow(() -> new Mistake("cannot name the type '" + name + "'."
                        + Suggestions.offer(name, BuiltInTypes.names())
                        + (name.startsWith("decimal(") ? " Inside braces, write \"decimal(p,s)\" in quotes." : "")))
                .primitive();
    }
}

package dev.autoload.spec;

import static dev.autoload.spec.setting.ValueType.DURATION;
import static dev.autoload.spec.setting.ValueType.TEXT;
import static dev.autoload.spec.setting.ValueType.integer;

import dev.autoload.spec.Application.Area;
import dev.autoload.spec.setting.Section;
import dev.autoload.spec.setting.Setting;
import dev.autoload.spec.setting.SpecNames;
import dev.autoload.spec.setting.ValueType;
import dev.autoload.spec.yaml.YamlNode;
import java.time.Duration;
import java.time.ZoneId;
import java.util.Map;
import java.util.TreeMap;

/** Declares the keys of {@code application.sl.yml}. Folders and connections are read through {@link Application}. */
public final class ApplicationKeys {
    public static final Section SECTION = new Section("the application");

    public static final Setting<String> ENV =
            SECTION.text("env", "Which `env.<name>.sl.yml` applies, unless `--env` or `SL_ENV` says.");
    public static final Setting<YamlNode> METADATA = SECTION.optional(
            "metadata",
            ValueType.block(() -> MetadataKeys.SECTION),
            "Metadata keys for every table. As text it is the folder of the specs, which `SL_METADATA` also sets.");
    public static final Setting<String> DATASETS = SECTION.add(
            "datasets",
            TEXT,
            "datasets",
            "The folder of the tables and the areas, relative to the root.",
            "SL_DATASETS");
    public static final Setting<String> STATE_DIR = SECTION.text(
            "stateDir",
            "The folder of the ledger, the lock and the logs, on a local disk. Unset, it is `.autoload` in `datasets`, or in the root when that is a URI.",
            "SL_STATE_DIR");
    public static final Setting<String> TYPES =
            SECTION.text("types", "The folder of named types. Unset, it is `metadata/types`.", "SL_TYPES");
    public static final Setting<String> MACROS =
            SECTION.text("macros", "The folder of Jinja macros. Unset, it is `metadata/macros`.", "SL_MACROS");
    public static final Setting<String> INCOMING = SECTION.text("incoming", "The same as `area.incoming`.");
    public static final Setting<String> AREA_INCOMING = SECTION.add(
            "area.incoming",
            TEXT,
            "incoming",
            "A landing zone, relative to `datasets` as all areas are. `incoming` under the root and under `datasets` are always scanned too.",
            "SL_INCOMING",
            "SL_AREA_INCOMING");
    public static final Map<Area, Setting<String>> AREAS = Map.ofEntries(
            area(Area.STAGE, "Where files wait for their load."),
            area(Area.INGESTING, "Where files are during their load."),
            area(Area.ARCHIVE, "Where loaded files are kept."),
            area(Area.UNRESOLVED, "Where failed files go, each with its reason."),
            area(Area.REPLAY, "Where rejected rows go, to be corrected."));

    public static final Setting<Boolean> ARCHIVE = SECTION.flag(
            "archive", true, "`false` deletes a file once it is loaded, which rules out `rebuild`.", "SL_ARCHIVE");
    public static final Setting<Boolean> SINK_REPLAY_TO_FILE = SECTION.flag(
            "sinkReplayToFile", true, "Writes rejected rows to the replay area.", "SL_SINK_REPLAY_TO_FILE");
    public static final Setting<Integer> PARALLEL = SECTION.optional(
            "parallel", integer(1), "How many tables load at once. Unset, Autoload chooses.", "SL_PARALLEL");
    public static final Setting<Integer> RETRIES = SECTION.add(
            "retries",
            integer(0),
            3,
            "How often a target that is down is tried again before the files wait for the next run.",
            "SL_RETRIES");
    public static final Setting<Duration> RETENTION_ARCHIVE =
            SECTION.optional("retention.archive", DURATION, "`maintain` deletes archived files older than this.");
    public static final Setting<Duration> RETENTION_LEDGER =
            SECTION.optional("retention.ledger", DURATION, "`maintain` drops the ledger's details older than this.");
    public static final Setting<Duration> RETENTION_AUDIT =
            SECTION.optional("retention.audit", DURATION, "`maintain` deletes audit rows older than this.");
    public static final Setting<Duration> RETENTION_TABLE_HISTORY = SECTION.optional(
            "retention.tableHistory",
            DURATION,
            "`maintain` deletes data files that left a Delta table longer ago than this.");

    public static final Setting<YamlNode.Mapping> CONNECTIONS =
            SECTION.optional("connections", ValueType.blockMap(() -> Connection.SECTION), "Where tables can go.");
    public static final Setting<String> CONNECTION_REF = SECTION.text(
            "connectionRef", "The connection of all tables. Unset, they are local Delta tables.", "SL_CONNECTION_REF");
    public static final Setting<String> LOAD_CONNECTION_REF = SECTION.text(
            "loadConnectionRef", "Beats `connectionRef`, except for the audit tables.", "SL_LOAD_CONNECTION_REF");
    public static final Setting<String> DATABASE =
            SECTION.add("database", TEXT, "", "A label for the audit tables' `database` column.", "SL_DATABASE");
    public static final Setting<String> TENANT =
            SECTION.add("tenant", TEXT, "", "A label for their `tenant` column.", "SL_TENANT");
    public static final Setting<Boolean> AUDIT_ACTIVE =
            SECTION.flag("audit.active", true, "`false` silences `audit.audit`.", "SL_AUDIT_ACTIVE");
    public static final Setting<String> AUDIT_DOMAIN =
            SECTION.add("audit.domain", ValueType.NAME, "audit", "The domain of the audit tables.", "SL_AUDIT_DOMAIN");
    public static final Setting<String> AUDIT_CONNECTION_REF = SECTION.text(
            "audit.sink.connectionRef",
            "The connection of the audit tables, in place of `connectionRef`.",
            "SL_AUDIT_SINK_CONNECTION_REF");

    public static final Setting<Boolean> EXPECTATIONS_ACTIVE =
            SECTION.flag("expectations.active", true, "`false` checks no expectation.", "SL_EXPECTATIONS_ACTIVE");
    public static final Setting<Boolean> EXPECTATIONS_FAIL = SECTION.flag(
            "expectations.failOnError",
            false,
            "Whether an expectation that calls a macro can fail a load.",
            "SL_EXPECTATIONS_FAIL_ON_ERROR");
    public static final Setting<Map<String, String>> PRIVACY_OPTIONS = SECTION.map(
            "privacy.options", "Further names for `privacy`, each with its transform, such as `stars: Hide(\"*\",5)`.");
    public static final Setting<String> SCD2_START = SECTION.add(
            "scd2StartTimestamp",
            TEXT,
            "sl_start_ts",
            "The column for the start of an `SCD2` version.",
            "SL_SCD2_START_TIMESTAMP");
    public static final Setting<String> SCD2_END =
            SECTION.add("scd2EndTimestamp", TEXT, "sl_end_ts", "The column for its end.", "SL_SCD2_END_TIMESTAMP");
    public static final Setting<ZoneId> TIMEZONE = SECTION.add(
            "timezone",
            ValueType.ZONE,
            ZoneId.of("UTC"),
            "The zone of the days in `writeStrategy.types`. Timestamps in files follow the metadata key `timezone`.",
            "SL_TIMEZONE");
    public static final Setting<Boolean> EMPTY_IS_NULL =
            SECTION.flag("emptyIsNull", true, "The default of the metadata key.", "SL_EMPTY_IS_NULL");
    public static final Setting<Boolean> REJECT_ALL_ON_ERROR = SECTION.flag(
            "rejectAllOnError", false, "`true` makes 0 the default of `maxRejected`.", "SL_REJECT_ALL_ON_ERROR");
    public static final Setting<MetadataKeys.FileOrder> LOAD_STRATEGY = SECTION.optional(
            "loadStrategyClass",
            ValueType.choice(new TreeMap<>(Map.of(
                    "ai.starlake.job.load.IngestionTimeStrategy", MetadataKeys.FileOrder.TIME,
                    "ai.starlake.job.load.IngestionNameStrategy", MetadataKeys.FileOrder.NAME))),
            "The default of `fileOrder`.",
            "SL_LOAD_STRATEGY");
    public static final Setting<Map<String, String>> DSV_OPTIONS =
            SECTION.map("dsvOptions", "The metadata key `options` for all delimited files. They beat a table's own.");
    public static final Setting<Map<String, String>> SPARK = SECTION.add(
            "spark",
            ValueType.NESTED_MAP,
            Map.of(),
            "Spark properties without `spark.`, nested or with dots, such as `master`.");
    public static final Setting<Map<String, String>> HADOOP = SECTION.add(
            "hadoop", ValueType.NESTED_MAP, Map.of(), "Hadoop properties, the same as under `spark.hadoop`.");

    static {
        SECTION.ignore("the root is --root, SL_ROOT or the current folder", "root");
        SECTION.ignore("there is one loader, which checks every row", "loader rowValidatorClass treeValidatorClass");
        SECTION.ignore(
                "a batch always gives the result of loading its files one by one; see maxFilesPerBatch",
                "grouped groupedMax");
        SECTION.ignore("use the metadata key maxRejected", "rejectMaxRecords");
        SECTION.ignore(
                "every file and every rejected record is audited",
                "rejectWithValue audit.maxErrors audit.detailedLoadAudit");
        SECTION.ignore(
                "the audit tables have a fixed place and shape",
                "audit.database audit.path audit.sql audit.domainExpectation audit.domainRejected audit.auditTimeout audit.sink.format audit.sink.partition"
                        + " audit.sink.clustering audit.sink.options audit.sink.days audit.sink.requirePartitionFilter audit.sink.path audit.sink.extension audit.sink.coalesce audit.sink.sharding"
                        + " audit.sink.id audit.sink.materializedView audit.sink.enableRefresh audit.sink.refreshIntervalMs audit.sink.type expectations.path");
        SECTION.ignore("one lock always guards the data directory", "lock");
        SECTION.ignore("specs are always checked", "validateOnLoad");
        SECTION.ignore("use retries and parallel", "onExceptionRetries maxParCopy maxParTask sparkScheduling");
        SECTION.ignore(
                "local tables are always Delta tables",
                "defaultWriteFormat defaultRejectedWriteFormat defaultAuditWriteFormat csvOutput csvOutputExt area.hiveDatabase hive hiveInTest analyze");
        SECTION.ignore("run autoload from your scheduler", "dagRef dags schedulePresets");
        SECTION.ignore("grant access in the warehouse", "accessPolicies");
        SECTION.ignore(
                "it is for a part of Starlake that Autoload does not have",
                "metrics tests prunePartitionOnMerge writeStrategies loadStrategies privacyOnly jdbcEngines internal udfs sqlParameterPattern kafka"
                        + " forceViewPattern forceDomainPattern forceTablePattern forceJobPattern forceTaskPattern useLocalFileSystem sessionDurationServe"
                        + " transformConnectionRef refs forceHalt jobIdEnvName archiveTablePattern archiveTable version autoExportSchema longJobTimeoutMs"
                        + " shortJobTimeoutMs createSchemaIfNotExists http maxInteractiveRecords duckdbMode duckdbExtensions duckdbPath testCsvNullString extra"
                        + " duckDbEnableExternalAccess syncSqlWithYaml syncYamlWithDb pythonLibsDir gizmosql rootServe fileSystem"
                        + " area.pending area.accepted area.rejected area.business");
    }

    private ApplicationKeys() {}

    private static Map.Entry<Area, Setting<String>> area(Area area, String description) {
        String name = SpecNames.folded(area.name());
        return Map.entry(area, SECTION.add("area." + name, TEXT, name, description, "SL_AREA_" + area));
    }
}

package dev.autoload.spec.source;

import static dev.autoload.spec.setting.ValueType.DURATION;
import static dev.autoload.spec.setting.ValueType.TEXT_LIST;

import dev.autoload.spec.setting.Section;
import dev.autoload.spec.setting.Setting;
import dev.autoload.spec.setting.ValueType;
import dev.autoload.spec.yaml.YamlNode;
import java.time.Duration;
import java.util.List;

public final class TapKeys {
    public enum CatalogFlag {
        CATALOG,
        PROPERTIES
    }

    static final Section SECTION = new Section("tap");

    public static final Setting<List<String>> COMMAND = SECTION.optional(
            "tap.command",
            TEXT_LIST,
            "The tap's executable and its first arguments. It runs in the data directory, without a shell.");
    public static final Setting<YamlNode.Mapping> CONFIG = SECTION.optional(
            "tap.config", ValueType.ANY_MAP, "The tap's own settings. They keep their types and nesting.");
    static final Setting<List<String>> SECRETS = SECTION.list(
            "tap.secrets",
            "Keys of `config` to mask though their names do not tell that they are secret. Nested keys are joined by dots; wildcards match.");
    public static final Setting<Boolean> DISCOVER = SECTION.flag(
            "tap.discover", true, "`false` for a tap that has no `--discover`. It is then given no catalog.");
    public static final Setting<String> CATALOG = SECTION.text(
            "tap.catalog", "A catalog file of your own, which the tap gets in place of the discovered one.");
    public static final Setting<CatalogFlag> CATALOG_FLAG = SECTION.choice(
            "tap.catalogFlag",
            CatalogFlag.CATALOG,
            "Whether the tap takes `--catalog`, or `--properties` as older ones do.");
    public static final Setting<Boolean> PASS_STATE =
            SECTION.flag("tap.passState", true, "`false` for a tap that sends states and has no `--state`.");
    public static final Setting<Boolean> KEEP_REPEATS = SECTION.flag(
            "tap.keepRepeats",
            false,
            "`true` appends every record of a keyless stream, also one that equals a row of an earlier extract.");
    public static final Setting<Duration> IDLE_TIMEOUT = SECTION.add(
            "tap.idleTimeout",
            DURATION,
            Duration.ofHours(1),
            "A tap that neither sends nor logs anything for so long is ended.");
    public static final Setting<Duration> COMMIT_INTERVAL = SECTION.add(
            "tap.commitInterval",
            DURATION,
            Duration.ofMinutes(5),
            "After so long, what the tap has sent is landed at its next state.");
    public static final Setting<Long> COMMIT_BYTES =
            SECTION.add("tap.commitBytes", ValueType.BYTES, 256L << 20, "The same, after so many bytes of records.");

    private TapKeys() {}
}

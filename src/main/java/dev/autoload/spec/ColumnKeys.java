package dev.autoload.spec;

import static dev.autoload.spec.setting.ValueType.choice;

import dev.autoload.spec.setting.Section;
import dev.autoload.spec.setting.Setting;

/** The keys of {@code metadata} that settle doubts about a file's columns. */
public final class ColumnKeys {
    public enum OnRename {
        HOLD,
        LOAD
    }

    public enum CompareKeys {
        TEXT,
        VALUE
    }

    static final Section SECTION = new Section("metadata");

    public static final Setting<OnRename> ON_RENAME = SECTION.add(
            "onRename",
            choice(OnRename.class),
            OnRename.HOLD,
            "When a column of a delimited file or a sheet is gone and an unknown one stands in its place: hold the file, or take them for two columns. A missing column with `privacy` or `ignore` holds the file either way.");
    public static final Setting<CompareKeys> COMPARE_KEYS = SECTION.add(
            "compareKeys",
            choice(CompareKeys.class),
            CompareKeys.TEXT,
            "Under `schemaDrift: EVOLVE`: keep keys such as `1.1` and `1.10` apart, by inferring text or holding the file, or type them like any column, so that they are one key. Under any `schemaDrift`, `VALUE` also lets a key lose digits beyond microseconds.");

    private ColumnKeys() {}
}

package dev.autoload.format;

import dev.autoload.spec.MetadataKeys;
import dev.autoload.spec.setting.Settings;
import java.io.Serializable;

/** Bounds that keep a hostile or broken file from exhausting memory or disk. Each is the metadata key of its name. */
public record Limits(long maxRecordBytes, int maxColumns, int maxDepth, int maxExpansion) implements Serializable {
    public static final Limits DEFAULT = new Limits(64L << 20, 10_000, 100, 1_000);

    /** {@code maxExpansion} applies only to what expands beyond this. */
    public static final long FREE_EXPANSION_BYTES = 1L << 30;

    public static Limits of(Settings settings) {
        return new Limits(
                settings.get(MetadataKeys.MAX_RECORD_BYTES),
                settings.get(MetadataKeys.MAX_COLUMNS),
                settings.get(MetadataKeys.MAX_DEPTH),
                settings.get(MetadataKeys.MAX_EXPANSION));
    }
}

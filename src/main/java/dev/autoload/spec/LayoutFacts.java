package dev.autoload.spec;

import dev.autoload.spec.setting.Setting;
import dev.autoload.spec.setting.Settings;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** Describes a layout in the words of a spec's {@code metadata}. A key that does not apply, or is not stated, is null. */
public record LayoutFacts(
        @Nullable FileFormat format,
        @Nullable String encoding,
        @Nullable String separator,
        @Nullable String quote,
        @Nullable String escape,
        @Nullable Boolean withHeader,
        @Nullable Integer skipLines,
        @Nullable String recordPath,
        @Nullable String rowTag,
        @Nullable String sheet)
        implements Serializable {
    public static final LayoutFacts NONE = of(null, null);

    /** An empty {@code recordPath} says that no line is a wrapper. */
    public static final LayoutFacts JSON_LINES = of(FileFormat.JSON, "UTF-8").withRecords("", null);

    public static LayoutFacts of(@Nullable FileFormat format, @Nullable String encoding) {
        return new LayoutFacts(format, encoding, null, null, null, null, null, null, null, null);
    }

    public static LayoutFacts ofSheet(@Nullable String sheet) {
        return new LayoutFacts(null, null, null, null, null, null, null, null, null, sheet);
    }

    public LayoutFacts withRecords(@Nullable String path, @Nullable String tag) {
        return new LayoutFacts(format, encoding, separator, quote, escape, withHeader, skipLines, path, tag, sheet);
    }

    static LayoutFacts of(Settings metadata) {
        return new LayoutFacts(
                detectable(metadata, MetadataKeys.FORMAT),
                detectable(metadata, MetadataKeys.ENCODING),
                detectable(metadata, MetadataKeys.SEPARATOR),
                detectable(metadata, MetadataKeys.QUOTE),
                detectable(metadata, MetadataKeys.ESCAPE),
                detectable(metadata, MetadataKeys.WITH_HEADER),
                metadata.find(MetadataKeys.SKIP_LINES).orElse(null),
                metadata.find(MetadataKeys.RECORD_PATH).orElse(null),
                metadata.find(MetadataKeys.ROW_TAG).orElse(null),
                metadata.find(MetadataKeys.SHEET).orElse(null));
    }

    private static <T> @Nullable T detectable(Settings metadata, Setting<T> setting) {
        return metadata.get(MetadataKeys.DETECT) ? metadata.find(setting).orElse(null) : metadata.get(setting);
    }
}

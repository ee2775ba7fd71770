package dev.autoload.format.detect;

import dev.autoload.spec.FileFormat;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The extensions of the files that load without a spec's {@code pattern}. */
public final class Extensions {
    private Extensions() {}

    /** Returns the format that an extension stands for, in any case and with or without its dot, or null if none. */
    public static @Nullable FileFormat formatOf(String extension) {
        String bare = extension.substring(extension.startsWith(".") ? 1 : 0).toLowerCase(Locale.ROOT);
        for (FileFormat format : FileFormat.values()) {
            if (of(format).contains(bare)) {
                return format;
            }
        }
        return null;
    }

    public static String listed() {
        return Arrays.stream(FileFormat.values())
                .flatMap(format -> of(format).stream())
                .collect(Collectors.joining(", "));
    }

    private static List<String> of(FileFormat format) {
        return switch (format) {
            case DSV -> List.of("csv", "tsv", "tab", "psv", "dsv", "txt", "dat");
            case JSON -> List.of("json", "jsonl", "ndjson", "ldjson", "jsonlines", "geojson", "geojsonl");
            case XML -> List.of("xml", "rss", "atom");
            case XLSX -> List.of("xlsx", "xlsm", "xltx", "xltm", "xls", "xlt", "ods", "ots");
            case PARQUET -> List.of("parquet");
            case AVRO -> List.of("avro");
            case POSITION, JSON_ARRAY -> List.of();
        };
    }

    /** Returns whether the format is read by seeking, so that a compressed file of it must be unpacked first. */
    static boolean needsSeeking(@Nullable FileFormat format) {
        return format == FileFormat.XLSX || format == FileFormat.PARQUET;
    }
}

package dev.autoload.format.detect;

import dev.autoload.spec.FileFormat;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The extensions of the files that load without a spec's {@code pattern}. */
public final class Extensions {
    private record Family(FileFormat format, List<String> extensions) {}

    private static final List<Family> FAMILIES = List.of(
            new Family(FileFormat.DSV, List.of("csv", "tsv", "tab", "psv", "dsv", "txt", "dat")),
            new Family(
                    FileFormat.JSON, List.of("json", "jsonl", "ndjson", "ldjson", "jsonlines", "geojson", "geojsonl")),
            new Family(FileFormat.XML, List.of("xml", "rss", "atom")),
            new Family(FileFormat.XLSX, List.of("xlsx", "xlsm", "xltx", "xltm")),
            new Family(FileFormat.PARQUET, List.of("parquet")),
            new Family(FileFormat.AVRO, List.of("avro")));

    private Extensions() {}

    /** Returns the format that an extension stands for, in any case and with or without its dot; null if none. */
    public static @Nullable FileFormat formatOf(String extension) {
        String bare = extension.substring(extension.startsWith(".") ? 1 : 0).toLowerCase(Locale.ROOT);
        for (Family family : FAMILIES) {
            if (family.extensions().contains(bare)) {
                return family.format();
            }
        }
        return null;
    }

    /** Returns all the extensions, for a message. */
    public static String listed() {
        return FAMILIES.stream().flatMap(family -> family.extensions().stream()).collect(Collectors.joining(", "));
    }
}

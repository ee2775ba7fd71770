package dev.autoload.spec.starlake;

import dev.autoload.problem.Suggestions;
import dev.autoload.spec.Application;
import dev.autoload.spec.ApplicationKeys;
import dev.autoload.spec.BlockReader;
import dev.autoload.spec.FileFormat;
import dev.autoload.spec.MetadataKeys;
import dev.autoload.spec.setting.Origin;
import dev.autoload.spec.setting.Setting;
import dev.autoload.spec.setting.Settings;
import dev.autoload.spec.setting.SpecNames;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Folds Spark's reader options, and Starlake's other synonyms, into the metadata keys that mean the same. */
public final class ReaderOptions {
    private ReaderOptions() {}

    public static Settings fold(Settings metadata, Application application, BlockReader reader) {
        Settings folded = fold(metadata, metadata, MetadataKeys.OPTIONS, reader);
        FileFormat format = metadata.get(MetadataKeys.FORMAT);
        if (format == FileFormat.DSV) {
            return fold(folded, application.settings(), ApplicationKeys.DSV_OPTIONS, reader);
        }
        if (format == FileFormat.JSON && metadata.get(MetadataKeys.ARRAY)) {
            return folded.with(MetadataKeys.FORMAT, FileFormat.JSON_ARRAY, metadata.origin(MetadataKeys.ARRAY));
        }
        if (format == FileFormat.POSITION) {
            if (metadata.find(MetadataKeys.WITH_HEADER).orElse(false)) {
                Origin origin = metadata.origin(MetadataKeys.WITH_HEADER);
                reader.report()
                        .ignored(origin, "withHeader", "a fixed-width file's header is skipped with skipLines: 1");
            }
            return folded.with(MetadataKeys.WITH_HEADER, false, metadata.origin(MetadataKeys.FORMAT));
        }
        return folded;
    }

    private static Settings fold(
            Settings metadata, Settings holder, Setting<Map<String, String>> key, BlockReader reader) {
        Settings folded = metadata;
        Origin origin = holder.origin(key);
        for (Map.Entry<String, String> option : holder.get(key).entrySet()) {
            Setting<?> meant = meaningOf(SpecNames.folded(option.getKey()));
            if (meant != null) {
                folded = reader.with(folded, meant, option.getValue(), origin);
            } else {
                List<String> known =
                        List.of(MetadataKeys.READER_OPTIONS.replace("`", "").split(", "));
                String advice = Suggestions.nearest(option.getKey(), known)
                        .map(word -> "; the nearest that has is " + word)
                        .orElse("");
                reader.report()
                        .ignored(origin, key + "." + option.getKey(), "it reads files with its own readers" + advice);
            }
        }
        return folded;
    }

    private static @Nullable Setting<?> meaningOf(String option) {
        return switch (option) {
            case "sep", "delimiter" -> MetadataKeys.SEPARATOR;
            case "header" -> MetadataKeys.WITH_HEADER;
            case "quote" -> MetadataKeys.QUOTE;
            case "escape" -> MetadataKeys.ESCAPE;
            case "encoding", "charset" -> MetadataKeys.ENCODING;
            case "nullvalue" -> MetadataKeys.NULL_VALUE;
            case "dateformat" -> MetadataKeys.DATE_FORMAT;
            case "timestampformat" -> MetadataKeys.TIMESTAMP_FORMAT;
            case "timezone" -> MetadataKeys.TIMEZONE;
            case "rowtag" -> MetadataKeys.ROW_TAG;
            case "skiprows" -> MetadataKeys.SKIP_ROWS;
            default -> null;
        };
    }
}

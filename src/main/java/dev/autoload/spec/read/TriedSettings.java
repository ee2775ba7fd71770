package dev.autoload.spec.read;

import dev.autoload.problem.ErrorCode;
import dev.autoload.spec.BlockReader;
import dev.autoload.spec.MetadataKeys;
import dev.autoload.spec.SpecReport;
import dev.autoload.spec.setting.Origin;
import dev.autoload.spec.setting.Setting;
import dev.autoload.spec.setting.Settings;
import dev.autoload.spec.yaml.YamlFile;
import dev.autoload.spec.yaml.YamlText;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Reads the {@code KEY=VALUE} pairs that {@code preview --set} lays over every table's metadata. */
public final class TriedSettings {
    private static final String OPTION = "--set";

    private TriedSettings() {}

    /** A value is plain text unless it starts as a YAML list or map does. Throws {@code USAGE} for one that a spec could not have. */
    public static Settings read(List<String> pairs) {
        SpecReport report = SpecReport.ofApplication();
        List<String> lines = new ArrayList<>();
        for (String pair : pairs) {
            int sign = pair.indexOf('=');
            if (sign < 1) {
                throw ErrorCode.USAGE.exception(OPTION + " takes a key of a table's metadata and its value, such as "
                        + OPTION + " nested=TABLES.");
            }
            String value = pair.substring(sign + 1);
            lines.add(YamlText.quoted(pair.substring(0, sign).replaceFirst("^metadata\\.", "")) + ": "
                    + (value.matches("\\[.*]|\\{.*}|\".*\"") ? value : YamlText.quoted(value)));
        }
        YamlFile.Parsed parsed = YamlFile.parse(String.join("\n", lines));
        parsed.mistakes()
                .forEach(mistake -> report.error(Origin.file(OPTION, mistake.lineOr(1)), mistake.description()));
        Settings settings = parsed.root() == null
                ? Settings.NONE
                : new BlockReader(OPTION, report).read(MetadataKeys.SECTION, parsed.root());
        report.problem().ifPresent(problem -> {
            throw ErrorCode.USAGE.exception(problem.message().replaceAll("(?m)^" + OPTION + ":\\d+", OPTION));
        });
        return settings;
    }

    /** Returns whether the settings may give a file other columns than its spec has. */
    public static boolean reshape(Settings tried) {
        return Stream.<Setting<?>>of(
                        MetadataKeys.ROW_TAG,
                        MetadataKeys.RECORD_PATH,
                        MetadataKeys.RANGE,
                        MetadataKeys.HEADER_ROWS,
                        MetadataKeys.SKIP_LINES,
                        MetadataKeys.WITH_HEADER,
                        MetadataKeys.SEPARATOR,
                        MetadataKeys.UNPIVOT_KEEP,
                        MetadataKeys.COLUMN_TYPES,
                        MetadataKeys.FRACTIONS,
                        MetadataKeys.DATE_ORDER,
                        MetadataKeys.NULL_VALUE)
                .anyMatch(tried::statesBlockOf);
    }
}

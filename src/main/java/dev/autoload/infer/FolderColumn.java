package dev.autoload.infer;

import dev.autoload.format.detect.Containers;
import dev.autoload.problem.ErrorCode;
import dev.autoload.spec.Attribute;
import dev.autoload.spec.TableSpec;
import dev.autoload.type.DataType;
import dev.autoload.type.Names;
import dev.autoload.type.ScannedValue;
import dev.autoload.type.ValueKind;
import java.io.Serializable;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Represents a column that a {@code key=value} folder gives to the rows of its files, as Hive lays out partitions.
 *
 * @param value empty for null
 */
public record FolderColumn(String name, String value) implements Serializable {
    private static final String HIVE_NULL = "__HIVE_DEFAULT_PARTITION__";
    private static final Pattern ESCAPES = Pattern.compile("(%\\p{XDigit}{2})++");
    private static final Pattern TIME_UNIT =
            Pattern.compile("(.*_)?(month|week|day|hour|minute|second|mon|min|hr|mm|dd|hh|m|d|h)");

    /** Returns the columns of a path's folders, outermost first. Of two with one key, the inner counts. */
    public static List<FolderColumn> in(String path) {
        if (path.indexOf('=') < 0) {
            return List.of();
        }
        Map<String, FolderColumn> columns = new LinkedHashMap<>();
        String[] segments = path.split("/", -1);
        for (int i = 0; i < segments.length - 1; i++) {
            int sign = segments[i].indexOf('=');
            if (sign > 0 && !Containers.isContainer(segments[i])) {
                String name = unescaped(segments[i].substring(0, sign));
                String value = segments[i].substring(sign + 1);
                columns.put(
                        Names.looseKey(name), new FolderColumn(name, value.equals(HIVE_NULL) ? "" : unescaped(value)));
            }
        }
        return List.copyOf(columns.values());
    }

    public boolean isNamed(String other) {
        return Names.looseKey(name).equals(Names.looseKey(other));
    }

    /** Throws if the spec makes this column private, since {@code _file} and the audit tables hold a file's path unmasked. */
    public void refuseIfPrivateIn(TableSpec spec) {
        for (Attribute attribute : Attributes.inSource(spec.attributes())) {
            if (attribute.isPrivate() && TableColumn.of(attribute).answersTo(name)) {
                throw ErrorCode.SPEC_INVALID.exception(
                        "The column '" + attribute.finalName() + "' is private, but a folder's name has its value ('"
                                + name
                                + "=...'), which `_file` and the audit tables would show. Put the column inside the"
                                + " files, and rename the folder; files that wait are in stage. If the value is no secret,"
                                + " remove its `privacy` or `ignore`; to leave it out, remove the attribute and set"
                                + " `schemaDrift: IGNORE`.");
            }
        }
    }

    /** Returns the value as the attribute is to read it. */
    public String valueFor(Attribute attribute) {
        return isPaddedTime() && attribute.holds(DataType::isWhole) ? value.substring(1) : value;
    }

    /** Returns whether it is like {@code month=01}, which must load into the numbers that {@code month=12} began. */
    boolean isPaddedTime() {
        return value.matches("0\\d") && TIME_UNIT.matcher(Names.snakeCase(name)).matches();
    }

    /** Returns what a file with this value in every record would show. */
    ColumnEvidence shown(ValueRules rules) {
        ColumnEvidence shown = new ColumnEvidence(name);
        byte[] text = value.getBytes(StandardCharsets.UTF_8);
        if (!new NullTexts(rules, List.of()).match(text, 0, text.length)) {
            ScannedValue scanned = new ScannedValue();
            scanned.scan(ValueKind.TEXT, text, 0, text.length);
            shown.scalars.add(scanned, text, 0, text.length, 1);
        }
        return shown;
    }

    // Hive leaves a plus sign as it is. What is no escape of UTF-8, as in 5%de, is the name's own text.
    private static String unescaped(String text) {
        return ESCAPES.matcher(text).replaceAll(run -> {
            String decoded = URLDecoder.decode(run.group(), StandardCharsets.UTF_8);
            return Matcher.quoteReplacement(decoded.indexOf('\uFFFD') < 0 ? decoded : run.group());
        });
    }
}

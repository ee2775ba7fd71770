package dev.autoload.spec.write;

import dev.autoload.spec.BlockReader;
import dev.autoload.spec.ChangeKeys;
import dev.autoload.spec.Domain;
import dev.autoload.spec.LayoutFacts;
import dev.autoload.spec.MaxRejected;
import dev.autoload.spec.MaxShrink;
import dev.autoload.spec.MetadataKeys;
import dev.autoload.spec.SpecReport;
import dev.autoload.spec.WriteStrategy;
import dev.autoload.spec.read.ProjectContext;
import dev.autoload.spec.read.SpecFile;
import dev.autoload.spec.read.TypeCatalog;
import dev.autoload.spec.setting.Setting;
import dev.autoload.spec.setting.Settings;
import dev.autoload.spec.starlake.ReaderOptions;
import dev.autoload.spec.yaml.YamlText;
import dev.autoload.type.DataType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Spells new specs, and new attributes for existing ones. */
public record SpecWriter(ProjectContext context, Domain domain) {
    public static final String SCHEMA_FILE = "autoload.schema.json";
    /** Ends the comment on {@code provisional}, and so tells it from a comment of the user's. */
    static final String PROVISIONAL_NOTE = "its first values will decide its type";

    private static final String HEAD =
            "# yaml-language-server: $schema=../../" + SCHEMA_FILE + "\nversion: " + SpecFile.VERSION + "\n";

    public static String config(String domainName) {
        return HEAD + """
                load:
                  name: %s
                  # inferNewTables: false    # a file that no table takes then goes to unresolved
                  # metadata:                # any key of a table's metadata; the table's own beats it
                  #   timezone: Europe/Paris
                """.formatted(YamlText.scalar(domainName, false));
    }

    public String table(String name, SpecDraft draft) {
        SpecDraft.Upstream upstream = draft.upstream();
        List<String> lines = new ArrayList<>(List.of("table:", "  name: " + YamlText.scalar(name, false)));
        if (upstream == null) {
            lines.add("  "
                    + YamlText.comment("Takes every file named " + name
                            + "<suffix>.<extension>. Set `pattern` to a regex to choose the files yourself."));
        } else {
            lines.addAll(description(upstream, draft.attributes()));
        }
        List<String> metadata = upstream == null ? metadata(draft) : metadata(upstream);
        if (!metadata.isEmpty() || !suggested(draft, false).isEmpty()) {
            lines.add("  metadata:");
            lines.addAll(metadata);
        }
        lines.addAll(suggested(draft, false));
        lines.add(draft.attributes().isEmpty() ? "  attributes: []" : "  attributes:");
        lines.addAll(suggested(draft, true));
        for (DraftAttribute attribute : draft.attributes()) {
            List<String> block = block(attribute, 4, 6);
            String comment = upstream == null ? null : upstream.columnComments().get(attribute.name());
            if (comment != null) {
                block.add(keysOf(attribute, false).size(), "      comment: " + YamlText.scalar(comment, false));
            }
            lines.addAll(block);
        }
        return HEAD + String.join("\n", lines) + "\n";
    }

    private static List<String> suggested(SpecDraft draft, boolean asAttributes) {
        return draft.suggestions().stream()
                .filter(suggestion -> suggestion.isAttribute() == asAttributes)
                .map(suggestion -> "    "
                        + YamlText.comment((asAttributes ? "- " : "") + suggestion.yaml() + "    # "
                                + (asAttributes ? "the date in the file's name" : suggestion.effect())))
                .toList();
    }

    private static List<String> description(SpecDraft.Upstream upstream, List<DraftAttribute> attributes) {
        List<String> lines = new ArrayList<>();
        if (upstream.target() != null) {
            lines.add("  rename: " + YamlText.scalar(upstream.target().table(), false));
        }
        if (upstream.comment() != null) {
            lines.add("  comment: " + YamlText.scalar(upstream.comment(), false));
        }
        List<String> key = upstream.key().stream()
                .flatMap(column ->
                        attributes.stream().filter(attribute -> attribute.name().equals(column)))
                .map(DraftAttribute::finalName)
                .toList();
        if (!key.isEmpty() && key.size() == upstream.key().size()) {
            lines.add("  primaryKey: " + flowList(key));
        }
        return lines;
    }

    private List<String> metadata(SpecDraft.Upstream upstream) {
        Settings inherited = inherited();
        List<String> text = new ArrayList<>();
        MetadataLines lines = new MetadataLines(inherited, text);
        if (!upstream.sourceTables().isEmpty()) {
            text.add("    changes:");
            text.add("      sourceTables: " + flowList(upstream.sourceTables()));
        } else if (!ChangeKeys.areIn(inherited)) {
            lines.add(MetadataKeys.ON_ERROR, MetadataKeys.OnError.STOP, "later deliveries wait for one that failed");
        }
        if (upstream.target() != null) {
            text.add("    sink:");
            text.add("      schema: " + YamlText.scalar(upstream.target().domain(), false));
            // A table's `sink` replaces the inherited one whole.
            inherited
                    .find(MetadataKeys.SINK_CONNECTION)
                    .ifPresent(name -> text.add("      connectionRef: " + YamlText.scalar(name, false)));
        }
        lines.add(MetadataKeys.EMPTY_IS_NULL, false, null);
        addGuards(lines, null);
        return text;
    }

    public static String flowList(List<String> items) {
        return items.stream().map(item -> YamlText.scalar(item, true)).collect(Collectors.joining(", ", "[", "]"));
    }

    private Settings inherited() {
        return ReaderOptions.fold(
                domain.metadata(), context.application(), new BlockReader("", SpecReport.ofApplication()));
    }

    private List<String> metadata(SpecDraft draft) {
        Settings inherited = inherited();
        MetadataLines lines = new MetadataLines(inherited, new ArrayList<>());
        LayoutFacts layout = draft.layout();
        lines.add(MetadataKeys.FORMAT, layout.format(), null);
        lines.add(MetadataKeys.ENCODING, layout.encoding(), null);
        lines.add(MetadataKeys.SEPARATOR, layout.separator(), null);
        lines.add(MetadataKeys.QUOTE, layout.quote(), null);
        lines.add(MetadataKeys.ESCAPE, layout.escape(), null);
        lines.add(MetadataKeys.WITH_HEADER, layout.withHeader(), null);
        lines.add(MetadataKeys.SKIP_LINES, layout.skipLines(), null);
        lines.add(MetadataKeys.RECORD_PATH, layout.recordPath(), null);
        lines.add(MetadataKeys.ROW_TAG, layout.rowTag(), null);
        if ((layout.recordPath() != null || layout.rowTag() != null)
                && inherited.find(MetadataKeys.RECORD_PATH).isEmpty()
                && inherited.find(MetadataKeys.ROW_TAG).isEmpty()) {
            lines.add(MetadataKeys.OTHER_VALUES, MetadataKeys.OtherValues.REJECT, "data beside the records; or WARN");
        }
        lines.add(MetadataKeys.SHEET, layout.sheet(), null);
        boolean isBySuffix = draft.writeStrategy() == WriteStrategy.Type.BY_SUFFIX;
        String meaning = isBySuffix ? "a file with a suffix appends, one without overwrites" : null;
        lines.add(MetadataKeys.STRATEGY, draft.writeStrategy(), meaning);
        addGuards(lines, MaxShrink.HALF);
        return lines.lines();
    }

    private static void addGuards(MetadataLines lines, @Nullable MaxShrink maxShrink) {
        lines.add(MetadataKeys.SCHEMA_DRIFT, MetadataKeys.SchemaDrift.EVOLVE, "or FAIL, or IGNORE");
        lines.add(MetadataKeys.MAX_REJECTED, MaxRejected.parse("10%"), "more bad rows than this fail the file");
        lines.add(MetadataKeys.MAX_SHRINK, maxShrink, "an overwrite or resend that loses more is held");
        lines.add(MetadataKeys.FILE_ORDER, MetadataKeys.FileOrder.NAME, null);
        lines.add(MetadataKeys.LINEAGE, true, "adds the columns _file and _batch_id");
    }

    private record MetadataLines(Settings inherited, List<String> lines) {
        <T> void add(Setting<T> key, @Nullable T value, @Nullable String comment) {
            if (value == null || inherited.statesBlockOf(key)) {
                return;
            }
            String[] path = key.name().split("\\.");
            if (path.length > 1) {
                lines.add("    " + path[0] + ":");
            }
            String spelt = value instanceof String text ? YamlText.scalar(text, false) : value.toString();
            lines.add(YamlText.commented("  ".repeat(path.length + 1) + path[path.length - 1] + ": " + spelt, comment));
        }
    }

    /** Returns the lines of a list item whose dash and keys stand in these columns. */
    List<String> block(DraftAttribute attribute, int dashColumn, int keyColumn) {
        DraftType type = attribute.type();
        String indent = " ".repeat(keyColumn);
        List<String> lines = new ArrayList<>();
        keysOf(attribute, false).forEach((key, value) -> {
            String lead =
                    lines.isEmpty() ? " ".repeat(dashColumn) + "-" + " ".repeat(keyColumn - dashColumn - 1) : indent;
            lines.add(YamlText.commented(
                    lead + key + ": " + value, key.equals(keyOfReason(type)) ? reasonOf(attribute) : null));
        });
        lines.addAll(members(type, keyColumn));
        return lines;
    }

    List<String> members(DraftType type, int keyColumn) {
        List<String> lines = new ArrayList<>();
        if (type.primitive() == null) {
            lines.add(" ".repeat(keyColumn) + "attributes:");
            type.members().forEach(member -> lines.addAll(block(member, keyColumn + 2, keyColumn + 4)));
        }
        return lines;
    }

    String flow(DraftAttribute attribute) {
        Map<String, String> keys = keysOf(attribute, true);
        if (attribute.type().primitive() == null) {
            keys.put("attributes", flow(attribute.type().members()));
        }
        return keys.entrySet().stream()
                .map(key -> key.getKey() + ": " + key.getValue())
                .collect(Collectors.joining(", ", "{", "}"));
    }

    String flow(List<DraftAttribute> attributes) {
        return attributes.stream().map(this::flow).collect(Collectors.joining(", ", "[", "]"));
    }

    private Map<String, String> keysOf(DraftAttribute attribute, boolean flow) {
        Map<String, String> keys = new LinkedHashMap<>();
        keys.put("name", YamlText.scalar(attribute.name(), flow));
        if (!attribute.finalName().equals(attribute.name())) {
            keys.put("rename", YamlText.scalar(attribute.finalName(), flow));
        }
        keys.putAll(keysOf(attribute.type(), flow));
        return keys;
    }

    /** Returns the keys that state a type, other than a struct's members, with their values as YAML. */
    Map<String, String> keysOf(DraftType type, boolean flow) {
        Map<String, String> keys = new LinkedHashMap<>();
        DataType primitive = type.primitive();
        String typeName = primitive == null
                ? TypeCatalog.STRUCT
                : Objects.requireNonNullElseGet(
                        type.typeName(), () -> context.types().nameOf(primitive));
        keys.put("type", YamlText.scalar(typeName, flow));
        if (type.arrayDepth() > 0) {
            keys.put("array", type.arrayDepth() == 1 ? "true" : String.valueOf(type.arrayDepth()));
        }
        if (type.format() != null) {
            keys.put("format", YamlText.scalar(type.format(), flow));
        }
        if (type.unit() != null) {
            keys.put("unit", YamlText.scalar(type.unit(), flow));
        }
        if (type.decimalMark() != null) {
            keys.put("decimalMark", YamlText.quoted(type.decimalMark().toString()));
        }
        if (type.provisional()) {
            keys.put("provisional", "true");
        }
        return keys;
    }

    private static String keyOfReason(DraftType type) {
        if (type.provisional()) {
            return "provisional";
        }
        if (type.format() != null) {
            return "format";
        }
        return type.decimalMark() != null ? "decimalMark" : "type";
    }

    private static @Nullable String reasonOf(DraftAttribute attribute) {
        if (!attribute.type().provisional()) {
            return attribute.reason();
        }
        return Objects.requireNonNullElse(attribute.reason(), "only nulls so far") + "; " + PROVISIONAL_NOTE;
    }
}

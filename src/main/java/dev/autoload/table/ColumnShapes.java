package dev.autoload.table;

import dev.autoload.spec.Attribute;
import dev.autoload.spec.MetadataKeys;
import dev.autoload.spec.Privacy;
import dev.autoload.spec.TableSpec;
import dev.autoload.spec.Unpivot;
import dev.autoload.type.Lineage;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * A spec's stored columns by path, as the ledger keeps them from commit to commit: a line for each, with its path, type
 * and flags between tabs. While this stays the same, the spec fits its table without a look at the table.
 */
public record ColumnShapes(Map<String, Column> columns) {
    /** Stands among the paths for a table whose rows are unpivoted. No column can have this name. */
    static final String UNPIVOTED = "(unpivot)";

    record Column(String type, boolean provisional, boolean isPrivate) {}

    public static ColumnShapes of(TableSpec spec) {
        Map<String, Column> columns = new LinkedHashMap<>();
        add("", spec.columns(), columns);
        if (Unpivot.of(spec).isPresent()) {
            columns.put(UNPIVOTED, new Column("", false, false));
        }
        if (spec.hasRowIds()) {
            columns.put(Lineage.ROW_ID.name(), new Column("string", false, false));
        }
        if (spec.get(MetadataKeys.LINEAGE)) {
            columns.put(Lineage.FILE, new Column("string", false, false));
        }
        return new ColumnShapes(columns);
    }

    private static void add(String parent, List<Attribute> attributes, Map<String, Column> columns) {
        for (Attribute attribute : attributes) {
            if (!attribute.ignore()) {
                String type = attribute.isStruct()
                        ? "struct" + "[]".repeat(attribute.arrayDepth())
                        : attribute.dataType().toString();
                boolean isPrivate = !attribute.privacy().equals(Privacy.NONE);
                columns.put(parent + attribute.finalName(), new Column(type, attribute.provisional(), isPrivate));
                add(parent + attribute.finalName() + ".", attribute.attributes(), columns);
            }
        }
    }

    static ColumnShapes parse(String text) {
        Map<String, Column> columns = new LinkedHashMap<>();
        for (String line : text.lines().toList()) {
            String[] fields = line.split("\t", -1);
            columns.put(
                    URLDecoder.decode(fields[0], StandardCharsets.UTF_8),
                    new Column(fields[1], fields[2].contains("provisional"), fields[2].contains("private")));
        }
        return new ColumnShapes(columns);
    }

    public String text() {
        return columns.entrySet().stream()
                .map(column -> URLEncoder.encode(column.getKey(), StandardCharsets.UTF_8) + "\t"
                        + column.getValue().type() + "\t"
                        + (column.getValue().provisional() ? "provisional " : "")
                        + (column.getValue().isPrivate() ? "private" : ""))
                .collect(Collectors.joining("\n"));
    }

    /** Returns the paths that the other lacks, without those under a struct that it lacks. */
    List<String> missingFrom(ColumnShapes other) {
        return columns.keySet().stream()
                .filter(path -> !other.columns.containsKey(path)
                        && !path.equals(Lineage.FILE)
                        && !path.equals(Lineage.ROW_ID.name()))
                .filter(path ->
                        !path.contains(".") || other.columns.containsKey(path.substring(0, path.lastIndexOf('.'))))
                .toList();
    }

    boolean isArray(String path) {
        Column column = columns.get(path);
        return column != null && (column.type().endsWith("[]") || column.type().startsWith("array<"));
    }

    boolean isProvisional(String path) {
        Column column = columns.get(path);
        return column != null && column.provisional();
    }
}

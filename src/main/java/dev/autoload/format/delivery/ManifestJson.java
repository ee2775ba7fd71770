package dev.autoload.format.delivery;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.type.DataType;
import dev.autoload.type.Field;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The stored form of a manifest. Archives keep it, so every release reads each earlier version. */
public final class ManifestJson {
    private static final int VERSION = 1;
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Pattern DECIMAL = Pattern.compile("decimal\\((\\d+),(\\d+)\\)");
    private static final Pattern FILE_NAME = Pattern.compile("\\w[\\w.-]*");

    private ManifestJson() {}

    public static String write(Manifest manifest) {
        ObjectNode root = JSON.createObjectNode()
                .put("version", VERSION)
                .put("source", manifest.source())
                .put("table", manifest.table())
                .put("strategy", manifest.strategy().name());
        manifest.key().forEach(root.putArray("key")::add);
        root.put("deleteColumn", manifest.deleteColumn());
        if (manifest.expiry() != null) {
            root.putObject("expiry")
                    .put("column", manifest.expiry().column())
                    .put("below", manifest.expiry().below());
        }
        root.put("comment", manifest.comment());
        ArrayNode columns = root.putArray("columns");
        for (Manifest.Column column : manifest.columns()) {
            columns.addObject()
                    .put("name", column.name())
                    .<ObjectNode>set("type", column.type() == null ? null : spell(column.type()))
                    .put("comment", column.comment())
                    .removeNulls();
        }
        if (manifest.cursor() != null) {
            root.putRawValue("cursor", new RawValue(manifest.cursor()));
        }
        ArrayNode files = root.putArray("files");
        manifest.files()
                .forEach(file -> files.addObject()
                        .put("name", file.name())
                        .put("bytes", file.sizeBytes())
                        .put("rows", file.rowCount())
                        .put("sha256", file.sha256()));
        return root.removeNulls().toPrettyString() + "\n";
    }

    /** Throws an {@code AutoloadException} for one that is damaged, or of a newer release. */
    public static Manifest read(String text) {
        try {
            JsonNode root = JSON.readTree(text);
            if (number(root, "version") > VERSION) {
                throw ErrorCode.NEWER_FORMAT.exception("Its manifest is of version " + number(root, "version")
                        + ", from a newer release. Upgrade Autoload.");
            }
            JsonNode expiry = root.get("expiry");
            return new Manifest(
                    text(root, "source"),
                    text(root, "table"),
                    Manifest.Strategy.valueOf(text(root, "strategy")),
                    root.path("key").valueStream().map(JsonNode::asText).toList(),
                    root.path("deleteColumn").textValue(),
                    expiry == null ? null : new Manifest.Expiry(text(expiry, "column"), number(expiry, "below")),
                    root.path("comment").textValue(),
                    root.path("columns").valueStream().map(ManifestJson::column).toList(),
                    root.has("cursor") ? root.get("cursor").toString() : null,
                    root.required("files").valueStream().map(ManifestJson::file).toList());
        } catch (JsonProcessingException notJson) {
            throw damaged("it is not JSON");
        } catch (IllegalArgumentException wrong) {
            throw damaged(String.valueOf(wrong.getMessage()));
        }
    }

    private static AutoloadException damaged(String why) {
        return ErrorCode.FILE_UNREADABLE.exception(
                "Its manifest is damaged: " + why + ". Restore it, or extract the table again with --full-refresh.");
    }

    private static Manifest.Column column(JsonNode column) {
        return new Manifest.Column(
                text(column, "name"),
                column.has("type") ? type(column.get("type")) : null,
                column.path("comment").textValue());
    }

    private static Manifest.DataFile file(JsonNode file) {
        String name = text(file, "name");
        if (!FILE_NAME.matcher(name).matches()) {
            throw new IllegalArgumentException("it names a file outside its folder");
        }
        return new Manifest.DataFile(name, number(file, "bytes"), number(file, "rows"), text(file, "sha256"));
    }

    private static JsonNode spell(DataType type) {
        if (type instanceof DataType.ListOf list) {
            return JSON.createObjectNode().set("array", spell(list.element()));
        }
        if (type instanceof DataType.Struct struct) {
            ObjectNode spelt = JSON.createObjectNode();
            ObjectNode members = spelt.putObject("struct");
            struct.fields().forEach(field -> members.set(field.name(), spell(field.type())));
            return spelt;
        }
        return JSON.getNodeFactory().textNode(type.toString());
    }

    private static DataType type(JsonNode spelt) {
        if (spelt.has("array")) {
            return new DataType.ListOf(type(spelt.get("array")));
        }
        if (spelt.has("struct")) {
            return new DataType.Struct(spelt.get("struct")
                    .propertyStream()
                    .map(member -> new Field(member.getKey(), type(member.getValue())))
                    .toList());
        }
        Matcher decimal = DECIMAL.matcher(spelt.asText());
        return decimal.matches()
                ? new DataType.Decimal(Integer.parseInt(decimal.group(1)), Integer.parseInt(decimal.group(2)))
                : DataType.Scalar.valueOf(spelt.asText().toUpperCase(Locale.ROOT));
    }

    private static String text(JsonNode object, String name) {
        if (!object.path(name).isTextual()) {
            throw new IllegalArgumentException("'" + name + "' must be text");
        }
        return object.get(name).textValue();
    }

    private static long number(JsonNode object, String name) {
        if (!object.path(name).isIntegralNumber()) {
            throw new IllegalArgumentException("'" + name + "' must be a whole number");
        }
        return object.get(name).longValue();
    }
}

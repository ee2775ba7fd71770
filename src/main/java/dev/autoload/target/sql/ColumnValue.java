package dev.autoload.target.sql;

import dev.autoload.target.sql.SqlType.Kind;
import dev.autoload.target.sql.SqlType.Trait;
import dev.autoload.type.DataType;
import dev.autoload.type.DataType.Scalar;
import dev.autoload.type.Field;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Converts a value to a spelling that its column stores exactly. The check that rejects rows and the load both use it,
 * so a database is never left to convert a value by rules of its own.
 */
final class ColumnValue {
    private static final Pattern ARRAY_ELEMENT =
            Pattern.compile("\\G\\s*+(?:\"((?:[^\"\\\\]++|\\\\.)*+)\"\\s*+|([^{},\"\\\\]++))(,|$)", Pattern.DOTALL);

    private ColumnValue() {}

    /**
     * Returns bytes for a binary column, a list for a list or for the members of a struct, and else text.
     *
     * @param value as {@code PartReader} gives it
     */
    static Object of(DataType type, Object value, SqlType column) throws Misfit {
        if (SqlText.isNested(type) && column.nested().isEmpty()) {
            if (column.kind() != Kind.TEXT && column.kind() != Kind.JSON) {
                throw Misfit.otherKind();
            }
            return TextChecks.json(jsonOf(type, value), column);
        }
        return switch (column.kind()) {
            case TEXT ->
                column.has(Trait.ONLY_JSON) ? json(type, value, column) : TextChecks.text(SqlText.of(value), column);
            case JSON -> json(type, value, column);
            case BINARY -> bytes(value, column);
            case BOOLEAN, WHOLE, DECIMAL, FLOAT, DOUBLE -> NumberChecks.number(value, column);
            case YEAR -> NumberChecks.year(textOf(value));
            case DATE, TIMESTAMP -> TimeChecks.moment(textOf(value), column);
            case TIME -> TimeChecks.time(textOf(value), column);
            case INTERVAL -> TimeChecks.interval(textOf(value), column);
            case ENUM -> TextChecks.label(SqlText.of(value), column);
            case SET -> TextChecks.labels(SqlText.of(value), column);
            case BIT_STRING ->
                TextChecks.bits(value instanceof Boolean set ? (set ? "1" : "0") : textOf(value), column);
            case UUID -> AddressChecks.uuid(textOf(value), column);
            case HOST, NETWORK, IP_ADDRESS -> AddressChecks.ip(textOf(value), column);
            case MAC_ADDRESS -> AddressChecks.mac(textOf(value), column);
            case LIST -> list(type, value, column);
            case STRUCT -> struct(type, value, column);
            case UNKNOWN -> throw Misfit.otherKind();
        };
    }

    /** Returns the text of a scalar for a column in which spaces around it mean nothing. */
    static String textOf(Object value) throws Misfit {
        if (value instanceof byte[]) {
            throw Misfit.otherKind();
        }
        return SqlText.of(value).strip();
    }

    private static String json(DataType type, Object value, SqlType column) throws Misfit {
        return TextChecks.json(value instanceof String text ? text : jsonOf(type, value), column);
    }

    private static String jsonOf(DataType type, Object value) {
        return new String(SqlText.json(type, value), StandardCharsets.UTF_8);
    }

    private static byte[] bytes(Object value, SqlType column) throws Misfit {
        byte[] bytes = value instanceof byte[] given ? given : SqlText.of(value).getBytes(StandardCharsets.UTF_8);
        TextChecks.checkSize(bytes.length, "byte", column);
        return bytes;
    }

    private static List<@Nullable Object> list(DataType type, Object value, SqlType column) throws Misfit {
        if (type != Scalar.STRING && !(type instanceof DataType.ListOf)) {
            throw Misfit.otherKind();
        }
        DataType elementType = type instanceof DataType.ListOf list ? list.element() : type;
        List<?> given = value instanceof String text ? elementsOf(text.strip()) : (List<?>) value;
        TextChecks.checkSize(given.size(), "element", column);
        List<@Nullable Object> elements = new ArrayList<>();
        for (Object element : given) {
            elements.add(element == null ? null : of(elementType, element, column.element()));
        }
        return elements;
    }

    /** Reads a flat list that is written in braces, as in <code>{a,"b c"}</code>, or as JSON. */
    private static List<@Nullable String> elementsOf(String text) throws Misfit {
        if (!text.startsWith("{") || !text.endsWith("}")) {
            return TextChecks.jsonElements(text);
        }
        String inside = text.substring(1, text.length() - 1).strip();
        List<@Nullable String> elements = new ArrayList<>();
        Matcher element = ARRAY_ELEMENT.matcher(inside);
        for (boolean hasMore = !inside.isEmpty();
                hasMore;
                hasMore = !element.group(3).isEmpty()) {
            if (!element.find()) {
                throw Misfit.otherKind();
            }
            String bare = element.group(2) == null ? null : element.group(2).strip();
            elements.add(
                    bare == null
                            ? element.group(1).replaceAll("(?s)\\\\(.)", "$1")
                            : bare.equalsIgnoreCase("null") ? null : bare);
        }
        return elements;
    }

    private static List<@Nullable Object> struct(DataType type, Object value, SqlType column) throws Misfit {
        if (!(type instanceof DataType.Struct struct)) {
            throw Misfit.otherKind();
        }
        List<?> given = (List<?>) value;
        for (int i = 0; i < given.size(); i++) {
            String name = struct.fields().get(i).name();
            Misfit.when(given.get(i) != null && column.member(name).isEmpty(), "has no member " + name);
        }
        List<@Nullable Object> members = new ArrayList<>();
        for (String name : column.names()) {
            Field field = struct.field(name).orElse(null);
            Object member = field == null ? null : given.get(struct.fields().indexOf(field));
            members.add(
                    field == null || member == null
                            ? null
                            : of(field.type(), member, column.nested().get(members.size())));
        }
        return members;
    }
}

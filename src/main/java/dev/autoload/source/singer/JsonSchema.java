package dev.autoload.source.singer;

import com.fasterxml.jackson.databind.JsonNode;
import dev.autoload.type.DataType;
import dev.autoload.type.DataType.Decimal;
import dev.autoload.type.DataType.Scalar;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Reads a stream's schema. Whatever no one type can hold without loss is {@link SchemaShape#ANY}. */
final class JsonSchema {
    /** Loading widens it when a value has more decimal places. */
    private static final Decimal UNSIZED = new Decimal(Decimal.MAX_PRECISION, 9);

    private static final int MOST_STATED_SCALE = 20;
    private static final BigDecimal LONG_BOUND =
            BigDecimal.valueOf(Long.MIN_VALUE).abs();
    private static final int MOST_DEPTH = 40;
    /** References that branch can spell more columns than memory holds. */
    private static final int MOST_REFERENCES = 10_000;

    private final JsonNode root;
    private final Set<String> following = new HashSet<>();
    private int references;

    private JsonSchema(JsonNode root) {
        this.root = root;
    }

    /** Returns the stream's columns, which are none when the schema declares no properties. */
    static SchemaShape.Members columnsOf(JsonNode schema) {
        JsonSchema reader = new JsonSchema(schema);
        SchemaShape shape = schema.has("properties") ? reader.object(schema, 0) : reader.shapeOf(schema, 0);
        return shape instanceof SchemaShape.Members columns ? columns : new SchemaShape.Members(Map.of(), Set.of());
    }

    private SchemaShape shapeOf(JsonNode schema, int depth) {
        return alternatives(schema, depth).stream().reduce(JsonSchema::either).orElse(SchemaShape.ANY);
    }

    /** Returns what the value may be besides null. */
    private List<SchemaShape> alternatives(JsonNode schema, int depth) {
        if (depth > MOST_DEPTH) {
            return List.of(SchemaShape.ANY);
        }
        if (schema.path("$ref").isTextual()) {
            return referredTo(schema.get("$ref").textValue(), depth);
        }
        if (schema.has("type")) {
            JsonNode type = schema.get("type");
            return (type.isArray() ? type.valueStream() : Stream.of(type))
                    .filter(name -> !name.isNull() && !name.asText().equals("null"))
                    .map(name -> named(name.asText(), schema, depth))
                    .toList();
        }
        JsonNode choices = schema.has("anyOf") ? schema.get("anyOf") : schema.path("oneOf");
        if (choices.isEmpty() && schema.path("allOf").size() == 1) {
            choices = schema.get("allOf");
        }
        if (!choices.isEmpty()) {
            return choices.valueStream()
                    .flatMap(choice -> alternatives(choice, depth + 1).stream())
                    .toList();
        }
        JsonNode words = schema.path("enum");
        boolean isText = !words.isEmpty() && words.valueStream().allMatch(word -> word.isTextual() || word.isNull());
        return List.of(isText ? new SchemaShape.Plain(Scalar.STRING) : object(schema, depth));
    }

    private List<SchemaShape> referredTo(String reference, int depth) {
        if (!reference.startsWith("#/") || ++references > MOST_REFERENCES || !following.add(reference)) {
            return List.of(SchemaShape.ANY);
        }
        List<SchemaShape> shapes = alternatives(root.at(reference.substring(1)), depth + 1);
        following.remove(reference);
        return shapes;
    }

    private SchemaShape named(String type, JsonNode schema, int depth) {
        String format = schema.path("format").asText();
        boolean isDecimal = format.equals("singer.decimal") || format.equals("x-singer.decimal");
        return switch (type) {
            case "boolean" -> new SchemaShape.Plain(Scalar.BOOLEAN);
            case "integer" ->
                new SchemaShape.Plain(
                        bound(schema).compareTo(LONG_BOUND) > 0 ? new Decimal(Decimal.MAX_PRECISION, 0) : Scalar.LONG);
            case "number" ->
                new SchemaShape.Plain(
                        isDecimal || schema.path("multipleOf").isNumber() ? decimal(schema) : Scalar.DOUBLE);
            case "string" -> new SchemaShape.Plain(isDecimal ? decimal(schema) : text(format));
            case "object" -> object(schema, depth);
            case "array" -> array(schema, depth);
            default -> SchemaShape.ANY;
        };
    }

    private static DataType text(String format) {
        return switch (format) {
            case "date-time" -> Scalar.TIMESTAMP;
            case "date" -> Scalar.DATE;
            default -> Scalar.STRING;
        };
    }

    // Database taps give a number of no stated size a scale of 38, which would leave no digit before the point.
    private static Decimal decimal(JsonNode schema) {
        if (!schema.path("multipleOf").isNumber()) {
            return UNSIZED;
        }
        int scale =
                Math.max(0, exact(schema.get("multipleOf")).stripTrailingZeros().scale());
        return scale > MOST_STATED_SCALE ? UNSIZED : new Decimal(Decimal.MAX_PRECISION, scale);
    }

    private static BigDecimal bound(JsonNode schema) {
        return Stream.of("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum")
                .map(keyword -> exact(schema.path(keyword)).abs())
                .reduce(BigDecimal.ZERO, BigDecimal::max);
    }

    // Only NaN and the infinities are read as doubles.
    private static BigDecimal exact(JsonNode number) {
        return number.isDouble() ? BigDecimal.ZERO : number.decimalValue();
    }

    private SchemaShape object(JsonNode schema, int depth) {
        Map<String, SchemaShape> members = new LinkedHashMap<>();
        schema.path("properties").forEachEntry((name, member) -> members.put(name, shapeOf(member, depth + 1)));
        return members.isEmpty() ? SchemaShape.ANY : new SchemaShape.Members(members, Set.of());
    }

    private SchemaShape array(JsonNode schema, int depth) {
        SchemaShape item = shapeOf(schema.path("items"), depth + 1);
        return item instanceof SchemaShape.Any ? SchemaShape.ANY : new SchemaShape.Items(item);
    }

    private static SchemaShape either(SchemaShape one, SchemaShape other) {
        if (one.equals(other)) {
            return one;
        }
        if (one instanceof SchemaShape.Plain && other instanceof SchemaShape.Plain) {
            if (isText(one.type()) && isText(other.type())) {
                return new SchemaShape.Plain(Scalar.STRING);
            }
            if (one.type().isNumeric() && other.type().isNumeric()) {
                return Stream.of(one, other)
                        .max(Comparator.comparingInt(number -> width(number.type())))
                        .orElseThrow();
            }
        }
        return SchemaShape.ANY;
    }

    private static boolean isText(DataType type) {
        return type == Scalar.STRING || type.isTemporal();
    }

    private static int width(DataType number) {
        if (number instanceof Decimal decimal) {
            return decimal.scale();
        }
        return number == Scalar.DOUBLE ? -1 : -2;
    }
}

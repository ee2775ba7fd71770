package dev.autoload.spec;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Lays out attributes as {@code nested} asks: the member {@code town} of the struct {@code buyer} becomes {@code buyer_town}. */
public final class FlatColumns {
    private FlatColumns() {}

    /** Returns the column's name for a member. The struct's name is empty at the top of a table. */
    public static String nameOf(String struct, String member) {
        return struct.isEmpty() ? member : struct + "_" + member;
    }

    /** Returns whether the attribute's members take its place, in a table or an element that is flattened. */
    public static boolean dissolves(Attribute attribute) {
        return attribute.isStruct() && !attribute.isArray() && attribute.script() == null;
    }

    /** The elements of arrays are flattened only if they are to be rows. */
    public static List<Attribute> of(List<Attribute> attributes, MetadataKeys.Nested nested) {
        if (nested == MetadataKeys.Nested.KEEP) {
            return attributes;
        }
        List<Attribute> columns = new ArrayList<>();
        for (Attribute attribute : attributes) {
            if (dissolves(attribute)) {
                of(attribute.attributes(), nested).forEach(member -> columns.add(member.outOf(attribute)));
            } else if (attribute.isStruct() && attribute.script() == null && nested == MetadataKeys.Nested.TABLES) {
                columns.add(attribute.withMembers(of(attribute.attributes(), nested)));
            } else {
                columns.add(attribute);
            }
        }
        return columns;
    }

    /** A name that the attributes lack is taken for a struct's, unless it ends the path. */
    static List<String> storedPath(List<Attribute> attributes, List<String> path, MetadataKeys.Nested nested) {
        if (nested == MetadataKeys.Nested.KEEP || path.size() < 2) {
            return path;
        }
        Optional<Attribute> first = attributes.stream()
                .filter(attribute -> attribute.finalName().equals(path.get(0)))
                .findFirst();
        boolean isArray = first.filter(Attribute::isArray).isPresent();
        if (isArray && nested == MetadataKeys.Nested.FLATTEN) {
            return path;
        }
        List<String> rest = new ArrayList<>(
                storedPath(first.map(Attribute::attributes).orElse(List.of()), path.subList(1, path.size()), nested));
        if (isArray) {
            rest.add(0, path.get(0));
        } else {
            rest.set(0, nameOf(path.get(0), rest.get(0)));
        }
        return rest;
    }
}

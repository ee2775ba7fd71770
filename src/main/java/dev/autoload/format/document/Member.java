package dev.autoload.format.document;

import java.util.List;
import java.util.stream.Stream;

/**
 * Something that stands beside a document's records: a JSON member, or an XML element or attribute.
 *
 * @param value the start of its text; empty for a null and for what has no text
 * @param fields its own members, as far as they were read
 * @param isList whether it is a list that is not empty, or an element with fields that repeats
 */
public record Member(String name, String value, List<Member> fields, boolean isList) {
    private static final int LONGEST_VALUE = 200;

    public Member {
        value = value.substring(0, Math.min(value.length(), LONGEST_VALUE)).strip();
        fields = List.copyOf(fields);
    }

    public static Member plain(String name, String value) {
        return new Member(name, value, List.of(), false);
    }

    /** Returns this and its fields, to any depth. */
    Stream<Member> withFields() {
        return Stream.concat(Stream.of(this), fields.stream().flatMap(Member::withFields));
    }
}

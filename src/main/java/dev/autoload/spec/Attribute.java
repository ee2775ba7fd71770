package dev.autoload.spec;

import dev.autoload.type.DataType;
import dev.autoload.type.Field;
import dev.autoload.type.NamedType;
import java.io.Serializable;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Represents a column of a table, or a member of a struct.
 *
 * @param name in the source; it may be blank or repeated, as header cells are
 * @param finalName in the table; unique among its siblings, whatever the case
 * @param type null for a struct
 * @param attributes a struct's members
 * @param arrayDepth 0 for one value, 1 for a list, 2 for a list of lists
 * @param script a Spark SQL expression; such an attribute is not in the source
 * @param format a pattern for a date or timestamp, in the forms of {@link NamedType#pattern}, which it beats
 * @param firstYear the first of the hundred years that a two-digit year stands for
 * @param decimalMark {@code .} or {@code ,}
 * @param padded whether zeros and a plus sign before a number mean nothing
 * @param durationUnit what the column counts when a file has durations
 * @param unit what stands before or after each of its numbers
 * @param from what fills it for a whole file; such an attribute is not in the source
 */
public record Attribute(
        String name,
        String finalName,
        @Nullable NamedType type,
        List<Attribute> attributes,
        int arrayDepth,
        boolean required,
        @Nullable String defaultValue,
        Trim trim,
        @Nullable Position position,
        @Nullable String script,
        boolean ignore,
        Privacy privacy,
        @Nullable String format,
        @Nullable Integer firstYear,
        @Nullable Character decimalMark,
        boolean padded,
        @Nullable DurationUnit durationUnit,
        List<String> nullValues,
        List<String> aliases,
        boolean provisional,
        @Nullable String comment,
        List<String> tags,
        @Nullable String unit,
        @Nullable FileValue from)
        implements Serializable {
    public enum Trim {
        NONE,
        LEFT,
        RIGHT,
        BOTH
    }

    public enum DurationUnit {
        SECONDS,
        MILLISECONDS,
        MICROSECONDS,
        NANOSECONDS;

        public static DurationUnit of(TimeUnit unit) {
            return valueOf(unit.name());
        }

        public TimeUnit toTimeUnit() {
            return TimeUnit.valueOf(name());
        }
    }

    /** The offsets count characters from 0, and both are included. */
    public record Position(int first, int last) implements Serializable {}

    public Attribute {
        attributes = List.copyOf(attributes);
        nullValues = List.copyOf(nullValues);
        aliases = List.copyOf(aliases);
        tags = List.copyOf(tags);
    }

    public boolean isStruct() {
        return type == null;
    }

    /** Returns the type of its values, or of its lists' elements. It is null for a struct. */
    public @Nullable DataType primitive() {
        return type == null ? null : type.primitive();
    }

    /** Returns whether it is no struct, and its {@link #primitive} passes the test. */
    public boolean holds(Predicate<DataType> test) {
        return type != null && test.test(type.primitive());
    }

    public boolean isArray() {
        return arrayDepth > 0;
    }

    /** Returns the type as it is stored: under final names, and without a struct's ignored members. */
    public DataType dataType() {
        return listOf(type == null ? schemaOf(attributes) : type.primitive(), arrayDepth);
    }

    /** Returns whether its own values are masked or left out. */
    public boolean isPrivate() {
        return ignore || !privacy.equals(Privacy.NONE);
    }

    /** Returns whether the records of a file give its values. */
    public boolean isInSource() {
        return script == null && from == null;
    }

    /** Returns this member of a struct as a column beside that struct. It is as private as the struct is. */
    Attribute outOf(Attribute struct) {
        String flatName = FlatColumns.nameOf(struct.finalName, finalName);
        return copy(
                flatName,
                flatName,
                attributes,
                ignore || struct.ignore,
                privacy.equals(Privacy.NONE) ? struct.privacy : privacy,
                List.of());
    }

    /** Returns it under another final name. */
    public Attribute named(String other) {
        return other.equals(finalName) ? this : copy(name, other, attributes, ignore, privacy, aliases);
    }

    Attribute withMembers(List<Attribute> members) {
        return copy(name, finalName, members, ignore, privacy, aliases);
    }

    private Attribute copy(
            String otherName,
            String otherFinalName,
            List<Attribute> members,
            boolean isIgnored,
            Privacy mask,
            List<String> otherAliases) {
        return new Attribute(
                otherName,
                otherFinalName,
                type,
                members,
                arrayDepth,
                required,
                defaultValue,
                trim,
                position,
                script,
                isIgnored,
                mask,
                format,
                firstYear,
                decimalMark,
                padded,
                durationUnit,
                nullValues,
                otherAliases,
                provisional,
                comment,
                tags,
                unit,
                from);
    }

    public boolean anyMatch(Predicate<Attribute> test) {
        return test.test(this) || attributes.stream().anyMatch(member -> member.anyMatch(test));
    }

    static DataType listOf(DataType element, int depth) {
        return depth == 0 ? element : new DataType.ListOf(listOf(element, depth - 1));
    }

    public static DataType.Struct schemaOf(List<Attribute> attributes) {
        return new DataType.Struct(attributes.stream()
                .filter(attribute -> !attribute.ignore)
                .map(attribute -> new Field(attribute.finalName, attribute.dataType()))
                .toList());
    }
}

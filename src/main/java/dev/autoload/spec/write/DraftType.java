package dev.autoload.spec.write;

import dev.autoload.spec.Attribute;
import dev.autoload.type.DataType;
import dev.autoload.type.NamedType;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Represents the type of a {@link DraftAttribute}, and how its values are spelt.
 *
 * @param primitive a scalar or a decimal; null for a struct
 * @param members of a struct
 * @param arrayDepth 0 for one value, 1 for a list, 2 for a list of lists
 * @param provisional whether the column has held only nulls
 * @param typeName as the user has asked for it; null for the usual name of the primitive
 */
public record DraftType(
        @Nullable DataType primitive,
        List<DraftAttribute> members,
        int arrayDepth,
        @Nullable String format,
        @Nullable Character decimalMark,
        boolean provisional,
        @Nullable String unit,
        @Nullable String typeName)
        implements Serializable {
    public DraftType(
            @Nullable DataType primitive,
            List<DraftAttribute> members,
            int arrayDepth,
            @Nullable String format,
            @Nullable Character decimalMark,
            boolean provisional) {
        this(primitive, members, arrayDepth, format, decimalMark, provisional, null, null);
    }

    public DraftType {
        members = List.copyOf(members);
        if (primitive instanceof DataType.Struct || primitive instanceof DataType.ListOf) {
            throw new IllegalArgumentException(primitive + " is told by members and arrayDepth");
        }
    }

    public static DraftType of(DataType primitive) {
        return new DraftType(primitive, List.of(), 0, null, null, false);
    }

    public static DraftType struct(List<DraftAttribute> members) {
        return new DraftType(null, members, 0, null, null, false);
    }

    public static DraftType withoutMembers(Attribute attribute) {
        return new DraftType(
                attribute.primitive(),
                List.of(),
                attribute.arrayDepth(),
                attribute.format(),
                attribute.decimalMark(),
                attribute.provisional(),
                attribute.unit(),
                null);
    }

    public DraftType withPrimitive(DataType other) {
        return new DraftType(other, members, arrayDepth, format, decimalMark, provisional, unit, typeName);
    }

    public DraftType withFormat(@Nullable String pattern) {
        return new DraftType(primitive, members, arrayDepth, pattern, decimalMark, provisional, unit, typeName);
    }

    public DraftType withArrayDepth(int depth) {
        return new DraftType(primitive, members, depth, format, decimalMark, provisional, unit, typeName);
    }

    public DraftType withDecimalMark(char mark) {
        return new DraftType(primitive, members, arrayDepth, format, mark, provisional, unit, typeName);
    }

    public DraftType withUnit(String other) {
        return new DraftType(primitive, members, arrayDepth, format, decimalMark, provisional, other, typeName);
    }

    public DraftType withMembers(List<DraftAttribute> others) {
        return new DraftType(primitive, others, arrayDepth, format, decimalMark, provisional, unit, typeName);
    }

    /** Returns the type under the name that a user has given. */
    public DraftType named(NamedType type, String name) {
        return new DraftType(type.primitive(), members, arrayDepth, format, decimalMark, false, unit, name);
    }

    @Override
    public String toString() {
        return "array<".repeat(arrayDepth)
                + (primitive == null ? "struct" : NamedType.nameOf(primitive))
                + ">".repeat(arrayDepth);
    }
}

package dev.autoload.infer;

import dev.autoload.spec.Attribute;
import dev.autoload.type.DayOrder;
import dev.autoload.type.ScannedValue;
import dev.autoload.type.YearWindow;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Tells where one file has an attribute's values, and how it spells them.
 *
 * @param key the member's name, or in a tabular file its position from 1; null when the file lacks it
 * @param otherKeys the other spellings of that name in the file
 * @param folderValue what a {@code key=value} folder gives to the records that lack it; empty for null
 * @param mark the decimal mark, or {@link ScannedValue#UNKNOWN_MARK}
 * @param years what two-digit years mean; null when the file has shown none
 * @param observed false for text that no value can make anything else, which is then not even scanned
 * @param onlyNulls for a provisional attribute that gets no value from this file either
 */
public record Binding(
        Attribute attribute,
        @Nullable String key,
        List<String> otherKeys,
        @Nullable String folderValue,
        char mark,
        @Nullable DayOrder dayOrder,
        @Nullable YearWindow years,
        boolean observed,
        boolean onlyNulls,
        List<Binding> members)
        implements Serializable {
    public Binding {
        otherKeys = List.copyOf(otherKeys);
        members = List.copyOf(members);
    }
}

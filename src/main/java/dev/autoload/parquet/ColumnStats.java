package dev.autoload.parquet;

import dev.autoload.type.DataType;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Describes what one column of a part holds. A list counts as one column.
 *
 * <p>The bounds are a Boolean, Integer (byte, short, int), Long, Float, Double, BigDecimal, LocalDate, Instant or
 * String (in UTF-8 order). They are null for lists, binary, and a column that holds NaN or only nulls. They are exact,
 * except that a string of over 256 bytes, in any column but {@code _file}, gives way to a shorter bound.
 *
 * @param path the column's name, then those of the struct fields down to it
 * @param nullCount the rows in which it, or a struct around it, is null
 */
public record ColumnStats(
        List<String> path,
        DataType type,
        long nullCount,
        @Nullable Serializable min,
        @Nullable Serializable max) implements Serializable {
    /** Its bounds tell which parts hold the rows of a file, so they are never shortened. */
    static final List<String> FILE_COLUMN = List.of("_file");

    public ColumnStats {
        path = List.copyOf(path);
    }
}

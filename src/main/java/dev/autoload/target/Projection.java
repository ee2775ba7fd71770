package dev.autoload.target;

import dev.autoload.type.DataType;
import dev.autoload.type.Field;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The columns that a scan is to return. Names match in any case. */
public final class Projection {
    public static final Projection ALL = new Projection(null);

    private final @Nullable Set<String> names;

    private Projection(@Nullable Set<String> names) {
        this.names = names;
    }

    public static Projection of(Collection<String> columns) {
        Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        names.addAll(columns);
        return new Projection(names);
    }

    /**
     * Returns those of the table's columns that are asked for, in the table's order. When the table has none of them,
     * it returns the first column, so that the rows can still be counted.
     */
    public DataType.Struct apply(DataType.Struct table) {
        Set<String> wanted = names;
        if (wanted == null) {
            return table;
        }
        List<Field> fields = table.fields().stream()
                .filter(field -> wanted.contains(field.name()))
                .toList();
        return new DataType.Struct(fields.isEmpty() ? table.fields().subList(0, 1) : fields);
    }
}

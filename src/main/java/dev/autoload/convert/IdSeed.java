package dev.autoload.convert;

import dev.autoload.nested.RowIds;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.Serial;
import java.io.Serializable;
import java.util.Objects;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/** The seed of a file's row ids. It needs the file's hash, so it is worked out only when the first row is due, or a task is sent away. */
public final class IdSeed implements Serializable {
    private final transient @Nullable IOSupplier<RowIds.Seed> source;
    private RowIds.@Nullable Seed seed;

    public IdSeed(IOSupplier<RowIds.Seed> source) {
        this.source = source;
    }

    synchronized RowIds.Seed get() throws IOException {
        if (seed == null) {
            seed = Objects.requireNonNull(source).get();
        }
        return seed;
    }

    @Serial
    private void writeObject(ObjectOutputStream out) throws IOException {
        get();
        out.defaultWriteObject();
    }
}

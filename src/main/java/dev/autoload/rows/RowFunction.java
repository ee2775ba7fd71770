package dev.autoload.rows;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** Changes or drops a row. It may run in another process and on several threads, so it keeps no state. */
@FunctionalInterface
public interface RowFunction extends Serializable {
    /** Returns null to drop the row. The builder is empty, and must be left so. */
    @Nullable
    PackedRow apply(PackedRow row, RowBuilder builder);
}

package dev.autoload.format.workbook.sheet;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Streams the rows of a worksheet that have values, from the top down. */
public interface Sheet {
    /** Returns null after the last row. */
    @Nullable
    SheetRow next() throws IOException;
}

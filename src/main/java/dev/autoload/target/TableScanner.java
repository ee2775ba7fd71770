package dev.autoload.target;

import java.io.IOException;

/** Scans one table, as {@link Target#scan} does. */
@FunctionalInterface
public interface TableScanner {
    StoredFiles scan(Projection columns, Filter rows) throws IOException;
}

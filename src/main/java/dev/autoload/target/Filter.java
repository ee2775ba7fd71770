package dev.autoload.target;

import dev.autoload.type.DataType;
import java.time.Instant;
import java.util.List;
import org.apache.commons.io.function.IOSupplier;

/** The rows that a scan has to return. A target uses the kinds that save it work, and treats the others as {@link #ALL}. */
public sealed interface Filter {
    Condition ALL = new All();

    /** A filter that each row passes or fails on its own. */
    sealed interface Condition extends Filter {
        /** Returns the columns that it looks at. */
        List<String> columns();
    }

    record All() implements Condition {
        @Override
        public List<String> columns() {
            return List.of();
        }
    }

    record IsNull(String column) implements Condition {
        @Override
        public List<String> columns() {
            return List.of(column);
        }
    }

    /** Passes the rows whose timestamp column is before that moment, and not null. */
    record Before(String column, Instant moment) implements Condition {
        @Override
        public List<String> columns() {
            return List.of(column);
        }
    }

    /** Passes the rows that the removal takes out, leaving its expiry aside. */
    record RemovedBy(Removal removal) implements Condition {
        @Override
        public List<String> columns() {
            return removal.decidingColumns();
        }
    }

    /** Passes this many rows, whichever are quickest to read. */
    record First(int rowCount) implements Filter {}

    /**
     * Passes the rows that have one of some keys.
     *
     * @param columns those of the key, with the types that they are about to have
     * @param keys writes the keys, which are distinct and hold no null; a target with no use for them does not ask
     */
    record WithKeys(DataType.Struct columns, KeyRanges ranges, IOSupplier<ParquetFiles> keys) implements Filter {}
}

package dev.autoload.target;

import dev.autoload.io.Location;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import java.util.Set;

/** Refuses all work, for tests of what a target must do without reading rows. */
public final class RefusingEngine implements RowEngine {
    public static final String REASON = "This engine reads no rows.";

    private static AutoloadException refusal() {
        return ErrorCode.NOT_SUPPORTED.exception(REASON);
    }

    @Override
    public long count(StoredFiles files, Filter.Condition rows) {
        throw refusal();
    }

    @Override
    public Rewritten apply(StoredFiles files, Set<Location> inAnyCase, TableChange change) {
        throw refusal();
    }

    @Override
    public ParquetFiles convert(StoredFiles files, TableDefinition definition, Location folder) {
        throw refusal();
    }

    @Override
    public ParquetFiles without(StoredFiles files, Filter.Condition rows, Location folder) {
        throw refusal();
    }

    @Override
    public ParquetFiles compact(StoredFiles files, Location folder) {
        throw refusal();
    }

    @Override
    public void execute(String statement) {
        throw refusal();
    }
}

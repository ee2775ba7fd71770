package dev.autoload.target;

import dev.autoload.spec.TableId;
import dev.autoload.type.ValueLimit;
import java.io.IOException;
import java.util.Map;

/** A target whose columns cannot hold every value of their types. A row with such a value is rejected, never changed. */
public interface ValueLimits {
    /** Returns, by name, the columns that would refuse or change some values once the table is as defined. */
    Map<String, ValueLimit> limits(TableId table, TableDefinition definition) throws IOException;
}

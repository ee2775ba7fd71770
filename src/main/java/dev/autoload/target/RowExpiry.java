package dev.autoload.target;

import dev.autoload.io.Location;
import dev.autoload.spec.TableId;
import java.io.IOException;
import java.time.Instant;

/** A target that can delete old rows, which is how the audit tables are kept small. */
public interface RowExpiry {
    /** Plans to delete the rows whose timestamp column is before that moment. The plan counts those rows. */
    UpkeepPlan planExpiry(TableId table, String column, Instant before, Location workFolder) throws IOException;
}

package dev.autoload.target;

import dev.autoload.io.Location;
import dev.autoload.spec.TableId;
import java.io.IOException;
import java.time.Instant;

/** A target whose data files Autoload looks after. A database does this by itself. */
public interface FileUpkeep {
    /** Removes the half-written files that a killed process may have left in the table's storage. */
    void tidy(TableId table) throws IOException;

    /** Plans to merge small data files, in one commit that changes no row. The plan counts those files. */
    UpkeepPlan planCompaction(TableId table, Location workFolder) throws IOException;

    /** Plans to delete the files that only versions of the table from before that moment need. */
    UpkeepPlan planVacuum(TableId table, Instant before) throws IOException;
}

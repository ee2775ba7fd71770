package dev.autoload.target;

import java.io.IOException;
import org.apache.commons.io.function.IORunnable;

/**
 * A piece of upkeep that has been worked out and has changed nothing yet. A dry run shows it, and a real run carries it
 * out before anything else changes the table.
 *
 * @param count how many files or rows it takes away
 * @param bytes the size of those files
 */
public record UpkeepPlan(long count, long bytes, IORunnable work) {
    public static final UpkeepPlan NOTHING = new UpkeepPlan(0, 0, () -> {});

    public void carryOut() throws IOException {
        work.run();
    }
}

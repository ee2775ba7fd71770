package dev.autoload.target;

import java.io.IOException;

/**
 * A piece of upkeep that has been worked out and has changed nothing yet. A dry run shows it, and a real run carries it
 * out before anything else changes the table.
 *
 * @param count how many files or rows it takes away
 * @param bytes the size of those files
 */
public record UpkeepPlan(long count, long bytes, Work work) {
    public static final UpkeepPlan NOTHING = new UpkeepPlan(0, 0, () -> {});

    @FunctionalInterface
    public interface Work {
        void run() throws IOException;
    }

    public void carryOut() throws IOException {
        work.run();
    }
}

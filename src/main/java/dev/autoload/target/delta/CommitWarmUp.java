package dev.autoload.target.delta;

import dev.autoload.io.Location;
import dev.autoload.io.Scratch;
import dev.autoload.target.TableDefinition;
import dev.autoload.type.DataType;
import dev.autoload.type.Field;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/**
 * Commits to a throw-away table on another thread. A process's first commit takes half a second to load its classes, and
 * while a large file is hashed a core is free for that.
 */
final class CommitWarmUp {
    private static final long LARGE_FILE_BYTES = 256L << 20;

    private final Thread thread = new Thread(CommitWarmUp::commitQuietly, "warm-up");

    /** Starts the thread if the file is large, and only once. */
    synchronized void startFor(long largestFileBytes) {
        if (largestFileBytes >= LARGE_FILE_BYTES && thread.getState() == Thread.State.NEW) {
            thread.start();
        }
    }

    private static void commitQuietly() {
        try {
            Location table = Scratch.newFolder("warm-up");
            commit(table);
            table.deleteTree();
        } catch (IOException | RuntimeException onlyTimeIsLost) {
            // The real commit does without.
        }
    }

    static void commit(Location table) throws IOException {
        TableDefinition definition =
                TableDefinition.plain(new DataType.Struct(List.of(new Field("id", DataType.Scalar.LONG))));
        DataFile file = new DataFile("part.parquet", Map.of(), 1, "{\"numRecords\":1}");
        DeltaLog.open(table)
                .commit(new DeltaLog.Commit("warm-up", 1, 1, definition, List.of(), List.of(file), List.of(), true));
    }

    void awaitEnd() {
        try {
            thread.join();
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
        }
    }
}

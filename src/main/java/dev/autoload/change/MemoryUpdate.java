package dev.autoload.change;

import dev.autoload.change.memory.ChangeMemory;
import dev.autoload.progress.PipelineLog;
import dev.autoload.spec.TableId;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * What a batch of change events leaves for its table to remember.
 *
 * @param warning tells the user that the earlier memory was missing; null if it was not
 */
public record MemoryUpdate(
        TableId table,
        ChangeMemory memory,
        ChangeMemory.Contents contents,
        @Nullable String warning) {
    /** Writes the memory. It must be called before the batch's commit, and while its work folder still exists. */
    public void store(long batchId, PipelineLog log) throws IOException {
        if (warning != null) {
            log.warn(table, warning);
        }
        memory.write(batchId, contents);
    }
}

package dev.autoload.parquet;

import java.io.Serializable;

/**
 * Describes when a writer moves on. Together they bound its memory.
 *
 * @param pageBytes of all columns together, before they are compressed
 * @param spoolBytes of partitioned rows, before they go to disk
 */
public record WriterLimits(int pageRows, long pageBytes, long rowGroupBytes, long fileBytes, long spoolBytes)
        implements Serializable {
    public static final WriterLimits DEFAULT = new WriterLimits(20_000, 4L << 20, 16L << 20, 256L << 20, 16L << 20);
}

package dev.autoload.convert;

import java.io.IOException;

/** Turns a batch of files into checked Parquet parts, inferring or evolving the table's spec on the way. */
public final class BatchConverter {
    private final TaskRunner runner;

    public BatchConverter(TaskRunner runner) {
        this.runner = runner;
    }

    @SuppressWarnings("DoNotCallSuggester")
    public ConvertedBatch convert(ConversionRequest request) throws IOException {
        throw new UnsupportedOperationException(runner.toString());
    }
}

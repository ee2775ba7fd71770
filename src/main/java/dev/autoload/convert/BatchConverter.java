package dev.autoload.convert;

import java.io.IOException;

/** Turns a batch of files into checked Parquet parts, inferring or evolving the table's spec on the way. */
public final class BatchConverter {
    private final TaskRunner runner;

    public BatchConverter(TaskRunner runner) {
        this.runner = runner;
    }

    /**
     * The result is that of loading the files one by one, except that a new table's types come from all of them. A
     * file may be read more than once, and the runner is then told of its bytes again. The work folder, which the
     * caller deletes, may hold more than the result names.
     *
     * @throws AutoloadException when the spec is at fault, or cannot be changed as the files need
     */
    public ConvertedBatch convert(ConversionRequest request) throws IOException {
        return convert(request, new Workload(Math.max(1, runner.parallelism())));
    }

    ConvertedBatch convert(ConversionRequest request, Workload workload) throws IOException {
        Conversion conversion = new Conversion(request, runner, workload);
        return conversion.result(conversion.settle());
    }
}

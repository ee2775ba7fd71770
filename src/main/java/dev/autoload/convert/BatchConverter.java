package dev.autoload.convert;

import dev.autoload.convert.task.TaskRunner;
import dev.autoload.format.ReadOptions;
import dev.autoload.infer.FileEvidence;
import dev.autoload.infer.ValueRules;
import dev.autoload.spec.TableSpec;
import java.io.IOException;
import java.util.Optional;

/** Turns a batch of files into checked Parquet parts, inferring or evolving the table's spec on the way. */
public record BatchConverter(TaskRunner runner) {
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

    /** Reads the whole file for its columns. Returns nothing when it has no bytes, or cannot be read. */
    public static Optional<FileEvidence> examine(BatchFile file, TableSpec spec) throws IOException {
        FileState state = new FileState(0, file, 0, true);
        ReadOptions options = LayoutOptions.options(spec, file);
        state.toSurvey = options;
        state.surveyed(new SurveyTask(file, options, ValueRules.of(spec), new Workload(1), false, 0).run(bytes -> {}));
        return Optional.ofNullable(state.evidence());
    }

    ConvertedBatch convert(ConversionRequest request, Workload workload) throws IOException {
        BatchConversion conversion = new BatchConversion(request, runner, workload);
        return conversion.result(conversion.settle());
    }
}

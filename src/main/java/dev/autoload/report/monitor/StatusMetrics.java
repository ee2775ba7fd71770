package dev.autoload.report.monitor;

import dev.autoload.ledger.BatchHistory.Summary;
import dev.autoload.report.Console;
import dev.autoload.report.Text;
import dev.autoload.spec.TableId;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Prints {@code status} in the text format of Prometheus, for a textfile collector. Every metric is a gauge. */
public record StatusMetrics(Overview overview, Console console) {
    public void print() {
        single("healthy", "1 when status --check passes.", overview.isHealthy() ? 1 : 0);
        single("loading", "1 while a run holds the data directory.", overview.isLoading() ? 1 : 0);
        single(
                "status_timestamp_seconds",
                "When these figures were taken.",
                overview.time().getEpochSecond());
        declare("pipeline_state", "1 for the state that the pipeline is in.");
        for (PipelineStatus pipeline : overview.pipelines()) {
            for (PipelineStatus.State state : PipelineStatus.State.values()) {
                String label = ",state=\"" + state.name().toLowerCase(Locale.ROOT) + "\"";
                sample("pipeline_state", labels(pipeline.id(), label), pipeline.state() == state ? 1 : 0);
            }
        }
        each("pipeline_stale", "1 when no file came within freshness.error.", pipeline -> pipeline.isStale() ? 1 : 0);
        each(
                "last_load_timestamp_seconds",
                "When a file was last loaded; 0 for never.",
                pipeline -> secondsOf(pipeline.recorded().lastLoaded()));
        ofLastLoad("last_load_rows", "Rows that the last load wrote.", Summary::rowsWritten);
        ofLastLoad("last_load_rejected_rows", "Rows that the last load rejected.", Summary::rowsRejected);
        each("rows_to_replay", "Rejected rows that replay could still load.", PipelineStatus::openRejects);
        each(
                "skipped_batches",
                "Batches given up with pipeline skip.",
                pipeline -> pipeline.recorded().skippedBatches());
        ofFiles("waiting_files", "Files in incoming and stage.", overview.waiting(), file -> 1);
        ofFiles(
                "waiting_bytes",
                "Size of the files in incoming and stage.",
                overview.waiting(),
                PendingFile::sizeBytes);
        ofFiles("unresolved_files", "Files in unresolved.", overview.unresolved(), file -> 1);
        if (!overview.sources().isEmpty()) {
            ofSources(
                    "source_failing",
                    "1 when the source's spec is broken, or its last extract failed.",
                    source -> source.isFailing() ? 1 : 0);
            ofSources(
                    "source_last_success_timestamp_seconds",
                    "When an extract last ended well; 0 for never.",
                    source -> secondsOf(source.log().succeeded()));
        }
    }

    private void ofSources(String name, String help, ToLongFunction<SourceHistory.Status> value) {
        declare(name, help);
        overview.sources()
                .forEach(source ->
                        sample(name, "{source=\"" + escaped(source.spec().name()) + "\"}", value.applyAsLong(source)));
    }

    private static long secondsOf(@Nullable Instant time) {
        return time == null ? 0 : time.getEpochSecond();
    }

    private void single(String name, String help, long value) {
        declare(name, help);
        sample(name, "", value);
    }

    private void each(String name, String help, ToLongFunction<PipelineStatus> value) {
        declare(name, help);
        overview.pipelines().forEach(pipeline -> sample(name, labels(pipeline.id(), ""), value.applyAsLong(pipeline)));
    }

    private void ofLastLoad(String name, String help, ToLongFunction<Summary> value) {
        each(name, help, pipeline -> pipeline.lastLoad() == null ? 0 : value.applyAsLong(pipeline.lastLoad()));
    }

    private void ofFiles(String name, String help, List<PendingFile> files, ToLongFunction<PendingFile> value) {
        Map<TableId, Long> sums = new TreeMap<>();
        overview.pipelines().forEach(pipeline -> sums.put(pipeline.id(), 0L));
        files.forEach(file -> sums.merge(file.table(), value.applyAsLong(file), Long::sum));
        declare(name, help);
        sums.forEach((table, sum) -> sample(name, labels(table, ""), sum));
    }

    private void declare(String name, String help) {
        console.out().print("# HELP autoload_" + name + " " + help + "\n# TYPE autoload_" + name + " gauge\n");
    }

    private void sample(String name, String labels, long value) {
        console.out().print("autoload_" + name + labels + " " + value + "\n");
    }

    private static String labels(TableId table, String more) {
        return "{domain=\"" + escaped(table.domain()) + "\",table=\"" + escaped(table.table()) + "\"" + more + "}";
    }

    private static String escaped(String value) {
        return Text.safe(value).replace("\\", "\\\\").replace("\"", "\\\"");
    }
}

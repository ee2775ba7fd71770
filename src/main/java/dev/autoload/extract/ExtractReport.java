package dev.autoload.extract;

import dev.autoload.format.delivery.Manifest;
import dev.autoload.problem.Notice;
import dev.autoload.problem.Problem;
import dev.autoload.progress.RunListener;
import dev.autoload.progress.RunReport;
import dev.autoload.source.ExtractLog;
import dev.autoload.source.Extraction;
import dev.autoload.source.Shipment;
import dev.autoload.spec.Application;
import dev.autoload.spec.TableId;
import dev.autoload.spec.source.SourceSpec;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Collects what one extract landed and what went wrong, with secrets masked. Threads may add to it. */
public final class ExtractReport implements Extraction.Listener {
    /** Sums up the deliveries for one table. The strategy is that of its first delivery. */
    public record Line(
            TableId target, String stream, Manifest.Strategy strategy, int deliveries, long rows, long sizeBytes) {
        private Line plus(Line later) {
            int count = deliveries + later.deliveries;
            return new Line(target, stream, strategy, count, rows + later.rows, sizeBytes + later.sizeBytes);
        }
    }

    private final SourceSpec source;
    private final Application application;
    private final RunListener listener;
    private final Map<TableId, Line> lines = new TreeMap<>();
    private final RunReport messages = new RunReport();
    private final List<ExtractLog.Event> events = new ArrayList<>();

    ExtractReport(SourceSpec source, Application application, RunListener listener) {
        this.source = source;
        this.application = application;
        this.listener = listener;
    }

    public String source() {
        return source.name();
    }

    public synchronized List<Line> lines() {
        return List.copyOf(lines.values());
    }

    /** Returns a report that holds only notices and failures. */
    public RunReport messages() {
        return messages;
    }

    /** Adds its notices and failures to those of the load. */
    public void addTo(RunReport report) {
        report.tellFrom(messages, notice -> true);
        messages.failures().forEach(failure -> report.fail(failure.subject(), failure.problem()));
    }

    /** Returns the errors and warnings, without those of the spec. */
    public synchronized List<ExtractLog.Event> events() {
        return List.copyOf(events);
    }

    @Override
    public synchronized void failed(@Nullable TableId target, Problem problem) {
        String message = application.redact(problem.message());
        messages.fail(target == null ? source.name() : target, new Problem(problem.code(), message));
        events.add(new ExtractLog.Event(Instant.now(), orDomain(target), problem.code(), message));
    }

    @Override
    public synchronized void tell(@Nullable TableId target, Notice notice) {
        String message = application.redact(notice.message());
        messages.tell(target == null ? source.name() : target, new Notice(notice.level(), message));
        if (notice.level() == Notice.Level.WARNING) {
            events.add(new ExtractLog.Event(Instant.now(), orDomain(target), null, message));
        }
    }

    private TableId orDomain(@Nullable TableId target) {
        return target == null ? new TableId(source.domain(), "") : target;
    }

    @Override
    public synchronized void landed(TableId target, Manifest manifest) {
        long rows =
                manifest.files().stream().mapToLong(Manifest.DataFile::rowCount).sum();
        Line line = new Line(target, manifest.table(), manifest.strategy(), 1, rows, manifest.sizeBytes());
        lines.merge(target, line, Line::plus);
    }

    @Override
    public void reached(Shipment.Step step) {
        listener.shipping(step);
    }

    @Override
    public boolean wantsStop() {
        return listener.wantsStop();
    }
}

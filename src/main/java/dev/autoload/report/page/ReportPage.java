package dev.autoload.report.page;

import dev.autoload.ledger.History;
import dev.autoload.ledger.Incident;
import dev.autoload.ledger.Ledger;
import dev.autoload.ledger.Trends.Hour;
import dev.autoload.ledger.Trends.Reason;
import dev.autoload.problem.Words;
import dev.autoload.report.Text;
import dev.autoload.report.monitor.Concern;
import dev.autoload.report.monitor.Overview;
import dev.autoload.report.monitor.PendingFile;
import dev.autoload.report.monitor.PipelineStatus;
import dev.autoload.report.monitor.SourceHistory;
import dev.autoload.report.monitor.Times;
import dev.autoload.spec.Application;
import dev.autoload.spec.project.Project;
import java.io.IOException;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** Renders the page of {@code autoload report}. It has no script, and its policy forbids every request. */
public final class ReportPage {
    private static final int MOST_REASONS = 8;
    private static final int MOST_LINES = 30;
    private static final int LONGEST_EXAMPLE = 200;

    private final Application application;
    private final Overview overview;
    private final History history;
    private final int days;
    private final Instant since;
    private final List<Hour> hours;
    private final Timeline timeline;

    private ReportPage(Application application, Overview overview, History history, int days) {
        this.application = application;
        this.overview = overview;
        this.history = history;
        this.days = days;
        this.since = overview.time().truncatedTo(ChronoUnit.DAYS).minus(days - 1L, ChronoUnit.DAYS);
        this.hours = history.trends().hours(since);
        this.timeline = Timeline.of(hours, overview.time());
    }

    /** The days are those of UTC, and end with today. */
    public static String render(Project project, Ledger ledger, Instant now, int days) throws IOException {
        return new ReportPage(project.application(), Overview.of(project, ledger, now), ledger.history(), days)
                .page()
                .toString();
    }

    private Html page() throws IOException {
        String name = application.root().name();
        return Html.of(
                """
                <!doctype html>
                <html lang="en">
                <head>
                <meta charset="utf-8">
                <meta name="viewport" content="width=device-width, initial-scale=1">
                <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
                <title>Autoload: %s</title>
                <style>
                %s</style>
                </head>
                <body>
                <header><div><h1>%s</h1><p class='muted'>Autoload report &middot; last %s &middot; as of %s UTC</p></div>%s</header>
                <main>
                %s
                </main>
                </body>
                </html>
                """,
                name,
                styleSheet(),
                name,
                Words.count(days, "day"),
                Times.utc(overview.time()),
                overview.isHealthy() ? badge("good", "Healthy") : badge("bad", "Needs attention"),
                Html.join(Stream.of(
                        totals(),
                        concerns(),
                        Html.of(
                                "<div class='pair'>%s%s</div>",
                                chart("Rows loaded", "loaded", Hour::rowsLoaded),
                                chart("Rows rejected", "rejected", Hour::rowsRejected)),
                        sources(),
                        pipelines(),
                        reasons(),
                        Html.of("<div class='pair'>%s%s</div>", schemaChanges(), waiting()))));
    }

    private static Html styleSheet() throws IOException {
        URL sheet = Objects.requireNonNull(ReportPage.class.getResource("report.css"));
        return Html.trusted(IOUtils.toString(sheet, StandardCharsets.UTF_8));
    }

    private Html totals() {
        return Html.of(
                "<div class='totals'>%s%s%s%s%s</div>",
                total("Rows loaded", sum(hours, Hour::rowsLoaded), ""),
                total("Rows rejected", sum(hours, Hour::rowsRejected), "warn"),
                total("Files loaded", sum(hours, Hour::files), ""),
                total("Files waiting", overview.waiting().size(), ""),
                total("Files unresolved", overview.unresolved().size(), "bad"));
    }

    private static Html total(String label, long count, String unlessZero) {
        return Html.of(
                "<section><span class='muted'>%s</span><strong class='%s'>%s</strong></section>",
                label, count == 0 ? "" : unlessZero, Text.count(count));
    }

    // Notes repeat what the tables below say.
    private Html concerns() {
        List<Concern> concerns = overview.concerns().stream()
                .filter(concern -> concern.level() != Concern.Level.NOTE)
                .toList();
        return concerns.isEmpty()
                ? Html.EMPTY
                : list(
                        "What to do",
                        "",
                        concerns,
                        concern -> Html.of(
                                "<div class='concern'>%s<div><b>%s</b><p>%s</p><p class='muted'>%s</p></div></div>",
                                badge(concern.level() == Concern.Level.ERROR ? "bad" : "warn", concern.level()),
                                concern.subject(),
                                Html.sentence(concern.message()),
                                Html.sentence(concern.advice())));
    }

    private Html chart(String title, String style, ToLongFunction<Hour> figure) {
        String heading = title + " per " + timeline.unit();
        return section(heading, new Charts(timeline).bars(heading, style, timeline.sums(hours, figure)));
    }

    private Html sources() {
        if (overview.sources().isEmpty()) {
            return Html.EMPTY;
        }
        return section(
                "Sources", Html.of("""
                <div class='wide'><table>
                <tr><th>Source<th>State<th>Domain<th>Last extract<th>Last success
                %s
                </table></div>""", Html.join(overview.sources().stream().map(this::source))));
    }

    private Html source(SourceHistory.Status source) {
        return Html.of(
                "<tr><td><b>%s</b><td>%s<td>%s<td>%s<td>%s",
                source.spec().name(),
                source.isFailing() ? badge("bad", "Error") : badge("good", "Ready"),
                source.spec().domain(),
                ago(source.log().started()),
                ago(source.log().succeeded()));
    }

    private Html pipelines() {
        if (overview.pipelines().isEmpty()) {
            return section("Pipelines", muted("None yet. Put files in incoming/<domain>/ and run `autoload`."));
        }
        return section(
                "Pipelines",
                Html.of(
                        """
                <div class='wide'><table>
                <tr><th>Pipeline<th>State<th>Last load<th>Rows per %s<th class='n'>Files<th class='n'>Loaded\
                <th class='n'>Rejected<th class='n'>To replay<th class='n'>Waiting<th class='n'>Unresolved
                %s
                </table></div>""",
                        timeline.unit(), Html.join(overview.pipelines().stream().map(this::pipeline))));
    }

    private Html pipeline(PipelineStatus pipeline) {
        List<Hour> own = hours.stream()
                .filter(hour -> hour.table().equals(pipeline.id()))
                .toList();
        String tone =
                switch (pipeline.state()) {
                    case RUNNING -> "good";
                    case ERROR -> "bad";
                    case STOPPED -> "idle";
                };
        return Html.of(
                "<tr><td><b>%s</b><td>%s %s<td>%s<td>%s%s",
                pipeline.id(),
                badge(tone, pipeline.state()),
                pipeline.overdue() == null
                        ? Html.EMPTY
                        : badge(pipeline.isStale() ? "bad" : "warn", pipeline.freshness()),
                ago(pipeline.recorded().lastLoaded()),
                new Charts(timeline).sparkline(timeline.sums(own, Hour::rowsLoaded)),
                Html.join(Stream.of(
                        count(sum(own, Hour::files), ""),
                        count(sum(own, Hour::rowsLoaded), ""),
                        count(sum(own, Hour::rowsRejected), "warn"),
                        count(pipeline.openRejects(), ""),
                        count(pipeline.waiting().size(), ""),
                        count(pipeline.unresolved().size(), "bad"))));
    }

    private static Html count(long count, String unlessZero) {
        return Html.of("<td class='n %s'>%s", count == 0 ? "muted" : unlessZero, Text.count(count));
    }

    private Html reasons() {
        List<Reason> reasons = history.trends().reasons(since, MOST_REASONS);
        return list("Commonest reasons for rejection", "No row was rejected.", reasons, reason -> {
            Incident last = reason.examples().get(0);
            String column = Objects.requireNonNull(last.row()).column();
            return Html.of(
                    """
                    <div class='reason'><div><b>%s</b> <span class='muted'>%s</span>
                    <div class='meter'><i style='width:%s%%'></i></div>%s<p class='muted'>%s</p></div><div>%s</div></div>""",
                    last.table() + (column == null ? "" : "." + column),
                    Words.count(reason.rowCount(), "row"),
                    String.format(
                            Locale.ROOT,
                            "%.1f",
                            100.0 * reason.rowCount() / reasons.get(0).rowCount()),
                    Html.sentence(Objects.requireNonNull(last.code()).meaning()),
                    last.code(),
                    Html.join(reason.examples().stream().map(this::example)));
        });
    }

    private Html example(Incident incident) {
        Incident.Row row = Objects.requireNonNull(incident.row());
        return Html.of(
                "<p><span class='muted'>%s, line %s:</span> %s</p>%s",
                Objects.toString(incident.fileName(), ""),
                row.line(),
                shortened(incident.message()),
                row.text() == null
                        ? muted("The record is not shown: its table has private columns.")
                        : Html.of("<pre>%s</pre>", shortened(row.text().strip().replaceAll("\\s*\\R\\s*", " "))));
    }

    private String shortened(String text) {
        return Text.shorten(application.redact(text), LONGEST_EXAMPLE);
    }

    private Html schemaChanges() {
        return list(
                "Schema changes",
                "No table's columns changed.",
                history.incidents().schemaChanges(since, MOST_LINES + 1),
                change -> Html.of(
                        "<b>%s</b> <span class='muted'>%s &middot; batch %s</span><p>%s</p>",
                        change.table(), ago(change.time()), change.batchId(), application.redact(change.message())));
    }

    private Html waiting() {
        return list(
                "Files that wait",
                "No file waits.",
                overview.waiting().stream()
                        .sorted(Comparator.comparing(PendingFile::since))
                        .toList(),
                file -> Html.of(
                        "<b>%s</b><p class='muted'>%s &middot; %s &middot; %s</p>",
                        file.shownPath(), ago(file.since()), Text.bytes(file.sizeBytes()), file.why()));
    }

    private static <T> Html list(String title, String whenEmpty, List<T> items, Function<T, Html> item) {
        if (items.isEmpty()) {
            return section(title, muted(whenEmpty));
        }
        Html lines = Html.join(items.stream().limit(MOST_LINES).map(one -> Html.of("<li>%s</li>", item.apply(one))));
        Html more = items.size() > MOST_LINES ? muted("There are more than these " + MOST_LINES + ".") : Html.EMPTY;
        return section(title, Html.of("<ul>%s</ul>%s", lines, more));
    }

    private static Html section(String title, Html body) {
        return Html.of("<section><h2>%s</h2>\n%s</section>", title, body);
    }

    private static Html badge(String tone, Object label) {
        return Html.of("<span class='badge %s'>%s</span>", tone, label);
    }

    private static Html muted(String sentence) {
        return Html.of("<p class='muted'>%s</p>", Html.sentence(sentence));
    }

    private Html ago(@Nullable Instant time) {
        if (time == null) {
            return Html.of("never");
        }
        return Html.of(
                "<time datetime='%s' title='%s UTC'>%s</time>",
                time, Times.utc(time), Times.ago(time, overview.time()));
    }

    private static long sum(List<Hour> hours, ToLongFunction<Hour> figure) {
        return hours.stream().mapToLong(figure).sum();
    }
}

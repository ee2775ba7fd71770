package dev.autoload.report.monitor;

import dev.autoload.ledger.Pipeline;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Problem;
import dev.autoload.problem.Words;
import dev.autoload.report.monitor.Concern.Level;
import dev.autoload.source.ExtractLog;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Works out what needs attention in an overview, and what to do about it. */
final class Concerns {
    private static final int MOST_FILES_NAMED = 10;

    private final Overview overview;
    private final List<Concern> all = new ArrayList<>();

    Concerns(Overview overview) {
        this.overview = overview;
    }

    List<Concern> all() {
        overview.faults().forEach(fault -> add(Level.ERROR, "", fault, "Mend that, and run `autoload`."));
        overview.pipelines().forEach(this::addOf);
        overview.sources().forEach(this::addOf);
        addUnresolved();
        addWaiting();
        all.sort(Comparator.comparing(Concern::level));
        return all;
    }

    private void addOf(PipelineStatus pipeline) {
        String id = pipeline.id().toString();
        String word = Words.shellWord(id);
        if (pipeline.state() == PipelineStatus.State.ERROR && !pipeline.hasOnlyFailedFiles()) {
            Problem error = pipeline.error();
            add(Level.ERROR, id, error == null ? "Its last load failed." : error.message(), remedy(pipeline, word));
        }
        if (pipeline.recorded().state() == Pipeline.State.STOPPED) {
            add(
                    Level.NOTE,
                    id,
                    "It is stopped, so its files wait.",
                    "`autoload pipeline start " + word + "` resumes it.");
        }
        if (pipeline.overdue() != null) {
            Instant last = pipeline.recorded().lastLoaded();
            add(
                    pipeline.isStale() ? Level.ERROR : Level.WARNING,
                    id,
                    "It is %s: %s, and its freshness allows %s."
                            .formatted(
                                    pipeline.freshness(),
                                    last == null
                                            ? "no file has ever been loaded"
                                            : "its last file was loaded " + Times.ago(last, overview.time()),
                                    Times.span(pipeline.overdue().limit())),
                    pipeline.waiting().isEmpty()
                            ? "No file waits for it: ask the sender."
                            : "Files wait for it: check that `autoload` runs on schedule.");
        }
        if (pipeline.unfinished() != null && !overview.isLoading()) {
            add(
                    Level.WARNING,
                    id,
                    "A run ended in the middle of batch "
                            + pipeline.unfinished().id() + ". Nothing is lost.",
                    "`autoload` finishes it or loads its files again.");
        }
        if (pipeline.openRejects() > 0) {
            add(
                    Level.NOTE,
                    id,
                    Words.count(pipeline.openRejects(), "rejected row") + " to replay.",
                    "`autoload errors " + word
                            + "` says why; correct the replay file or the spec, then `autoload replay`.");
        }
    }

    private void addOf(SourceHistory.Status source) {
        String name = source.spec().name();
        String mend = "Correct the source's spec, and check it with `autoload validate`.";
        source.spec().problem().ifPresent(problem -> add(Level.ERROR, name, problem.message(), mend));
        for (ExtractLog.Event failure : source.log().failures()) {
            add(
                    Level.ERROR,
                    failure.table().isDomainOnly() ? name : failure.table().toString(),
                    failure.message(),
                    "The extract failed " + Times.ago(failure.time(), overview.time())
                            + ". Once that is mended, run `autoload extract " + Words.shellWord(name) + "`.");
        }
    }

    private static String remedy(PipelineStatus pipeline, String word) {
        if (pipeline.error() != null && pipeline.error().code() == ErrorCode.SPEC_INVALID) {
            return "Correct the spec, check it with `autoload validate`, and run `autoload`.";
        }
        if (pipeline.error() != null && pipeline.error().code() == ErrorCode.SPEC_NO_LONGER_FITS) {
            return "Its files wait until then. `autoload rebuild " + word
                    + " --dry-run` shows what a rebuild would do.";
        }
        return pipeline.recorded().state() == Pipeline.State.HALTED
                ? "Later files wait. Mend the cause and run `autoload pipeline start %s`, or give the file up with `autoload pipeline skip %s`."
                        .formatted(word, word)
                : "Its files wait. Once that is mended, `autoload` tries again.";
    }

    private void addUnresolved() {
        List<PendingFile> files = overview.unresolved();
        for (PendingFile file : files.subList(0, Math.min(files.size(), MOST_FILES_NAMED))) {
            add(
                    Level.ERROR,
                    file.shownPath(),
                    file.why(),
                    "Mend the file or its spec and run `autoload retry`, or give it up with `autoload dismiss "
                            + Words.shellWord(file.shownPath()) + "`.");
        }
        if (files.size() > MOST_FILES_NAMED) {
            add(
                    Level.ERROR,
                    "",
                    Words.count(files.size() - MOST_FILES_NAMED, "more unresolved file") + ".",
                    "`autoload status --format json` lists them all.");
        }
    }

    private void addWaiting() {
        Set<PendingFile> held = overview.pipelines().stream()
                .filter(pipeline -> pipeline.state() != PipelineStatus.State.RUNNING && !pipeline.hasOnlyFailedFiles())
                .flatMap(pipeline -> pipeline.waiting().stream())
                .collect(Collectors.toSet());
        List<PendingFile> free =
                overview.waiting().stream().filter(file -> !held.contains(file)).toList();
        free.stream().min(Comparator.comparing(PendingFile::since)).ifPresent(oldest -> {
            String which = Words.count(free.size(), "file") + " waiting; " + (free.size() == 1 ? "it" : "the oldest");
            String since = Times.ago(oldest.since(), overview.time());
            String advice = overview.isLoading() ? "A run is at work now." : "`autoload` loads what is ready.";
            add(
                    Level.NOTE,
                    "",
                    "%s is %s, from %s (%s).".formatted(which, oldest.shownPath(), since, oldest.why()),
                    advice);
        });
    }

    private void add(Level level, String subject, String message, String advice) {
        all.add(new Concern(level, subject, message, advice));
    }
}

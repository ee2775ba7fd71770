package dev.autoload.convert;

import dev.autoload.convert.event.EventTally;
import dev.autoload.convert.reject.FileRejects;
import dev.autoload.convert.task.TaskRunner;
import dev.autoload.format.Layout;
import dev.autoload.format.ReadOptions;
import dev.autoload.format.RecordReader;
import dev.autoload.format.Split;
import dev.autoload.infer.Attributes;
import dev.autoload.infer.ColumnEvidence;
import dev.autoload.infer.FileEvidence;
import dev.autoload.infer.FilePlan;
import dev.autoload.infer.FolderColumn;
import dev.autoload.problem.Notice;
import dev.autoload.problem.Problem;
import dev.autoload.spec.Attribute;
import dev.autoload.spec.FlatColumns;
import dev.autoload.spec.TableSpec;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

final class FileState {
    private enum Basis {
        ALL_ROWS,
        /** The evidence is still from all rows, while the file is read again to learn what the accepted ones show. */
        SIFTING,
        ACCEPTED_ROWS
    }

    final int index;
    final BatchFile file;
    final int orderFile;
    final List<SplitState> splits = new ArrayList<>();

    /** Holds how to detect its layout, for as long as that is still to be done. */
    @Nullable
    ReadOptions toSurvey;

    private final List<FolderColumn> folders;
    private final Instant modified;
    private final FileEvidence.Standing standing;
    private ReadOptions options = ReadOptions.DETECT_ALL;
    private @Nullable Layout layout;
    private long sizeBytes;
    private @Nullable Problem unreadable;
    private ColumnEvidence shown = ColumnEvidence.nothing();
    private boolean whole;
    private Basis basis = Basis.ALL_ROWS;

    FileState(int index, BatchFile file, int orderFile, boolean isNew) throws IOException {
        this.modified = file.lastWritten();
        this.folders = file.folders();
        this.standing = !isNew || file.isCorrection()
                ? FileEvidence.Standing.LOADED_BEFORE
                : file.forced() ? FileEvidence.Standing.FORCED : FileEvidence.Standing.NEW;
        this.index = index;
        this.file = file;
        this.orderFile = orderFile;
    }

    void surveyed(SurveyTask.Survey result) throws IOException {
        options = Objects.requireNonNull(toSurvey);
        toSurvey = null;
        layout = result.layout();
        sizeBytes = result.sizeBytes();
        unreadable = result.failure() == null && layout != null ? file.given().failure() : result.failure();
        shown = result.head();
        cut(unreadable == null ? result.splits() : List.of());
    }

    @Nullable
    Layout layout() {
        return layout;
    }

    long sizeBytes() {
        return sizeBytes;
    }

    boolean isWhole() {
        return whole;
    }

    /** Returns null for a file that is empty or unreadable, and so has no say in the plan. */
    @Nullable
    FileEvidence evidence() {
        if (layout == null || unreadable != null) {
            return null;
        }
        return new FileEvidence(
                index,
                file.input(),
                layout.facts(),
                !layout.columns().isEmpty(),
                file.own() == null ? List.of() : file.own().key(),
                file.own() != null,
                folders,
                standing,
                file.retryName(),
                file.lineageName(),
                modified,
                shown,
                file.given().byColumn());
    }

    /** Proves the start of each split that was read, and takes what the proved splits found. */
    void review() throws IOException {
        whole = false;
        ColumnEvidence merged = ColumnEvidence.nothing();
        long lines = 0;
        for (int i = 0; i < splits.size(); i++) {
            SplitOutcome outcome = splits.get(i).outcome;
            if (outcome == null) {
                correctLaterStarts(i);
                return;
            }
            RecordReader.Ending ending = outcome.ending();
            if (ending == null) {
                fail(outcome.failure(), i);
                return;
            }
            if (ending.doubtsLayout() && options.detection() == ReadOptions.Detection.HEAD) {
                toSurvey = options.with(ReadOptions.Detection.WHOLE_FILE);
                return;
            }
            if (ending.doubtsLayout() && splits.size() > 1) {
                // With detection off the layout stands, and the split needed to know the rows before it.
                cut(List.of(Split.WHOLE_FILE));
                return;
            }
            // A batch may have thousands of files, so the evidence of a file's only split is not kept twice.
            if (splits.size() == 1) {
                merged = outcome.shown();
            } else {
                merged.add(outcome.shown(), lines);
            }
            lines += ending.lineCount();
            correctStart(i + 1, ending);
            if (file.given().idSeed() != null && i + 1 < splits.size()) {
                if (outcome.recordsOnLastLine() > 0) {
                    cut(List.of(Split.WHOLE_FILE));
                    return;
                }
                correctLines(i + 1, lines);
            }
        }
        shown = switch (basis) {
            case ALL_ROWS -> merged;
            case SIFTING -> shown.narrowedTo(merged);
            case ACCEPTED_ROWS -> shown;
        };
        basis = basis == Basis.SIFTING ? Basis.ACCEPTED_ROWS : basis;
        whole = true;
    }

    /** Has the file read again if rejected rows had a say in its evidence. Returns whether they had. */
    boolean startSifting() throws IOException {
        if (basis != Basis.ALL_ROWS
                || splits.stream().noneMatch(split -> split.outcome != null && split.outcome.refusedValues())) {
            return false;
        }
        for (SplitState split : splits) {
            split.forget();
        }
        basis = Basis.SIFTING;
        return true;
    }

    boolean isSifting() {
        return basis == Basis.SIFTING;
    }

    // A split that began wrongly mostly ends rightly, so trusting it for now saves a round for each later one.
    private void correctLaterStarts(int unproved) throws IOException {
        for (int i = unproved; i < splits.size(); i++) {
            SplitOutcome outcome = splits.get(i).outcome;
            if (outcome != null && outcome.ending() != null && !outcome.ending().doubtsLayout()) {
                correctStart(i + 1, outcome.ending());
            }
        }
    }

    /** Moves the later splits by as much as the next one was off, and has them read again. */
    private void correctLines(int next, long linesBefore) throws IOException {
        long error = linesBefore - splits.get(next).linesBefore;
        for (SplitState later : error == 0 ? List.<SplitState>of() : splits.subList(next, splits.size())) {
            later.forget();
            later.linesBefore += error;
        }
    }

    /** Guesses where the splits start among the file's lines, if its rows get ids. */
    void countLines(TaskRunner runner) throws IOException {
        if (file.given().idSeed() == null || splits.size() < 2) {
            return;
        }
        List<Long> counts = runner.run(splits.subList(0, splits.size() - 1).stream()
                .map(state -> new LineCountTask(file.input(), state.split))
                .toList());
        for (int i = 0; i < counts.size(); i++) {
            splits.get(i + 1).linesBefore = splits.get(i).linesBefore + counts.get(i);
        }
    }

    private void correctStart(int next, RecordReader.Ending before) throws IOException {
        if (next < splits.size() && splits.get(next).split.start() != before.nextOffset()) {
            SplitState state = splits.get(next);
            state.forget();
            state.split = new Split(before.nextOffset(), state.split.end());
        }
    }

    // Only a reading from the start of the file can name the right line.
    private void fail(@Nullable Problem failure, int split) throws IOException {
        unreadable = split == 0 ? failure : null;
        cut(split == 0 ? List.of() : List.of(Split.WHOLE_FILE));
    }

    private void cut(List<Split> cuts) throws IOException {
        for (SplitState split : splits) {
            split.forget();
        }
        splits.clear();
        cuts.forEach(split -> splits.add(new SplitState(this, split)));
        whole = false;
    }

    boolean hasRejects() {
        return splits.stream()
                .anyMatch(split ->
                        split.outcome != null && split.outcome.rejects().count() > 0);
    }

    boolean wasJudgedBy(FilePlan plan) {
        return whole && splits.stream().allMatch(split -> plan.equals(split.plan));
    }

    /** Returns the columns of the spec, as the whole batch leaves it, that get nothing from this file. */
    List<String> absentColumns(FilePlan plan, TableSpec spec) {
        FileEvidence evidence = evidence();
        if (evidence == null || file.own() != null) {
            return List.of();
        }
        Set<String> present = evidence.presentColumns(plan);
        List<Attribute> absent = Attributes.inSource(spec.attributes()).stream()
                .filter(attribute -> attribute.defaultValue() == null && !present.contains(attribute.finalName()))
                .toList();
        return FlatColumns.of(absent, spec.nested()).stream()
                .filter(column -> !column.ignore())
                .map(Attribute::finalName)
                .toList();
    }

    /** Returns the result of a file that was not read, or whose rows were not checked. */
    FileResult resultWithoutRows(@Nullable Problem refusal) {
        Problem failure = unreadable != null ? unreadable : refusal;
        return result(failure, failure == null, List.of(), List.of(), List.of());
    }

    /** Returns the result of a file that {@link #wasJudgedBy} its plan. */
    FileResult result(@Nullable Problem failure, List<Notice> aboutColumns, List<String> absentColumns) {
        List<SplitOutcome> outcomes = splits.stream()
                .map(split -> Objects.requireNonNull(split.outcome))
                .toList();
        return result(failure, false, outcomes, aboutColumns, absentColumns);
    }

    private FileResult result(
            @Nullable Problem failure,
            boolean noBytes,
            List<SplitOutcome> outcomes,
            List<Notice> aboutColumns,
            List<String> absentColumns) {
        Map<String, RecordReader.Remark> remarks = new LinkedHashMap<>();
        List<FileRejects.Stretch> stretches = new ArrayList<>();
        long lines = 0;
        int recordsOnLine = 0;
        for (SplitOutcome outcome : outcomes) {
            RecordReader.Ending ending = Objects.requireNonNull(outcome.ending());
            for (RecordReader.Remark remark : ending.remarks()) {
                remarks.merge(remark.kind(), remark.after(lines), RecordReader.Remark::and);
            }
            stretches.add(new FileRejects.Stretch(outcome.rejects(), lines, recordsOnLine));
            recordsOnLine = outcome.recordsOnLastLine() + (ending.lineCount() == 0 ? recordsOnLine : 0);
            lines += ending.lineCount();
        }
        Set<Notice> notices = new LinkedHashSet<>(layout == null ? List.of() : layout.notices());
        remarks.values().forEach(remark -> notices.add(remark.withLine()));
        notices.addAll(aboutColumns);
        return new FileResult(
                failure,
                noBytes,
                outcomes.stream().mapToLong(outcome -> outcome.figures().rows()).sum(),
                outcomes.stream().mapToLong(SplitOutcome::accepted).sum(),
                outcomes.stream()
                        .mapToLong(outcome -> outcome.rejects().count())
                        .sum(),
                outcomes.stream().mapToLong(SplitOutcome::filtered).sum(),
                outcomes.stream()
                        .map(SplitOutcome::events)
                        .reduce(EventTally::plus)
                        .orElse(EventTally.NONE),
                layout,
                List.copyOf(notices),
                outcomes.stream().map(SplitOutcome::figures).toList(),
                new FileRejects(stretches),
                absentColumns);
    }
}

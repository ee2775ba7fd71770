package dev.autoload.convert;

import dev.autoload.convert.reject.RecordSelection;
import dev.autoload.convert.task.HeapGuard;
import dev.autoload.convert.task.TaskRunner;
import dev.autoload.convert.task.ThreadRunner;
import dev.autoload.format.Layout;
import dev.autoload.format.ReadOptions;
import dev.autoload.format.document.RecordChoice;
import dev.autoload.infer.FileEvidence;
import dev.autoload.infer.FilePlan;
import dev.autoload.infer.SchemaPlan;
import dev.autoload.infer.SchemaPlanner;
import dev.autoload.infer.ValueRules;
import dev.autoload.nested.FamilyWriter;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Problem;
import dev.autoload.spec.ChildTable;
import dev.autoload.spec.LayoutFacts;
import dev.autoload.spec.TableSpec;
import dev.autoload.spec.project.TableDocument;
import dev.autoload.spec.write.DraftAttribute;
import dev.autoload.spec.write.SpecDraft;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Converts one batch until its plan no longer changes. The plan is guessed from the heads of the files. Converting them
 * gathers all of their evidence, from which the plan is made again, and what the new plan would do differently is done
 * again. In the end every split was converted under the plan that the whole evidence gives.
 */
final class BatchConversion implements SchemaPlanner.Batch {
    private static final int SPARE_ROUNDS = 20;

    private final ConversionRequest request;
    private final TaskRunner runner;
    private final Workload workload;
    private final TableSpec before;
    private final ValueRules rules;
    private final SchemaPlanner planner;
    private final List<FileState> files = new ArrayList<>();

    BatchConversion(ConversionRequest request, TaskRunner runner, Workload workload) throws IOException {
        this.request = request;
        this.runner = runner;
        this.workload = workload;
        this.before = request.document().spec();
        this.rules = ValueRules.of(before);
        this.planner = new SchemaPlanner(request.document(), request.mayEvolve(), request.stored());
        int lastOrdinary = -1;
        for (BatchFile file : request.files()) {
            int index = files.size();
            lastOrdinary = file.isCorrection() ? lastOrdinary : index;
            files.add(new FileState(index, file, lastOrdinary < 0 ? index : lastOrdinary, request.mayEvolve()));
        }
    }

    SchemaPlan settle() throws IOException {
        surveyAll();
        int rounds = SPARE_ROUNDS
                + 5 * files.stream().mapToInt(file -> file.splits.size()).sum();
        for (int round = 0; round < rounds; round++) {
            survey(files);
            List<FileEvidence> shown = files.stream()
                    .map(FileState::evidence)
                    .filter(Objects::nonNull)
                    .toList();
            SchemaPlan plan = planner.plan(shown, this);
            TableSpec spec = plan.document().spec();
            TaskOutput output = TaskOutput.of(spec, request);
            List<SplitState> due = findDue(plan, output);
            if (!due.isEmpty()) {
                convert(due, plan, output.within(request.limits().under(spec)));
            } else if (!siftEvidence(plan)) {
                return plan;
            }
        }
        throw ErrorCode.INTERNAL.exception(
                "The types of " + before.id() + " did not settle. Nothing was loaded; please report this.");
    }

    /** Takes the plan that {@link #settle} returned. */
    ConvertedBatch result(SchemaPlan plan) {
        TableSpec spec = plan.document().spec();
        List<ConvertedBatch.Change> changes = new ArrayList<>();
        List<FileResult> results = new ArrayList<>();
        Set<WrittenParts> allWritten = new LinkedHashSet<>();
        for (FileState file : files) {
            SchemaPlan.Verdict verdict = plan.files().get(file.index);
            if (verdict == null || verdict.plan() == null) {
                results.add(file.resultWithoutRows(verdict == null ? null : verdict.failure()));
                continue;
            }
            results.add(file.result(verdict.failure(), verdict.notices(), file.absentColumns(verdict.plan(), spec)));
            verdict.changes().forEach(change -> changes.add(new ConvertedBatch.Change(file.index, change)));
            file.splits.stream()
                    .map(split -> split.written)
                    .filter(Objects::nonNull)
                    .forEach(allWritten::add);
        }
        TableDocument document = plan.document();
        for (int i = 0; i < results.size() && !document.exists(); i++) {
            // A truncate shows no column, yet needs a table, which remembers it.
            if (results.get(i).failure() == null && results.get(i).events().truncates() > 0) {
                document = document.create(draft(i, List.of()));
            }
        }
        FamilyWriter.Parts parts = FamilyWriter.Parts.together(
                allWritten.stream().map(WrittenParts::parts).toList());
        TaskOutput output = TaskOutput.of(spec, request);
        return new ConvertedBatch(
                document,
                changes,
                ChildTable.without(output.children(), output.schema()),
                parts.parent(),
                request.shape() != PartShape.FAMILY ? null : parts.children(),
                results);
    }

    @Nullable
    Layout layoutOf(int fileIndex) {
        return files.get(fileIndex).layout();
    }

    @Override
    public @Nullable Problem failureUnder(int fileIndex, FilePlan plan) throws IOException {
        FileState state = files.get(fileIndex);
        if (!state.wasJudgedBy(plan) || (!state.hasRejects() && !plan.columns().isEmpty())) {
            return null;
        }
        FileResult result = state.result(null, List.of(), List.of());
        if (plan.columns().isEmpty() && result.accepted() > result.events().truncates()) {
            return FileFailures.NO_COLUMNS;
        }
        BatchFile file = state.file;
        boolean isOfStream =
                file.own() != null && file.own().isPiece() && !plan.columns().isEmpty();
        return file.forced() || file.isCorrection() ? null : FileFailures.ofRejects(result, before, isOfStream);
    }

    @Override
    public SpecDraft draft(int fileIndex, List<DraftAttribute> attributes) {
        LayoutFacts facts = Objects.requireNonNull(layoutOf(fileIndex)).facts();
        BatchFile file = files.get(fileIndex).file;
        SpecDraft.Upstream upstream = file.own() == null ? null : file.own().upstream();
        return new SpecDraft(
                LayoutOptions.stated(facts, file.sheet()), request.newWriteStrategy(), attributes, upstream);
    }

    private void surveyAll() throws IOException {
        Layout leader = null;
        for (FileState file : files) {
            file.toSurvey = leader == null
                    ? LayoutOptions.options(before, file.file)
                    : LayoutOptions.following(leader, before, file.file);
            if (leader == null && !request.document().exists()) {
                survey(List.of(file));
                FileEvidence evidence = file.evidence();
                leader = evidence != null && evidence.root().hasColumns() ? file.layout() : null;
            }
        }
        if (leader != null) {
            agreeOnRecords(leader);
        }
        survey(files);
    }

    /** Chooses the records of a new table from all of its files, since a single document may have few or none. */
    private void agreeOnRecords(Layout leader) throws IOException {
        List<FileState> open = files.stream()
                .filter(state -> state.file.own() == null && state.file.facts() == null)
                .toList();
        List<BatchFile> documents = open.stream().map(state -> state.file).toList();
        // If a document is too much for the heap, it fails when it is read, and the others follow the leader.
        RecordChoice choice = HeapGuard.shared(() -> LayoutOptions.recordsAmong(documents, leader, before))
                .flatMap(found -> found)
                .orElse(null);
        for (FileState state : open) {
            Layout surveyed = state.layout();
            if (choice != null && (surveyed == null || !choice.isFollowedBy(surveyed.facts()))) {
                state.toSurvey = choice.appliedTo(LayoutOptions.following(leader, before, state.file));
            }
        }
    }

    // This runs on the process's own threads, since heads are short, and the runner may still be starting.
    private void survey(List<FileState> candidates) throws IOException {
        List<FileState> due =
                candidates.stream().filter(file -> file.toSurvey != null).toList();
        List<SurveyTask> tasks = new ArrayList<>();
        for (FileState file : due) {
            // Selections, and the order of corrections, go by absolute lines, which a split does not know.
            boolean corrected = file.index + 1 < files.size()
                    && files.get(file.index + 1).file.isCorrection();
            boolean mayBeSplit = !corrected && file.file.selection().equals(RecordSelection.ALL);
            ReadOptions options = Objects.requireNonNull(file.toSurvey);
            tasks.add(new SurveyTask(
                    file.file, options, rules, workload, mayBeSplit, workload.headRecordsAmong(files.size())));
        }
        List<SurveyTask.Survey> surveys = new ThreadRunner().run(tasks);
        for (int i = 0; i < due.size(); i++) {
            due.get(i).surveyed(surveys.get(i));
            due.get(i).countLines(runner);
        }
    }

    /** Drops the parts that the plan has no use for, and returns the splits that it still needs read. */
    private List<SplitState> findDue(SchemaPlan plan, TaskOutput output) throws IOException {
        List<SplitState> splits =
                files.stream().flatMap(file -> file.splits.stream()).toList();
        for (SplitState split : splits) {
            split.keepRowsOnlyFor(planToLoad(plan, split.file), output.schema());
        }
        return splits.stream()
                .filter(split -> split.isDueUnder(planToLoad(plan, split.file)))
                .toList();
    }

    /**
     * Has files read again so that their rejected rows have no say in the types, and returns whether there are any.
     * Which rows are rejected shows only under the types that all rows ask for, so a file that has such rows and shapes
     * the spec needs a second reading.
     */
    private boolean siftEvidence(SchemaPlan plan) throws IOException {
        boolean any = false;
        for (FileState file : files) {
            SchemaPlan.Verdict verdict = plan.files().get(file.index);
            if (verdict != null
                    && verdict.failure() == null
                    && (planner.isFirstBatch() || !verdict.changes().isEmpty())) {
                any |= file.startSifting();
            }
        }
        return any;
    }

    private static @Nullable FilePlan planToLoad(SchemaPlan plan, FileState file) {
        SchemaPlan.Verdict verdict = plan.files().get(file.index);
        return verdict == null || verdict.failure() != null ? null : verdict.plan();
    }

    private void convert(List<SplitState> due, SchemaPlan plan, TaskOutput output) throws IOException {
        boolean guessed =
                planner.isFirstBatch() && files.stream().anyMatch(file -> !file.splits.isEmpty() && !file.isWhole());
        List<List<SplitState>> groups = workload.group(due, SplitState::sizeBytes);
        // Equal plans become one object, which a task then carries once.
        Map<FilePlan, FilePlan> shared = new HashMap<>();
        FilePlan last = null;
        List<ConvertTask> tasks = new ArrayList<>();
        for (List<SplitState> group : groups) {
            List<ConvertTask.Piece> pieces = new ArrayList<>();
            for (SplitState split : group) {
                FileState file = split.file;
                FilePlan wanted = planToLoad(plan, file);
                if (wanted != null && !wanted.equals(last)) {
                    last = shared.computeIfAbsent(wanted, same -> same);
                }
                FilePlan once = wanted == null ? null : last;
                Layout layout = Objects.requireNonNull(file.layout());
                boolean sifts = once != null && file.isSifting();
                pieces.add(new ConvertTask.Piece(
                        file.file, file.orderFile, layout, split.split, once, guessed, sifts, split.linesBefore));
            }
            tasks.add(new ConvertTask(pieces, output, rules));
        }
        List<ConvertTask.Result> results = runner.run(tasks);
        for (int task = 0; task < groups.size(); task++) {
            WrittenParts written =
                    new WrittenParts(output.schema(), results.get(task).parts());
            for (int i = 0; i < groups.get(task).size(); i++) {
                FilePlan used = tasks.get(task).pieces().get(i).plan();
                groups.get(task).get(i).record(results.get(task).outcomes().get(i), used, written);
            }
        }
        for (FileState file : due.stream().map(split -> split.file).distinct().toList()) {
            file.review();
        }
    }
}

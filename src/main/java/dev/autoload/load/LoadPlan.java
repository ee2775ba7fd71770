package dev.autoload.load;

import dev.autoload.app.Workspace;
import dev.autoload.archive.ReplayFiles;
import dev.autoload.archive.TableHistory;
import dev.autoload.arrival.Arrival;
import dev.autoload.arrival.MendedParts;
import dev.autoload.arrival.PlannedFile;
import dev.autoload.convert.ConvertedBatch;
import dev.autoload.convert.FileResult;
import dev.autoload.feed.Feed;
import dev.autoload.intake.Hold;
import dev.autoload.intake.Loaded;
import dev.autoload.intake.Rules;
import dev.autoload.landing.Landed;
import dev.autoload.ledger.Batch;
import dev.autoload.ledger.Entry;
import dev.autoload.ledger.Ledger;
import dev.autoload.ledger.LedgerFile;
import dev.autoload.ledger.Outcome;
import dev.autoload.ledger.Pipeline;
import dev.autoload.ledger.RowCounts;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Notice;
import dev.autoload.problem.Problem;
import dev.autoload.progress.RunListener.Step;
import dev.autoload.spec.Application.Area;
import dev.autoload.spec.MetadataKeys;
import dev.autoload.spec.WriteStrategy.Type;
import dev.autoload.spec.project.TableDocument;
import dev.autoload.table.OpenTable;
import dev.autoload.target.Removal;
import dev.autoload.target.TableChange;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Carries one batch of new files from stage into their table. */
final class LoadPlan {
    sealed interface Result {}

    /** The batch is settled: so many files, of which so many loaded. */
    record Done(int count, long loaded, boolean anyFailed) implements Result {}

    /** Nothing was committed, and these files are to be tried in its place. */
    record Again(List<PlannedFile> files) implements Result {}

    private final Workspace workspace;
    private final Ledger ledger;
    private final OpenTable table;
    private final List<LoadItem> items;
    private final List<LoadItem> read;

    /** Settled at the start, since the batch may write the spec that says it. */
    private final boolean stopsOnError;

    private final List<Feed> feeds = new ArrayList<>();
    private final Rules rules;

    private ExpectationVerdict gate = ExpectationVerdict.OPEN;
    private List<ConvertedBatch.Change> changes = List.of();

    LoadPlan(Workspace workspace, OpenTable table, List<PlannedFile> files) {
        this.workspace = workspace;
        this.ledger = workspace.ledger();
        this.table = table;
        this.rules = Rules.of(table.document(), Instant.now());
        this.items = files.stream().map(LoadItem::new).toList();
        this.read = items.stream().filter(item -> item.admission.loads()).toList();
        boolean isStream = files.stream().anyMatch(file -> file.file().described() != null);
        this.stopsOnError = table.spec()
                .metadata()
                .find(MetadataKeys.ON_ERROR)
                .map(MetadataKeys.OnError.STOP::equals)
                .orElse(isStream);
    }

    /** Under {@code onError: STOP} the files after one that fails are left out. */
    Result run() throws IOException {
        try (BatchRunner commit = new BatchRunner(workspace, table, Batch.Kind.LOAD)) {
            claim(commit.batch());
            items.forEach(item -> Optional.ofNullable(item.admission.hold()).ifPresent(hold -> hold(item, hold)));
            TableDocument document = table.document();
            TableChange write = null;
            if (!read.isEmpty()) {
                BatchBuilder.Built built = convert(commit);
                document = built.converted().document();
                for (int i = 0; i < read.size(); i++) {
                    settle(read.get(i), built.result(i), built.counts().get(i), built.definition() != null);
                }
                BatchGuards guards = new BatchGuards(workspace, table);
                Map<LoadItem, Hold> holds = guards.holdsOf(read, document.spec());
                Map<LoadItem, Hold> exposures = guards.exposuresAmong(read, document.spec());
                exposures.keySet().forEach(LoadItem::forgetContent);
                guards.maybePrivateAmong(read).forEach(LoadItem::forgetContent);
                holds.putAll(exposures);
                holds.forEach(this::hold);
                // The parts hold the rows of the held files too.
                if (!holds.isEmpty() && !loaded().isEmpty()) {
                    return new Again(items.stream()
                            .map(item -> holds.containsKey(item)
                                    ? item.admission.held(Objects.requireNonNull(holds.get(item)))
                                    : item.admission)
                            .toList());
                }
                write = loaded().isEmpty() ? null : writeOf(commit, built);
            }
            int firstFailed = items.stream().map(item -> item.outcome).toList().indexOf(Outcome.FAILED);
            if (stopsOnError
                    && firstFailed >= 0
                    && items.get(firstFailed).admission.unit()
                            != items.get(items.size() - 1).admission.unit()) {
                int unit = items.get(firstFailed).admission.unit();
                return new Again(IntStream.range(0, items.size())
                        .filter(i -> i <= firstFailed || items.get(i).admission.unit() == unit)
                        .mapToObj(i -> items.get(i).admission)
                        .toList());
            }
            long rowsBefore = write != null && write.removal().all() ? table.rowCount() : 0;
            BatchRecords records = new BatchRecords(ledger, commit.batch(), table.spec());
            OptionalLong growth = commit.complete(() -> record(records), write, document);
            new LoadReport(workspace, table.id(), items).tell(changes, write, growth, rowsBefore);
            return new Done(items.size(), loaded().size(), firstFailed >= 0);
        }
    }

    private List<LoadItem> loaded() {
        return read.stream().filter(item -> item.outcome == Outcome.LOADED).toList();
    }

    /** Its commands name the file as unresolved will have it, which may be under a number. */
    private void hold(LoadItem item, Hold hold) {
        Arrival arrival = item.admission.file().arrival();
        Landed landed = arrival.landed();
        item.hasAdvice = !hold.ifForced().isEmpty();
        try {
            item.fail(hold.problemOf(landed.domain() + "/"
                    + workspace
                            .areas()
                            .freePath(Area.UNRESOLVED, landed.domain(), landed.path(), Math.max(arrival.id(), 1))));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private void claim(Batch batch) throws IOException {
        if (workspace.isDryRun()) {
            return;
        }
        ledger.transaction(
                () -> items.forEach(item -> item.admission.file().arrival().register(workspace)));
        ledger.transaction(() -> {
            for (LoadItem item : items) {
                long delivery = item.admission.file().arrival().register(workspace);
                item.fileId = ledger.files().add(delivery, batch.id(), table.id(), item.admission.identity());
            }
        });
        workspace.listener().reached(Step.BATCH_OPENED);
        workspace
                .areas()
                .requests()
                .forEach(items, item -> item.admission.file().arrival().claim(workspace));
        workspace.listener().reached(Step.FILES_CLAIMED);
    }

    private BatchBuilder.Built convert(BatchRunner commit) throws IOException {
        for (LoadItem item : read) {
            feeds.add(Feed.of(
                    workspace,
                    item.admission.file(),
                    item.admission.strategy(),
                    Feed.loadTime(commit.batch().started(), feeds.size())));
        }
        return new BatchBuilder(workspace, table, feeds, BatchBuilder.Mode.LOAD)
                .build(commit.batch().id(), commit.folder());
    }

    /** Null when an expectation fails or the archive lacks a file, which fails all of the batch's files. */
    private @Nullable TableChange writeOf(BatchRunner commit, BatchBuilder.Built built) throws IOException {
        List<LoadItem> loaded = loaded();
        LoadItem first = loaded.get(0);
        Removal removal = built.removalWith(removalFor(loaded));
        gate = ExpectationVerdict.check(workspace, table, built, removal, loaded.size() == 1);
        first.notices.addAll(gate.warnings());
        Problem problem = gate.problem();
        if (problem != null) {
            loaded.forEach(item -> item.fail(problem));
            return null;
        }
        TableChange write = commit.write(
                Objects.requireNonNull(built.definition()),
                removal,
                built.parts(),
                built.merge(),
                table.spec().presql());
        if (first.admission.needsRefold(rules) && !workspace.isDryRun()) {
            write = refolded(commit, built.converted().document(), write);
        }
        changes = write == null ? List.of() : built.converted().changes();
        return write;
    }

    /** Where the archive lacks a file, a forced one is written as if it were the last, which is the given write. */
    private @Nullable TableChange refolded(BatchRunner commit, TableDocument document, TableChange asLast)
            throws IOException {
        List<LoadItem> loaded = loaded();
        List<Loaded> added = new ArrayList<>();
        Map<Long, List<Feed>> given = new HashMap<>();
        for (LoadItem item : loaded) {
            Loaded file = new Loaded(
                    Loaded.FIRST_PLANNED + added.size(),
                    item.admission.facts(),
                    item.admission.strategy(),
                    Loaded.State.LIVE);
            added.add(file);
            given.put(file.id(), List.of(feeds.get(read.indexOf(item))));
        }
        List<Loaded> removed = loaded.stream()
                .flatMap(item -> item.admission.replaces().stream())
                .distinct()
                .map(file -> file.as(
                        loaded.get(0).admission.strategy() == Type.OVERWRITE
                                ? Loaded.State.OVERWRITTEN
                                : Loaded.State.REPLACED))
                .toList();
        try {
            return new HistoryRewrite(workspace, table, document, commit)
                    .apply(
                            new HistoryRewrite.Edit(added, removed, given),
                            table.spec().presql())
                    .write();
        } catch (AutoloadException failure) {
            if (failure.code() != ErrorCode.ARCHIVE_INCOMPLETE) {
                throw failure;
            }
            boolean canBeLast = loaded.get(0).admission.strategy().merges();
            if (canBeLast
                    && loaded.stream()
                            .allMatch(item -> item.admission.file().arrival().isForced())) {
                loaded.forEach(item -> item.notices.add(
                        Notice.warning("It is merged as if it were the newest file, as you forced it.")));
                return asLast;
            }
            Hold hold = new Hold(
                    ErrorCode.FILE_NEEDS_ARCHIVE,
                    "To take its place among the table's files, those must be read again. " + failure.getMessage(),
                    canBeLast ? "To merge it as if it were the newest file" : "",
                    "");
            loaded.forEach(item -> hold(item, hold));
            return null;
        }
    }

    private void settle(LoadItem item, FileResult result, RowCounts counts, boolean hasColumns) throws IOException {
        if (!item.admission.file().arrival().isUnchanged()) {
            throw item.admission.file().changed().toException();
        }
        item.result = result;
        item.counts = counts;
        item.notices.addAll(result.notices());
        if (result.failure() != null) {
            item.fail(result.failure());
        } else if (result.noBytes()
                || !hasColumns
                || (result.read() == 0 && item.admission.file().isBlank())) {
            item.outcome = Outcome.NO_DATA;
            item.notices.add(Notice.note("It holds no data: archived, and the table is untouched."));
        } else {
            item.outcome = Outcome.LOADED;
        }
    }

    private Removal removalFor(List<LoadItem> loaded) {
        Type strategy = loaded.get(0).admission.strategy();
        if (strategy == Type.OVERWRITE && !loaded.get(0).admission.isLate()) {
            return Removal.ALL;
        }
        // Taking a version out of an SCD2 table would leave the one before it closed.
        return strategy == Type.SCD2 || table.stored() == null || !rules.hasLineage()
                ? Removal.NONE
                : Removal.ofFiles(loaded.stream()
                        .flatMap(item -> item.admission.replaces().stream())
                        .map(file -> file.file().name())
                        .distinct()
                        .toList());
    }

    private void record(BatchRecords records) throws IOException {
        long batchId = records.batch().id();
        long firstLoaded =
                loaded().stream().mapToLong(item -> item.fileId).findFirst().orElse(0);
        for (LoadItem item : items) {
            boolean isLoaded = item.outcome == Outcome.LOADED;
            Problem problem = item.problem;
            FileResult result = item.result;
            ledger.files()
                    .setOutcome(
                            item.fileId,
                            item.outcome,
                            isLoaded ? item.admission.strategy().name() : null);
            ledger.entries()
                    .add(new Entry(
                            batchId,
                            item.fileId,
                            records.batch().started(),
                            item.outcome,
                            isLoaded ? item.counts : new RowCounts(item.counts.read(), 0, item.counts.rejected(), 0),
                            problem == null ? null : problem.code(),
                            problem == null ? "success" : problem.message(),
                            ReplayFiles.formOf(result),
                            null));
            if (result != null) {
                records.addRejectsAndSplits(item.fileId, result);
            }
            records.addWarnings(item.name(), item.notices);
            if (problem != null) {
                records.addError(item.name(), problem);
                if (stopsOnError) {
                    ledger.pipelines().setState(table.id(), Pipeline.State.HALTED, problem);
                }
            }
            if (isLoaded) {
                new TableHistory(workspace, rules)
                        .recordPlace(item.fileId, item.admission.facts(), item.admission.strategy());
                supersede(item, firstLoaded, batchId);
            }
            new MendedParts(ledger, table.id()).record(item, batchId);
        }
        records.addExpectations(gate);
        changes.forEach(change -> records.addSchemaChange(
                read.get(change.fileIndex()).name(), change.change().describe()));
    }

    private void supersede(LoadItem item, long firstLoaded, long batchId) {
        boolean overwrites = item.admission.strategy() == Type.OVERWRITE;
        if ((overwrites && !item.admission.isLate()) || (table.startsOver() && item.admission.isLogSnapshot())) {
            ledger.files().endBefore(table.id(), firstLoaded, LedgerFile.Ending.OVERWRITTEN, batchId);
        }
        item.admission
                .replaces()
                .forEach(old -> ledger.files()
                        .end(
                                old.id(),
                                overwrites ? LedgerFile.Ending.OVERWRITTEN : LedgerFile.Ending.REPLACED,
                                batchId));
    }
}

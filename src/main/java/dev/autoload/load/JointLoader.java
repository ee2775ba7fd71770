package dev.autoload.load;

import dev.autoload.arrival.Arrival;
import dev.autoload.arrival.PlannedFile;
import dev.autoload.convert.FileResult;
import dev.autoload.ledger.Entry;
import dev.autoload.ledger.Ledger;
import dev.autoload.ledger.LedgerFile;
import dev.autoload.ledger.Outcome;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Problem;
import dev.autoload.progress.Failures;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** Loads a batch of each of several tables in one commit. If a member of an archive fails, so do the others. */
public record JointLoader(BatchLoader batches, SpecInference inference) {
    /** A member of these kinds, such as a PDF, was never meant for a table. */
    private static final Set<ErrorCode> NO_DATA = Set.of(ErrorCode.FILE_UNSUPPORTED, ErrorCode.FILE_NO_TABLE);

    /**
     * Settles the batches and takes them off their queues. Returns false, with nothing settled, if a script or the target refused
     * the rows while there were loose files among them.
     *
     * @param members those of one archive
     */
    boolean load(Map<TableQueue, List<PlannedFile>> members, Map<TableQueue, List<PlannedFile>> loose)
            throws IOException {
        Map<TableQueue, List<PlannedFile>> all = new LinkedHashMap<>(members);
        all.putAll(loose);
        Optional<String> failed = members.isEmpty() ? Optional.empty() : failureOutside(members);
        failed.ifPresent(name -> members.forEach((queue, files) -> all.put(queue, refused(files, besideFailed(name)))));
        for (Map.Entry<TableQueue, List<PlannedFile>> batch : all.entrySet()) {
            batch.setValue(batches.withoutGaps(batch.getKey().table, batch.getValue()));
        }
        try {
            settle(all, members.keySet());
        } catch (AutoloadException failure) {
            if (failure.code().owner() != ErrorCode.Owner.DATA) {
                throw failure;
            }
            if (!loose.isEmpty()) {
                return false;
            }
            Problem problem =
                    Failures.explain(failure, batches.application()).followedBy(" No member of its archive is loaded.");
            all.replaceAll((queue, files) -> refused(files, problem));
            settle(all, members.keySet());
        }
        return true;
    }

    private void settle(Map<TableQueue, List<PlannedFile>> files, Set<TableQueue> ofArchive) throws IOException {
        Map<TableQueue, LoadBatch> loads = new LinkedHashMap<>();
        files.forEach((queue, planned) -> loads.put(queue, new LoadBatch(queue.table, planned)));
        List<LoadItem> members = ofArchive.stream()
                .flatMap(queue -> Objects.requireNonNull(loads.get(queue)).items.stream())
                .toList();
        Supplier<Optional<LoadItem>> spoiler =
                () -> members.stream().anyMatch(item -> item.planned.loads() && item.outcome != Outcome.FAILED)
                        ? members.stream().filter(item -> item.problem != null).findFirst()
                        : Optional.empty();
        if (batches.executor()
                .executeTogether(
                        loads.values().stream().map(batches.planner()::plan).toList(),
                        () -> spoiler.get().isEmpty())) {
            loads.forEach(TableQueue::take);
            return;
        }
        Optional<Problem> beside = spoiler.get().map(item -> besideFailed(item.name()));
        Map<TableQueue, List<PlannedFile>> again = new LinkedHashMap<>();
        loads.forEach((queue, load) -> again.put(
                queue,
                beside.isPresent() && ofArchive.contains(queue)
                        ? refused(
                                load.items.stream()
                                        .map(item -> item.asFailed().orElse(item.planned))
                                        .toList(),
                                beside.get())
                        : Objects.requireNonNullElse(load.replacement, files.get(queue))));
        settle(again, ofArchive);
    }

    /** Returns the name of a member that is in none of the batches and fails: one that could not be routed, or that needs a later commit. */
    private Optional<String> failureOutside(Map<TableQueue, List<PlannedFile>> members) throws IOException {
        Ledger ledger = batches.ledger();
        Arrival archive = members.values().iterator().next().get(0).file().arrival();
        for (LedgerFile file :
                archive.id() < 0 ? List.<LedgerFile>of() : ledger.files().settledOf(archive.id())) {
            if (file.outcome() == Outcome.FAILED
                    && ledger.entries()
                            .lastOf(file.id())
                            .map(Entry::errorCode)
                            .filter(NO_DATA::contains)
                            .isEmpty()) {
                return Optional.of(file.name());
            }
        }
        for (Map.Entry<TableQueue, List<PlannedFile>> batch : members.entrySet()) {
            List<PlannedFile> all =
                    batch.getKey().startOfPlan(file -> file.arrival().equals(archive));
            List<PlannedFile> later = all.subList(batch.getValue().size(), all.size());
            List<FileResult> results = later.isEmpty()
                    ? List.of()
                    : inference
                            .of(
                                    batch.getKey().table.document(),
                                    later.stream().map(PlannedFile::file).toList())
                            .files();
            for (int i = 0; i < later.size(); i++) {
                PlannedFile file = later.get(i);
                if (file.hold() != null || (file.loads() && results.get(i).failure() != null)) {
                    return Optional.of(file.identity().name());
                }
            }
        }
        return Optional.empty();
    }

    private static Problem besideFailed(String name) {
        return ErrorCode.FILE_OF_FAILED_ARCHIVE.problem(
                "It is not loaded, since the members of its archive load all together, and " + name + " failed.");
    }

    private static List<PlannedFile> refused(List<PlannedFile> files, Problem problem) {
        return files.stream()
                .map(file -> file.loads() ? file.refused(problem) : file)
                .toList();
    }
}

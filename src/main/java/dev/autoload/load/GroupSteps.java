package dev.autoload.load;

import dev.autoload.arrival.Arrival;
import dev.autoload.arrival.PlannedFile;
import dev.autoload.arrival.RoundLimits;
import dev.autoload.arrival.WaitingFile;
import dev.autoload.progress.PipelineLog;
import dev.autoload.progress.RunListener;
import dev.autoload.spec.TableId;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Takes the queues of related tables through their batches in step. A step has the members of one archive, and the next loose
 * files of the tables that this archive does not feed.
 *
 * @param queues those of the group's tables that are open, parents first
 */
record GroupSteps(
        TableGroup group,
        List<TableQueue> queues,
        JointLoader joint,
        RoundLimits limits,
        PipelineLog log,
        RunListener listener) {
    void run() throws IOException {
        do {
            listener.checkNotStopped();
        } while (step());
    }

    private boolean isLoose(WaitingFile file) {
        return !group.archives().contains(file.arrival());
    }

    /** Returns false when no file can be loaded. */
    private boolean step() throws IOException {
        List<TableQueue> going = new ArrayList<>();
        for (TableQueue queue : queues) {
            if (queue.mayGoOn(limits, log) && !queue.plan().isEmpty()) {
                going.add(queue);
            }
        }
        Arrival archive = nextArchive(going).orElse(null);
        Predicate<WaitingFile> isMember = file -> file.arrival().equals(archive);
        Map<TableQueue, List<PlannedFile>> members = new LinkedHashMap<>();
        Map<TableQueue, List<PlannedFile>> loose = new LinkedHashMap<>();
        going.removeIf(queue -> queue.files.isEmpty());
        for (TableQueue queue : going) {
            if (isMember.test(queue.files.get(0))) {
                members.put(queue, queue.nextAsOne(isMember));
            }
        }
        List<TableQueue> withLoose =
                going.stream().filter(queue -> isLoose(queue.files.get(0))).toList();
        if (withLoose.isEmpty() && members.isEmpty()) {
            return false;
        }
        if (members.isEmpty() && withLoose.size() == 1) {
            withLoose.get(0).loadNext(joint.batches(), this::isLoose);
            return true;
        }
        for (TableQueue queue : withLoose) {
            loose.put(queue, queue.next(this::isLoose));
        }
        if (!joint.load(members, loose)) {
            // The rows of one of the files were refused, and only loading them apart tells whose.
            withLoose.get(0).loadNext(joint.batches(), this::isLoose);
        }
        return true;
    }

    /** Returns an archive whose members come first in every table that it feeds. It waits while one of those cannot be loaded. */
    private Optional<Arrival> nextArchive(List<TableQueue> going) throws IOException {
        Set<TableId> open = going.stream().map(queue -> queue.table.id()).collect(Collectors.toSet());
        List<Arrival> possible = going.stream()
                .map(queue -> queue.files.get(0).arrival())
                .filter(group.archives()::contains)
                .distinct()
                .filter(archive -> group.queues().entrySet().stream()
                        .allMatch(queue -> open.contains(queue.getKey()) || countOf(archive, queue.getValue()) == 0))
                .toList();
        for (Arrival archive : possible) {
            if (going.stream()
                    .allMatch(queue -> countOf(archive, queue.files.subList(0, countOf(archive, queue.files)))
                            == countOf(archive, queue.files))) {
                return Optional.of(archive);
            }
        }
        if (possible.isEmpty() || going.stream().anyMatch(queue -> isLoose(queue.files.get(0)))) {
            return Optional.empty();
        }
        // The members of several archives take turns by their dates, so some of them will load as late files.
        Arrival first = possible.get(0);
        for (TableQueue queue : going) {
            if (countOf(first, queue.files) > 0) {
                queue.planOnly(file -> file.arrival().equals(first));
            }
        }
        return Optional.of(first);
    }

    private static int countOf(Arrival archive, List<WaitingFile> files) {
        return (int)
                files.stream().filter(file -> file.arrival().equals(archive)).count();
    }
}

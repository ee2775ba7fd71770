package dev.autoload.arrival;

import dev.autoload.convert.task.Task;
import dev.autoload.convert.task.ThreadRunner;
import dev.autoload.ledger.FileIdentity;
import dev.autoload.problem.AutoloadException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** Finds the identities of a table's waiting files. Each file is hashed once, and several at a time. */
final class FileIdentities {
    private static final int CORES = Runtime.getRuntime().availableProcessors();
    private static final int MOST_FILES_AHEAD = 1_000;
    /**
     * Limits the look-ahead beyond one file for each core, so that a commit does not wait long for files that it may
     * not take.
     */
    private static final long MOST_BYTES_AHEAD = 256L << 20;

    private final Map<WaitingFile, FileIdentity> known = new ConcurrentHashMap<>();

    /**
     * Returns the first file's identity. Hashes the files after it too, in parallel, since they are usually asked for
     * next.
     */
    FileIdentity ofFirst(List<WaitingFile> files) throws IOException {
        WaitingFile file = files.get(0);
        if (!known.containsKey(file) && files.size() > 1) {
            identifyAhead(files);
        }
        FileIdentity identity = known.get(file);
        if (identity == null) {
            identity = file.identify();
            known.put(file, identity);
        }
        return identity;
    }

    private void identifyAhead(List<WaitingFile> files) throws IOException {
        List<WaitingFile> due = new ArrayList<>();
        long bytes = 0;
        for (WaitingFile file : files.subList(0, Math.min(files.size(), MOST_FILES_AHEAD))) {
            bytes += file.arrival().landed().info().sizeBytes();
            if (due.size() >= CORES && bytes > MOST_BYTES_AHEAD) {
                break;
            }
            due.add(file);
        }
        AtomicInteger next = new AtomicInteger();
        Task<Boolean> worker = unused -> {
            for (int at = next.getAndIncrement(); at < due.size(); at = next.getAndIncrement()) {
                if (!tryToIdentify(due.get(at))) {
                    return false;
                }
            }
            return true;
        };
        new ThreadRunner().run(Collections.nCopies(Math.min(CORES, due.size()), worker));
    }

    private boolean tryToIdentify(WaitingFile file) {
        try {
            if (!known.containsKey(file)) {
                known.put(file, file.identify());
            }
            return true;
        } catch (IOException | AutoloadException thrownAgainInItsTurn) {
            return false;
        }
    }
}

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
    /** Limits the look-ahead beyond one file a core, so that a commit waits little for files it may not take. */
    private static final long MOST_BYTES_AHEAD = 256L << 20;

    private final Map<WaitingFile, FileIdentity> known = new ConcurrentHashMap<>();

    /** Returns the first file's identity. Hashes the next files too, in parallel, since they usually follow. */
    FileIdentity ofFirst(List<WaitingFile> files) throws IOException {
        if (!known.containsKey(files.get(0)) && files.size() > 1) {
            identifyAhead(files);
        }
        return of(files.get(0));
    }

    private FileIdentity of(WaitingFile file) throws IOException {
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
            bytes += file.landed().info().sizeBytes();
            if (due.size() >= CORES && bytes > MOST_BYTES_AHEAD) {
                break;
            }
            due.add(file);
        }
        AtomicInteger next = new AtomicInteger();
        Task<Boolean> worker = unused -> {
            try {
                for (int at = next.getAndIncrement(); at < due.size(); at = next.getAndIncrement()) {
                    of(due.get(at));
                }
                return true;
            } catch (IOException | AutoloadException thrownAgainInItsTurn) {
                return false;
            }
        };
        new ThreadRunner().run(Collections.nCopies(Math.min(CORES, due.size()), worker));
    }
}

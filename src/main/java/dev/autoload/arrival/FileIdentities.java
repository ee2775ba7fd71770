package dev.autoload.arrival;

import dev.autoload.convert.task.Task;
import dev.autoload.convert.task.ThreadRunner;
import dev.autoload.io.BackgroundHash;
import dev.autoload.ledger.FileIdentity;
import dev.autoload.problem.AutoloadException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongPredicate;

/** Finds the identities of a table's waiting files. Each file is hashed once, and several at a time. */
final class FileIdentities implements AutoCloseable {
    /** Stands for a hash that is still being computed. No real hash equals it. */
    static final String PENDING_HASH = "pending";

    /** A smaller file is hashed in about the time that it takes to start a thread and ask the ledger. */
    private static final long LEAST_BYTES_TO_HASH_IN_BACKGROUND = 4 << 20;

    private static final int CORES = Runtime.getRuntime().availableProcessors();
    private static final int MOST_FILES_AHEAD = 1_000;
    /** Limits the look-ahead beyond one file a core, so that a commit waits little for files it may not take. */
    private static final long MOST_BYTES_AHEAD = 256L << 20;

    private final Map<WaitingFile, FileIdentity> known = new ConcurrentHashMap<>();
    private final List<BackgroundHash> started = new ArrayList<>();

    /**
     * Returns the identity of a file that waits alone for its table. A plan only asks which files have equal hashes,
     * and those have equal sizes. So a file of a size that the table has never seen is planned under {@link
     * #PENDING_HASH}, and hashed while it is converted.
     */
    FileIdentity ofOnly(WaitingFile file, LongPredicate isKnownSize) throws IOException {
        Arrival arrival = file.arrival();
        long size = file.landed().info().sizeBytes();
        // A file that is open can be read on after it has moved only on a local disk.
        if (size < LEAST_BYTES_TO_HASH_IN_BACKGROUND
                || file.member() != null
                || file.isGap()
                || arrival.earlier() != null
                || arrival.isHashed()
                || file.content().localPath().isEmpty()
                || isKnownSize.test(size)) {
            return of(file);
        }
        started.add(arrival.hashInBackground());
        return file.identity(PENDING_HASH, size);
    }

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

    /** Waits for the threads that are still hashing. */
    @Override
    public void close() {
        started.forEach(BackgroundHash::close);
    }
}

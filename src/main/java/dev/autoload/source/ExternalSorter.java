package dev.autoload.source;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Sorts byte strings in bounded memory, through files. Threads may share it. */
public final class ExternalSorter {
    private static final long BUDGET_BYTES = 16L << 20;
    private static final int OVERHEAD_BYTES = 32;
    private static final int MOST_RUNS = 128;

    private final Path scratch;
    private final long budgetBytes;
    private final List<byte[]> held = new ArrayList<>();
    private final List<Path> runs = new ArrayList<>();
    private long heldBytes;

    public ExternalSorter(Path scratch) {
        this(scratch, BUDGET_BYTES);
    }

    ExternalSorter(Path scratch, long budgetBytes) {
        this.scratch = scratch;
        this.budgetBytes = budgetBytes;
    }

    public synchronized void add(byte[] record) throws IOException {
        held.add(record);
        heldBytes += record.length + OVERHEAD_BYTES;
        if (heldBytes >= budgetBytes) {
            spill();
        }
        if (runs.size() >= MOST_RUNS) {
            Path merged = newRun();
            finish(merged);
            runs.add(merged);
        }
    }

    public synchronized boolean isEmpty() {
        return held.isEmpty() && runs.isEmpty();
    }

    /** Writes a {@link RecordFile} of all that was added, and starts anew. */
    public synchronized void finish(Path file) throws IOException {
        if (runs.isEmpty()) {
            writeHeld(file);
            return;
        }
        spill();
        RecordFile.write(file, RecordFile.merged(runs));
        for (Path run : runs) {
            Files.delete(run);
        }
        runs.clear();
    }

    private void spill() throws IOException {
        Path run = newRun();
        writeHeld(run);
        runs.add(run);
    }

    private Path newRun() throws IOException {
        return Files.createTempFile(scratch, "sorted", "");
    }

    private void writeHeld(Path file) throws IOException {
        held.sort(Arrays::compareUnsigned);
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file))) {
            for (byte[] record : held) {
                RecordFile.write(out, record);
            }
        }
        held.clear();
        heldBytes = 0;
    }
}

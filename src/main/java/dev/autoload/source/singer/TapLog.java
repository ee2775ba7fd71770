package dev.autoload.source.singer;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** Keeps what a tap wrote to standard error in its last extract, up to a limit. Threads may share it. */
final class TapLog implements Closeable {
    private static final long MOST_CHARS = 10 << 20;

    private final Writer file;
    private long charsLeft = MOST_CHARS;

    private TapLog(Writer file) {
        this.file = file;
    }

    static TapLog none() {
        return new TapLog(Writer.nullWriter());
    }

    static TapLog in(Path folder) throws IOException {
        Path file = folder.resolve("stderr.log");
        Files.deleteIfExists(file);
        return new TapLog(
                new OutputStreamWriter(Files.newOutputStream(Tap.createForOwner(file)), StandardCharsets.UTF_8));
    }

    synchronized void add(String line) {
        try {
            if (charsLeft > 0) {
                charsLeft -= line.length() + 1;
                file.append(line)
                        .append(charsLeft > 0 ? "\n" : "\n(The rest is not kept.)\n")
                        .flush();
            }
        } catch (IOException fullOrClosed) {
            // The tap must be drained all the same, and its last lines are in memory.
            charsLeft = 0;
        }
    }

    @Override
    public synchronized void close() throws IOException {
        file.close();
    }
}

package dev.autoload.source.singer;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** Drains a tap's standard error, which would block it once the pipe is full, and keeps the end. */
final class StderrTail {
    private static final int MOST_LINES = 20;
    private static final int MOST_READ_BYTES = 64 << 10;
    private static final int MOST_SHOWN_CHARS = 500;
    private static final Pattern COLOUR = Pattern.compile("\\e\\[[0-9;]*m");

    private final Deque<String> last = new ArrayDeque<>();

    /** Returns at the end of the stream. */
    void drain(InputStream errors, Consumer<String> onLine) {
        try (errors) {
            ByteLineReader lines = new ByteLineReader(errors, MOST_READ_BYTES);
            boolean isRest = false;
            while (lines.next()) {
                if (!isRest) {
                    String line = new String(lines.bytes(), 0, lines.length(), StandardCharsets.UTF_8);
                    keep(line);
                    onLine.accept(line);
                }
                isRest = lines.isTooLong();
            }
        } catch (IOException closed) {
            // The tap was ended.
        }
    }

    private synchronized void keep(String line) {
        if (last.size() == MOST_LINES) {
            last.removeFirst();
        }
        last.addLast(line);
    }

    synchronized List<String> last(UnaryOperator<String> mask) {
        // Masked before it is cut, or half a secret would show.
        return last.stream()
                .map(line -> clean(line, mask))
                .map(line -> line.length() > MOST_SHOWN_CHARS ? line.substring(0, MOST_SHOWN_CHARS) + "..." : line)
                .toList();
    }

    static String clean(String line, UnaryOperator<String> mask) {
        return mask.apply(COLOUR.matcher(line).replaceAll(""))
                .replaceAll("\\p{Cc}", " ")
                .stripTrailing();
    }
}

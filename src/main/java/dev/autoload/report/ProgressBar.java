package dev.autoload.report;

import dev.autoload.spec.TableId;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;

/** Draws one line on a terminal's standard error for the tables that are being read. A short load never shows it. */
public final class ProgressBar {
    private static final long FIRST_SHOWN_NANOS = Duration.ofMillis(700).toNanos();
    private static final long REDRAW_NANOS = Duration.ofMillis(100).toNanos();
    private static final int BAR_CELLS = 24;
    private static final String CLEAR_LINE = "\r\033[K";

    private record Reading(long startNanos, long doneBytes, long totalBytes) {}

    private final Console console;
    private final Map<TableId, Reading> readings = new LinkedHashMap<>();
    private long drawnNanos = System.nanoTime();
    private boolean isShown;

    public ProgressBar(Console console) {
        this.console = console;
    }

    public synchronized void update(TableId table, long doneBytes, long totalBytes) {
        if (console.errScreen() == Console.Screen.NONE || console.quiet() || totalBytes == 0) {
            return;
        }
        long now = System.nanoTime();
        Reading earlier = readings.get(table);
        readings.put(table, new Reading(earlier == null ? now : earlier.startNanos(), doneBytes, totalBytes));
        Map.Entry<TableId, Reading> oldest = readings.entrySet().iterator().next();
        long elapsed = now - oldest.getValue().startNanos();
        if (elapsed >= FIRST_SHOWN_NANOS && now - drawnNanos >= REDRAW_NANOS) {
            String name = oldest.getKey() + (readings.size() > 1 ? " (+" + (readings.size() - 1) + ")" : "");
            String line = line(
                    name, oldest.getValue().doneBytes(), oldest.getValue().totalBytes(), Duration.ofNanos(elapsed));
            draw(Text.shorten(Text.safe(line), Math.max(console.columns() - 1, 2)));
            drawnNanos = now;
            isShown = true;
        }
    }

    public synchronized void end(TableId table) {
        readings.remove(table);
        if (isShown) {
            draw("");
            isShown = false;
        }
    }

    static String line(String name, long doneBytes, long totalBytes, Duration elapsed) {
        // A late value that changes a column's type has the files read again.
        long pass = Math.max(0, doneBytes - 1) / totalBytes;
        long done = doneBytes - pass * totalBytes;
        int filled = (int) (BAR_CELLS * done / totalBytes);
        long millisLeft = (long) ((double) elapsed.toMillis() * (totalBytes - done) / Math.max(1, doneBytes));
        return name + "  " + "█".repeat(filled) + "░".repeat(BAR_CELLS - filled) + "  " + Text.bytes(done) + " of "
                + Text.bytes(totalBytes) + ", " + Text.duration(Duration.ofMillis(millisLeft)) + " left"
                + (pass > 0 ? " (pass " + (pass + 1) + ")" : "");
    }

    private void draw(String line) {
        console.err().print(CLEAR_LINE + line);
        console.err().flush();
    }
}

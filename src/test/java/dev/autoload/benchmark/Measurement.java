package dev.autoload.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * One whole process, from its start to its exit.
 *
 * @param peakBytes the most resident memory, as Linux last reported it; 0 on other systems
 */
record Measurement(double seconds, long peakBytes) {
    private static final int POLL_MILLIS = 25;

    /** Runs the command in the folder, with its output in a log beside that. */
    static Measurement of(List<String> command, Path folder) throws IOException, InterruptedException {
        Path log = logOf(folder);
        long start = System.nanoTime();
        Process process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        long peak = 0;
        while (!process.waitFor(POLL_MILLIS, TimeUnit.MILLISECONDS)) {
            peak = Math.max(peak, highWaterMark(process));
        }
        double seconds = (System.nanoTime() - start) / 1e9;
        if (process.exitValue() != 0) {
            throw new IOException("A process exited with " + process.exitValue() + "; see " + log);
        }
        return new Measurement(seconds, peak);
    }

    /** Returns the lines that the last process in the folder printed. */
    static List<String> outputOf(Path folder) throws IOException {
        return Files.readAllLines(logOf(folder));
    }

    private static Path logOf(Path folder) {
        return folder.resolveSibling(folder.getFileName() + ".log");
    }

    /** The median time, and the highest peak. */
    static Measurement summaryOf(List<Measurement> runs) {
        double[] times =
                runs.stream().mapToDouble(Measurement::seconds).sorted().toArray();
        return new Measurement(
                (times[(times.length - 1) / 2] + times[times.length / 2]) / 2,
                runs.stream().mapToLong(Measurement::peakBytes).max().orElseThrow());
    }

    // The launcher replaces itself with the JVM, so the process id is the JVM's.
    private static long highWaterMark(Process process) {
        try {
            return Files.readAllLines(Path.of("/proc", Long.toString(process.pid()), "status")).stream()
                    .filter(line -> line.startsWith("VmHWM:"))
                    .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")) * 1024)
                    .sum();
        } catch (IOException endedOrNotLinux) {
            return 0;
        }
    }
}

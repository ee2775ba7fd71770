package dev.autoload.source.singer;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Starts a small process that outlives this one, to end the tap with all that it started and to remove the folder with
 * its secrets. It waits on a pipe, which the system closes when this process is killed.
 */
final class TapWatchdog implements Closeable {
    private static final String SCRIPT = """
            trap '' HUP INT TERM
            while read -r line; do tap=$line; done
            rm -rf -- "$1"
            if [ -n "$tap" ] && kill -s TERM -- "$tap"; then
              for second in 1 2 3 4 5; do sleep 1; kill -s 0 -- "$tap" || break; done
              [ "$second" = 5 ] && kill -s KILL -- "$tap"
              rm -rf -- "$1"
            fi
            """;

    /** Starts a program in a process group of its own, where the system has the means. */
    private static final List<String> OWN_GROUP = Stream.of("/usr/bin/setsid", "/bin/setsid")
            .filter(program -> Files.isExecutable(Path.of(program)))
            .limit(1)
            .toList();

    private final OutputStream pipe;

    TapWatchdog(Path folder) throws IOException {
        ProcessBuilder watchdog = new ProcessBuilder(
                        apart(List.of("/bin/sh", "-c", SCRIPT, "autoload-tap-guard", folder.toString())))
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.DISCARD);
        watchdog.environment().keySet().retainAll(Set.of("PATH"));
        pipe = watchdog.start().getOutputStream();
    }

    /** Returns the command, changed to start a process group, by which even its orphans can be found. */
    static List<String> apart(List<String> command) {
        return Stream.concat(OWN_GROUP.stream(), command.stream()).toList();
    }

    /** Guards a process that was started {@link #apart}. */
    void watch(Process tap) throws IOException {
        tell((OWN_GROUP.isEmpty() ? "" : "-") + tap.pid());
    }

    private void tell(String target) throws IOException {
        pipe.write((target + "\n").getBytes(StandardCharsets.US_ASCII));
        pipe.flush();
    }

    /** Is called once the tap itself has ended. What is left of its group is ended soon after. */
    @Override
    public void close() {
        try (pipe) {
            if (OWN_GROUP.isEmpty()) {
                // The tap's number may be given to another process now.
                tell("");
            }
        } catch (IOException watchdogIsGone) {
            // Someone killed it. The caller removes the folder too.
        }
    }
}

package dev.autoload.report.monitor;

import dev.autoload.io.FileInfo;
import dev.autoload.io.Location;
import dev.autoload.spec.Application;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** Tells whether a run is at work, from the pid in the lock file. Trying the lock itself could turn a run away. */
final class LockHolder {
    /** The system tells a process's start only roughly. */
    private static final Duration SLACK = Duration.ofSeconds(10);

    private LockHolder() {}

    static boolean isAlive(Application application) throws IOException {
        Location lock = application.stateDir().resolve("lock");
        Optional<FileInfo> file = lock.stat();
        String pid = file.isPresent() ? lock.readText().strip() : "";
        if (!pid.matches("\\d{1,18}")) {
            return false;
        }
        // A process that started after the pid was written has only inherited the number.
        Instant latestStart = file.orElseThrow().modified().plus(SLACK);
        return ProcessHandle.of(Long.parseLong(pid))
                .filter(process ->
                        !process.info().startInstant().orElse(Instant.EPOCH).isAfter(latestStart))
                .isPresent();
    }
}

package dev.autoload.target.delta;

import com.fasterxml.jackson.databind.JsonNode;
import dev.autoload.io.FileInfo;
import dev.autoload.io.Location;
import dev.autoload.target.UpkeepPlan;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Deletes the data files and log entries that no version of a table since some moment needs. It is safe to interrupt. */
record Vacuum(DeltaTable table) {
    UpkeepPlan plan(Instant before) throws IOException {
        LogFolder log = new LogFolder(table.folder());
        long oldest = versionAt(log, before);
        if (oldest < 0) {
            return UpkeepPlan.NOTHING;
        }
        Set<Location> needed = neededSince(log, oldest);
        List<FileInfo> doomed = new ArrayList<>();
        for (FileInfo file : table.unreferenced()) {
            // A young file that no commit names may be another tool's, on its way in.
            if (!needed.contains(file.location()) && file.modified().isBefore(before)) {
                doomed.add(file);
            }
        }
        // The log has to start at a checkpoint, and one can be written only for the latest version.
        boolean isLatest = oldest >= table.log().version();
        long firstKept = oldest;
        while (!isLatest && firstKept > 0 && !log.checkpoint(firstKept).exists()) {
            firstKept--;
        }
        doomed.addAll(log.entriesBefore(firstKept));
        return new UpkeepPlan(
                doomed.size(), doomed.stream().mapToLong(FileInfo::sizeBytes).sum(), () -> {
                    if (isLatest && oldest > 0) {
                        table.log().checkpoint();
                    }
                    for (FileInfo file : doomed) {
                        file.location().delete();
                    }
                });
    }

    /** Returns the version that was current then, or -1 when the log does not reach back so far. */
    private static long versionAt(LogFolder log, Instant moment) throws IOException {
        long found = -1;
        for (FileInfo entry : log.entriesBefore(Long.MAX_VALUE)) {
            long version = LogFolder.versionOf(entry.name());
            if (entry.location().equals(log.commit(version))) {
                if (!entry.modified().isBefore(moment)) {
                    break;
                }
                if (found >= 0 || version == 0 || log.checkpoint(version).exists()) {
                    found = version;
                }
            }
        }
        return found;
    }

    private Set<Location> neededSince(LogFolder log, long oldest) throws IOException {
        Set<Location> needed = new HashSet<>();
        table.log().at(oldest).files().forEach(file -> needed.add(table.locate(file)));
        for (long version = oldest + 1; version <= table.log().version(); version++) {
            for (String action : log.commit(version).readText().lines().toList()) {
                JsonNode path = DataFile.JSON.readTree(action).at("/add/path");
                if (path.isTextual()) {
                    needed.add(table.locate(new DataFile(path.asText(), Map.of(), 0, null)));
                }
            }
        }
        return needed;
    }
}

package dev.autoload.target.delta;

import dev.autoload.io.FileInfo;
import dev.autoload.io.Location;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Finds the files of a table's log by their names. */
record LogFolder(Location table) {
    private static final int VERSION_DIGITS = 20;
    private static final Pattern ENTRY = Pattern.compile("\\d{20}\\..*");

    private Location folder() {
        return table.resolve(DeltaLog.FOLDER);
    }

    Location commit(long version) {
        return entry(version, ".json");
    }

    Location checkpoint(long version) {
        return entry(version, ".checkpoint.parquet");
    }

    private Location entry(long version, String extension) {
        String digits = Long.toString(version);
        return folder().resolve("0".repeat(VERSION_DIGITS - digits.length()) + digits + extension);
    }

    static long versionOf(String entryName) {
        return Long.parseLong(entryName.substring(0, VERSION_DIGITS));
    }

    /** Throws when the folder cannot be entered, since that is no proof that the table was deleted. */
    boolean holdsTable() throws IOException {
        return commit(0).stat().isPresent()
                || folder().resolve("_last_checkpoint").exists()
                || !entriesBefore(Long.MAX_VALUE).isEmpty();
    }

    /** Returns the log's files about earlier versions, oldest first. */
    List<FileInfo> entriesBefore(long version) throws IOException {
        return folder().list().stream()
                .filter(file -> ENTRY.matcher(file.name()).matches() && versionOf(file.name()) < version)
                .toList();
    }

    /** Returns the log's files from this name on. After a checkpoint it asks for each by name, since a listing grows with the years. */
    List<FileInfo> from(String firstName) throws IOException {
        List<FileInfo> entries = new ArrayList<>();
        if (ENTRY.matcher(firstName).matches()) {
            long version = versionOf(firstName);
            Optional<FileInfo> next = checkpoint(version).stat();
            for (; next.isPresent(); version++) {
                entries.add(next.get());
                next = commit(version).stat();
            }
        }
        return entries.size() > 1
                ? entries
                : folder().list().stream()
                        .filter(file -> file.name().compareTo(firstName) >= 0)
                        .toList();
    }
}

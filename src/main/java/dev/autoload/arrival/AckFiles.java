package dev.autoload.arrival;

import dev.autoload.io.FileInfo;
import dev.autoload.io.Location;
import dev.autoload.landing.Landed;
import dev.autoload.landing.Scanner;
import dev.autoload.spec.project.Project;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;

/**
 * The markers that vouch for files in incoming. Each goes with the last of its files, also when the run is killed in
 * between: one that stayed would vouch for the next file of that name while it is still being written.
 */
public final class AckFiles {
    private final Project project;
    private final Map<Landed, Location> markers = new HashMap<>();

    public AckFiles(Project project) {
        this.project = project;
    }

    void add(Landed file, Location marker) {
        markers.put(file, marker);
    }

    /** Writes down which marker belongs to which file. It must be called before any file moves. */
    void remember() throws IOException {
        if (markers.isEmpty()) {
            return;
        }
        Properties markerByFile = new Properties();
        for (Map.Entry<Landed, Location> entry : markers.entrySet()) {
            Landed file = entry.getKey();
            Optional<FileInfo> marker = entry.getValue().stat();
            marker.ifPresent(found -> markerByFile.put(stamp(file, file.info()), stamp(file, found)));
        }
        memory().replace(out -> markerByFile.store(out, null));
    }

    void removeThoseOf(List<Landed> staged) throws IOException {
        if (markers.isEmpty()) {
            return;
        }
        Set<Location> spent = new HashSet<>(markers.values());
        staged.forEach(markers::remove);
        markers.values().forEach(spent::remove);
        for (Location marker : spent) {
            marker.delete();
        }
        memory().delete();
    }

    /** Removes the markers whose files a killed run had staged. One that was written anew since then stays. */
    public void recover() throws IOException {
        if (!memory().exists()) {
            return;
        }
        Properties markerByFile = new Properties();
        markerByFile.load(new ByteArrayInputStream(memory().readBytes()));
        Set<Object> spent = new HashSet<>(markerByFile.values());
        List<Landed> incoming = Scanner.scan(project).files();
        incoming.forEach(file -> spent.remove(markerByFile.getProperty(stamp(file, file.info()))));
        for (Landed file : incoming) {
            Optional<FileInfo> now = file.location().stat();
            if (now.isPresent() && spent.contains(stamp(file, now.get()))) {
                file.location().delete();
            }
        }
        memory().delete();
    }

    /** Names one version of something in the file's folder, in words that outlast a move of the data directory. */
    private static String stamp(Landed file, FileInfo beside) {
        String folder = file.path().substring(0, file.path().lastIndexOf('/') + 1);
        return file.domain() + "/" + folder + beside.location().name() + " " + beside.sizeBytes() + " "
                + beside.modified().toEpochMilli();
    }

    private Location memory() {
        return project.application().stateDir().resolve("acks.properties");
    }
}

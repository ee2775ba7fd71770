package dev.autoload.directory;

import dev.autoload.io.FileInfo;
import dev.autoload.io.Location;
import dev.autoload.io.Permissions;
import dev.autoload.spec.Application;
import dev.autoload.spec.Application.Area;
import dev.autoload.spec.Domain;
import dev.autoload.spec.project.Project;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Decides who can read the ledger, the work folder and the areas, all of which hold the text of delivered files. */
public final class StatePermissions {
    public static final List<String> LOGS = List.of("autoload.log", "autoload.log.1");

    private static final String LEDGER = "ledger.db";

    private StatePermissions() {}

    /** Must be called before the ledger is opened. SQLite gives the files that it creates beside it the same permissions. */
    public static void guardLedger(Path stateFolder) throws IOException {
        Permissions.createForOwner(stateFolder.resolve(LEDGER));
        Permissions.closeIfPublic(stateFolder.resolve(LEDGER + "-wal"));
        Permissions.closeIfPublic(stateFolder.resolve(LEDGER + "-shm"));
        for (String log : LOGS) {
            Permissions.closeIfPublic(stateFolder.resolve(log));
        }
    }

    /**
     * The folder guards its files, so that those which become part of a table are as readable as ever. Executors may run
     * as other users and must get in. They are told the random names of what they need, and nobody else can list those.
     */
    public static void createWorkFolder(Location folder, Application application) throws IOException {
        folder.createFolder(usesCluster(application) ? Permissions.UNLISTED_FOLDER : Permissions.OWNERS_FOLDER);
    }

    /**
     * A file keeps its own permissions as it moves, but leaves those of its folders behind. So each area is closed to
     * those whom the landing folders keep out; except on a cluster, whose executors may be among them.
     */
    public static void guardAreas(Project project) {
        Application application = project.application();
        if (usesCluster(application)) {
            return;
        }
        for (Location incoming : application.incomingFolders()) {
            guard(application, incoming, "");
            for (FileInfo child : foldersIn(incoming)) {
                // A domain's folder in an area may be spelt as its spec spells it.
                Stream.of(child.name(), project.domain(child.name()).name())
                        .distinct()
                        .forEach(domain -> guard(application, child.location(), domain));
            }
        }
        for (Domain domain : project.domains()) {
            if (domain.directory() != null) {
                guard(application, domain.directory(), domain.name());
            }
        }
    }

    private static List<FileInfo> foldersIn(Location incoming) {
        try {
            return incoming.localPath().isEmpty()
                    ? List.of()
                    : incoming.list().stream()
                            .filter(child -> child.kind() == FileInfo.Kind.FOLDER)
                            .filter(child -> !child.name().startsWith(".")
                                    && !child.name().startsWith("_"))
                            .toList();
        } catch (IOException toldByTheScan) {
            return List.of();
        }
    }

    private static void guard(Application application, Location landing, String domain) {
        try {
            if (landing.localPath().isEmpty() || landing.exists()) {
                for (Area area : Area.values()) {
                    Permissions.closeLike(landing, application.area(area).resolve(domain));
                }
            }
        } catch (IOException toldByTheMove) {
            // No file can pass through a folder that cannot be looked at or created.
        }
    }

    private static boolean usesCluster(Application application) {
        return !System.getProperty("spark.master", application.sparkProperties().getOrDefault("spark.master", "local"))
                .startsWith("local");
    }
}

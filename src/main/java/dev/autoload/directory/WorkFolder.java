package dev.autoload.directory;

import dev.autoload.io.Location;
import dev.autoload.spec.Application;
import java.io.IOException;
import java.util.UUID;
import org.apache.commons.io.function.Uncheck;

/** Holds what a command needs only while it runs, such as unpacked archives and converted rows. */
public final class WorkFolder {
    private final Location folder;
    private final Application application;

    public WorkFolder(Location folder, Application application) {
        this.folder = folder;
        this.application = application;
    }

    /** Returns the folder, which it first creates so that other users can never list it. */
    public Location location() {
        Uncheck.run(() -> StatePermissions.createWorkFolder(folder, application));
        return folder;
    }

    /** Returns a path in the folder that nothing else uses. */
    public Location newPath(String prefix) {
        return location().resolve(prefix + "-" + UUID.randomUUID());
    }

    public void delete() {
        deleteQuietly(folder);
    }

    public static void deleteQuietly(Location folder) {
        try {
            folder.deleteTree();
        } catch (IOException leftForTheNextRun) {
            // Each run starts by clearing the work folder, and says so if it cannot.
        }
    }
}

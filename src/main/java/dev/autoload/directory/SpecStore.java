package dev.autoload.directory;

import dev.autoload.io.Location;
import dev.autoload.spec.Application;
import dev.autoload.spec.TableId;
import dev.autoload.spec.project.Project;
import dev.autoload.spec.project.TableDocument;
import java.io.IOException;
import java.util.function.Supplier;

/** The project's specs on disk, which a person or the run itself may change while it runs. Threads may share it. */
public final class SpecStore {
    private final Supplier<Project> reader;
    private final Application application;
    private volatile Project project;

    /** The supplier reads the project from disk each time, and throws when its settings are at fault. */
    public SpecStore(Supplier<Project> reader, Project project) {
        this.reader = reader;
        this.application = project.application();
        this.project = project;
    }

    /** Returns the settings as they were when the command began. */
    public Application application() {
        return application;
    }

    /** Returns the project as it was last read. */
    public Project project() {
        return project;
    }

    public void reload() {
        project = reader.get();
    }

    /** Returns the table's spec as it is on disk now. */
    public synchronized TableDocument document(TableId table) throws IOException {
        TableDocument document = project.table(table);
        if (!document.text().equals(textOf(document.location()))) {
            reload();
        }
        return project.table(table);
    }

    /**
     * Changes a table's spec from one text to another, and returns false if a person has edited it meanwhile. Safe to
     * repeat. One thread writes at a time, since the tables of an old-style domain share a file.
     */
    public synchronized boolean replace(TableId table, String before, String after) throws IOException {
        Location file = project.table(table).location();
        String onDisk = textOf(file);
        if (before.isEmpty()) {
            writeSupportFiles(table.domain());
        }
        if (onDisk.equals(before)) {
            file.replace(Location.Content.of(after));
        }
        return onDisk.equals(before) || onDisk.equals(after);
    }

    /** Writes the files that a domain's first spec needs beside it. */
    public void writeSupportFiles(String domain) throws IOException {
        for (Project.SupportFile file : project.supportFiles(domain)) {
            if (!textOf(file.location()).equals(file.text())) {
                file.location().replace(Location.Content.of(file.text()));
            }
        }
    }

    /** Returns the empty text for a file that does not exist. */
    public static String textOf(Location file) throws IOException {
        return file.exists() ? file.readText() : "";
    }
}

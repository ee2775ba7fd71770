package dev.autoload.spec;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.io.Location;
import dev.autoload.spec.project.Project;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A data directory that a test fills. */
final class ProjectFolder {
    static final TableId ORDER = new TableId("shop", "order");

    private final Path root;
    private final Map<String, String> environment = new HashMap<>();

    ProjectFolder(Path root) {
        this.root = root;
    }

    /** Writes {@code metadata/<name>.sl.yml}. */
    ProjectFolder write(String name, String text) {
        return file("metadata/" + name + ".sl.yml", text);
    }

    ProjectFolder file(String path, String text) {
        try {
            at(path).replace(Location.Content.of(text));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        return this;
    }

    ProjectFolder application(String keys) {
        return write("application", "version: 1\napplication:\n" + keys.indent(2));
    }

    ProjectFolder domain(String keys) {
        return write("load/shop/_config", "version: 1\nload:\n" + keys.indent(2));
    }

    /** Writes the spec of {@link #ORDER}, whose keys then start on line 3. */
    ProjectFolder table(String keys) {
        return write("load/shop/order", "version: 1\ntable:\n" + keys.indent(2));
    }

    ProjectFolder variable(String name, String value) {
        environment.put(name, value);
        return this;
    }

    Location at(String path) {
        return Location.of(root.resolve(path));
    }

    Project load() {
        return load(null, Map.of());
    }

    Project load(String env, Map<String, String> options) {
        return Project.load(Location.of(root), env, options, environment);
    }

    TableSpec spec() {
        Project project = load();
        assertThat(project.problem()).isEmpty();
        return project.table(ORDER).spec();
    }

    List<String> errors() {
        return load().findings().stream()
                .filter(Finding::isError)
                .map(Finding::toString)
                .toList();
    }

    List<String> warnings() {
        return load().findings().stream()
                .filter(finding -> !finding.isError())
                .map(Finding::toString)
                .toList();
    }
}

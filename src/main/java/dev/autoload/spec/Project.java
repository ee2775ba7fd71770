package dev.autoload.spec;

import dev.autoload.io.Location;
import dev.autoload.problem.Problem;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A data directory's settings and specs as they were when loaded. Immutable: load it again to see edits. */
@SuppressWarnings("DoNotCallSuggester")
public final class Project {
    /** A file for the caller to write. */
    public record SupportFile(Location location, String text) {}

    private Project() {}

    /** Reads everything under {@code metadata}. Mistakes in files become {@link #findings}. */
    public static Project load(
            Location root, @Nullable String env, Map<String, String> options, Map<String, String> processEnvironment) {
        throw new UnsupportedOperationException();
    }

    public Application application() {
        throw new UnsupportedOperationException();
    }

    /** The errors that hold back everything. */
    public Optional<Problem> problem() {
        throw new UnsupportedOperationException();
    }

    /** Those that have a folder under {@code metadata/load}, by name. */
    public List<Domain> domains() {
        throw new UnsupportedOperationException();
    }

    /** Also one that has no folder under {@code metadata} yet. */
    public Domain domain(String name) {
        throw new UnsupportedOperationException();
    }

    /** Also one that has no spec yet, or a broken one. */
    public TableDocument table(TableId id) {
        throw new UnsupportedOperationException();
    }

    public List<Finding> findings() {
        throw new UnsupportedOperationException();
    }

    /** What to write beside a domain's new spec: its missing {@code _config.sl.yml}, and the JSON Schema. */
    public List<SupportFile> supportFiles(String domain) {
        throw new UnsupportedOperationException();
    }
}

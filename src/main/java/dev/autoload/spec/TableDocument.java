package dev.autoload.spec;

import dev.autoload.io.Location;
import dev.autoload.problem.Problem;
import java.util.List;
import java.util.Optional;

/** The text of one table's spec file, and its meaning. Immutable; nothing here writes a file. */
@SuppressWarnings("DoNotCallSuggester")
public final class TableDocument {
    private TableDocument() {}

    public TableId id() {
        throw new UnsupportedOperationException();
    }

    public Location location() {
        throw new UnsupportedOperationException();
    }

    /** Whether there is a spec: one that was read, or one made by {@link #create}. */
    public boolean exists() {
        throw new UnsupportedOperationException();
    }

    /** The whole file; empty when there is no spec. */
    public String text() {
        throw new UnsupportedOperationException();
    }

    /** Why the spec cannot be used. */
    public Optional<Problem> problem() {
        throw new UnsupportedOperationException();
    }

    /** Throws the {@link #problem}, if there is one. */
    public TableSpec spec() {
        throw new UnsupportedOperationException();
    }

    public TableDocument create(SpecDraft draft) {
        throw new UnsupportedOperationException();
    }

    public TableDocument with(List<SpecChange> changes) {
        throw new UnsupportedOperationException();
    }
}

package dev.autoload.engine;

import java.util.List;

/** The rows that a write takes out first: all, or those that fit one of the matches. */
public record Removal(boolean all, List<Match> matches) {
    public static final Removal NONE = new Removal(false, List.of());
    public static final Removal ALL = new Removal(true, List.of());

    /** The rows whose text column has one of the values, among those that have the values of {@code within}. */
    public record Match(String column, List<String> values, List<Equal> within) {}

    public record Equal(String column, String value) {}

    public static Removal ofFiles(List<String> names) {
        return names.isEmpty() ? NONE : new Removal(false, List.of(new Match(Lineage.FILE, names, List.of())));
    }
}

package dev.autoload.target;

import dev.autoload.type.Lineage;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rows that a change takes out before it adds any: all, or those that fit one of the matches.
 *
 * @param expiry more rows to take out, at the very end, so that the change's own rows are among them
 */
public record Removal(
        boolean all, List<Match> matches, @Nullable Expiry expiry) {
    public static final Removal NONE = new Removal(false, List.of());
    public static final Removal ALL = new Removal(true, List.of());

    /** Matches the rows whose text column has one of the values, among those that have the values of {@code within}. */
    public record Match(String column, List<String> values, List<Equal> within) {}

    public record Equal(String column, String value) {}

    /** Matches the rows whose whole-number column is below the bound, and not null. */
    public record Expiry(String column, long below) {}

    public Removal(boolean all, List<Match> matches) {
        this(all, matches, null);
    }

    public static Removal ofFiles(List<String> names) {
        return names.isEmpty()
                ? NONE
                : new Removal(
                        false,
                        List.of(new Match(
                                Lineage.FILE, names.stream().distinct().toList(), List.of())));
    }

    public Removal then(@Nullable Expiry last) {
        return new Removal(all, matches, last);
    }

    /** Returns the columns that have a say in which rows are removed. */
    public List<String> decidingColumns() {
        List<String> columns = new ArrayList<>();
        for (Match match : matches) {
            columns.add(match.column());
            match.within().forEach(equal -> columns.add(equal.column()));
        }
        if (expiry != null) {
            columns.add(expiry.column());
        }
        return columns;
    }
}

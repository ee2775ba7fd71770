package dev.autoload.intake;

import dev.autoload.spec.MaxShrink;
import dev.autoload.spec.MetadataKeys;
import dev.autoload.spec.TableSpec;
import dev.autoload.type.DataType;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Decides the holds that need a file's rows to be counted and typed first. */
public final class RowGuards {
    public enum Ending {
        /** A manifest vouches for it, so only a stated {@code maxShrink} applies. */
        PROVEN,
        USUAL,
        /** It ends in mid-line, and the file that it replaces ends in a line break. */
        CUT
    }

    private RowGuards() {}

    /** Checks an overwrite or a resend that brings {@code after} rows in place of {@code before}. */
    public static Optional<Hold> againstLoss(long before, long after, Ending ending, TableSpec spec) {
        MaxShrink limit = spec.get(MetadataKeys.MAX_SHRINK);
        boolean isTakenOnTrust = ending == Ending.PROVEN
                && spec.metadata().find(MetadataKeys.MAX_SHRINK).isEmpty();
        if (after >= before || isTakenOnTrust || limit.equals(MaxShrink.NO_LIMIT)) {
            return Optional.empty();
        }
        if (!limit.allows(before, after) || (after == 0 && ending != Ending.PROVEN)) {
            return Optional.of(Reasons.shrinks(before, after, limit));
        }
        return ending == Ending.CUT ? Optional.of(Reasons.cutOff(before, after)) : Optional.empty();
    }

    /** Two days can count alike, but rows that hold a date cannot be those of two days. */
    public static Optional<Hold> againstDoubling(Loaded twin, long rows, TableSpec spec) {
        boolean holdsDate = spec.attributes().stream()
                .anyMatch(attribute -> attribute.isInSource() && holdsDate(attribute.dataType()));
        return rows > 0 && holdsDate ? Optional.of(Reasons.sameDatedRows(twin.file())) : Optional.empty();
    }

    /**
     * Compares a sample of a file's records with one of a lookalike's. A record that recurs within one file shows nothing, since
     * any number of files may have it.
     */
    public static Optional<Hold> againstRerun(
            List<String> records, Loaded lookalike, List<String> itsRecords, TableSpec spec) {
        Set<String> shared = singlesAmong(records);
        shared.retainAll(singlesAmong(itsRecords));
        return 2 * shared.size() > Math.min(records.size(), itsRecords.size())
                ? Optional.of(Reasons.rerun(lookalike.file(), spec.id()))
                : Optional.empty();
    }

    private static Set<String> singlesAmong(List<String> records) {
        Set<String> singles = new HashSet<>();
        List<String> recurring =
                records.stream().filter(record -> !singles.add(record)).toList();
        recurring.forEach(singles::remove);
        return singles;
    }

    /** Holds an archive that was sent again without the member that fed this table. */
    public static Hold againstWithdrawal(Loaded earlier) {
        return Reasons.memberGone(earlier.file());
    }

    private static boolean holdsDate(DataType type) {
        if (type instanceof DataType.Struct struct) {
            return struct.fields().stream().anyMatch(field -> holdsDate(field.type()));
        }
        return type instanceof DataType.ListOf list ? holdsDate(list.element()) : type.isTemporal();
    }
}

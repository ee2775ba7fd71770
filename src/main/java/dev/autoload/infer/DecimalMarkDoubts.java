package dev.autoload.infer;

import dev.autoload.problem.ErrorCode;
import dev.autoload.spec.Attribute;
import dev.autoload.spec.TableSpec;
import dev.autoload.spec.write.DraftType;
import dev.autoload.spec.write.SpecChange;
import dev.autoload.type.DataType;
import dev.autoload.type.Trait;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Settles what {@code 1.250} means in a column of fractions, when a file with semicolons proves no decimal mark and the
 * spec states none. Such a file may well write 1250 that way, so the table's earlier files decide, or else it is held.
 */
public final class DecimalMarkDoubts {
    private final StoredValues stored;
    private Set<Character> provedInBatch = Set.of();

    DecimalMarkDoubts(StoredValues stored) {
        this.stored = stored;
    }

    public static Set<Character> marksProvedBy(FileEvidence file, TableSpec spec) {
        Sighting whole = Sighting.of(file, spec.attributes(), ValueRules.of(spec), new TableConventions(List.of()));
        return whole.numbers().provedInFile();
    }

    /** Lets the batch's later files rely on what this one, which is to be loaded, proves. */
    void learnFrom(Sighting file) {
        Set<Character> proved = file.numbers().provedInFile();
        provedInBatch = proved.isEmpty() ? provedInBatch : proved;
    }

    /**
     * Returns the change that states the mark which earlier files have proved, or none if the file needs no such help.
     * Throws {@code FILE_AMBIGUOUS_VALUES} if they have proved none, even for a forced file, since force picks no mark.
     */
    List<SpecChange> settle(List<Attribute> attributes, Sighting file) throws IOException {
        FileEvidence evidence = file.file();
        if (!evidence.usesSemicolons() || file.numbers().hasAnyProof() || evidence.selfDescribed()) {
            return List.of();
        }
        for (MemberMatch.Pair pair : file.match(attributes, List.of()).pairs()) {
            Attribute attribute = pair.attribute();
            Sighting column = file.at(pair.column().shown());
            if (attribute.holds(DataType::isNumeric) && column.assumesPoint(attribute) && !rulesOutCommas(attribute)) {
                return List.of(statedMark(attribute, column));
            }
        }
        return List.of();
    }

    private static boolean rulesOutCommas(Attribute attribute) {
        String pattern = Objects.requireNonNull(attribute.type()).pattern();
        return pattern != null && Pattern.matches(pattern, "1.25") && !Pattern.matches(pattern, "1,25");
    }

    private SpecChange statedMark(Attribute attribute, Sighting column) throws IOException {
        List<String> path = List.of(attribute.finalName());
        Set<Character> proved = provedInBatch.isEmpty() ? stored.provedDecimalMarks() : provedInBatch;
        if (proved.size() != 1) {
            boolean isWaiting = column.file().standing() != FileEvidence.Standing.LOADED_BEFORE;
            throw ErrorCode.FILE_AMBIGUOUS_VALUES.exception(
                    FileNotices.column(path) + " has a number such as 1.250 on line "
                            + column.scalars().firstLine(Trait.EITHER_WITH_POINT)
                            + ". In a file with semicolons that may be 1.25 or 1250, and neither this file nor an earlier one proves which."
                            + "\nSet `decimalMark` on the column, to \".\" for 1.25 or to \",\" for 1250, and run "
                            + (isWaiting ? column.file().retry("") : "the command again") + ".");
        }
        char mark = proved.iterator().next();
        return new SpecChange.Retype(
                path,
                DraftType.withoutMembers(attribute).withDecimalMark(mark),
                "an earlier file proves that the decimal mark is a " + (mark == '.' ? "point" : "comma"));
    }
}

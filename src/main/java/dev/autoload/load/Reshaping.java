package dev.autoload.load;

import dev.autoload.convert.ConvertedBatch;
import dev.autoload.spec.Attribute;
import dev.autoload.spec.MetadataKeys;
import dev.autoload.spec.TableSpec;
import dev.autoload.spec.write.SpecChange;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Finds the changes of a spec that, under {@code nested}, move a column's values to other columns or to a child table. */
final class Reshaping {
    private Reshaping() {}

    /** Returns the changes that make a struct or a list of something else, as when an XML element first repeats. */
    static List<SpecChange.Retype> movesAmong(TableSpec before, List<ConvertedBatch.Change> changes) {
        List<SpecChange.Retype> moves = new ArrayList<>();
        for (ConvertedBatch.Change change :
                before.nested() == MetadataKeys.Nested.KEEP ? List.<ConvertedBatch.Change>of() : changes) {
            if (change.change() instanceof SpecChange.Retype retype) {
                Optional<Attribute> old = find(before.attributes(), retype.path());
                if (old.filter(Attribute::isStruct).isPresent()
                                != (retype.type().primitive() == null)
                        || old.map(Attribute::arrayDepth).orElse(0)
                                != retype.type().arrayDepth()) {
                    moves.add(retype);
                }
            }
        }
        return moves;
    }

    static boolean moveOnlyNulls(TableSpec before, List<SpecChange.Retype> moves) {
        return moves.stream().map(SpecChange.Retype::path).distinct().count() == moves.size()
                && moves.stream()
                        .allMatch(move -> find(before.attributes(), move.path())
                                .filter(Attribute::provisional)
                                .isPresent());
    }

    private static Optional<Attribute> find(List<Attribute> attributes, List<String> path) {
        return attributes.stream()
                .filter(attribute -> attribute.finalName().equals(path.get(0)))
                .findFirst()
                .flatMap(attribute -> path.size() == 1
                        ? Optional.of(attribute)
                        : find(attribute.attributes(), path.subList(1, path.size())));
    }
}

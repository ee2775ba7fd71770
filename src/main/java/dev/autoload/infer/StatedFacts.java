package dev.autoload.infer;

import dev.autoload.format.FieldFacts;
import dev.autoload.spec.Attribute;
import dev.autoload.spec.Attribute.DurationUnit;
import dev.autoload.spec.MetadataKeys;
import dev.autoload.spec.TableSpec;
import dev.autoload.spec.write.SpecChange;
import dev.autoload.type.Names;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;

/** Writes into a spec what a Parquet or Avro file states of its columns and later files need: aliases and units. */
final class StatedFacts {
    private final TableSpec spec;
    private final Sighting file;
    private final StoredValues stored;
    private final List<SpecChange> changes = new ArrayList<>();

    private StatedFacts(TableSpec spec, Sighting file, StoredValues stored) {
        this.spec = spec;
        this.file = file;
        this.stored = stored;
    }

    /** Returns the changes for a spec that already has the file's new columns. */
    static List<SpecChange> changes(TableSpec spec, Sighting file, StoredValues stored) throws IOException {
        if (!file.shown().statesFacts()) {
            return List.of();
        }
        StatedFacts facts = new StatedFacts(spec, file, stored);
        facts.review(spec.attributes(), file, List.of(), List.of());
        return facts.changes;
    }

    private void review(List<Attribute> members, Sighting parent, List<String> path, List<String> pathInFile)
            throws IOException {

        Set<String> takenKeys = members.stream()
                .flatMap(member -> TableColumn.of(member).looseKeys().stream())
                .collect(Collectors.toSet());
        for (MemberMatch.Pair pair : parent.match(members, path).pairs()) {
            Attribute attribute = pair.attribute();
            FileColumn source = pair.column();
            List<String> own = FieldFacts.pathOf(path, attribute.finalName());
            List<String> ownInFile = FieldFacts.pathOf(pathInFile, source.key());
            keepNames(source, takenKeys, own);
            TimeUnit unit = source.shown().facts.durationUnit();
            if (unit != null && attribute.durationUnit() == null) {
                changes.add(new SpecChange.SetDurationUnit(own, DurationUnit.of(unitOfColumn(own, ownInFile, unit))));
            }
            if (attribute.isStruct()) {
                review(attribute.attributes(), parent.at(source.shown()).inside(attribute), own, ownInFile);
            }
        }
    }

    /** A late file has the old name, and a file after a second renaming may state only the name before it. */
    private void keepNames(FileColumn source, Set<String> takenKeys, List<String> path) {
        if (spec.get(MetadataKeys.SCHEMA_DRIFT) == MetadataKeys.SchemaDrift.EVOLVE) {
            for (String name : source.statedNames()) {
                if (takenKeys.add(Names.looseKey(name))) {
                    changes.add(new SpecChange.AddAlias(path, name));
                }
            }
        }
    }

    /** A column that already holds durations keeps their unit, so that its numbers stay comparable. */
    private TimeUnit unitOfColumn(List<String> path, List<String> pathInFile, TimeUnit ofFile) throws IOException {
        if (stored.holdsOnlyNulls(path)) {
            return TimeUnit.MICROSECONDS;
        }
        TimeUnit known = stored.durationUnit(path, pathInFile);
        if (known == null) {
            file.notices()
                    .warn(
                            path,
                            "already holds numbers, which are taken to be " + ofFile + " as in this file. If they are"
                                    + " not, correct `durationUnit` on it and run `autoload rebuild`.");
        }
        return Objects.requireNonNullElse(known, ofFile);
    }
}

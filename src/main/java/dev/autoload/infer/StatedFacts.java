package dev.autoload.infer;

import dev.autoload.format.FieldFacts;
import dev.autoload.intake.Identity;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.spec.Attribute;
import dev.autoload.spec.Attribute.DurationUnit;
import dev.autoload.spec.MetadataKeys;
import dev.autoload.spec.TableSpec;
import dev.autoload.spec.write.SpecChange;
import dev.autoload.type.Names;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;

/** Writes into a spec what a Parquet or Avro file states of its columns and later files need: aliases and units. */
record StatedFacts(TableSpec spec, Sighting file, StoredValues stored) {
    /** Returns the changes for a spec that already has the file's new columns. */
    List<SpecChange> changes() throws IOException {
        return file.shown().statesFacts() ? changes(spec.attributes(), file, List.of(), List.of()) : List.of();
    }

    private List<SpecChange> changes(
            List<Attribute> members, Sighting parent, List<String> path, List<String> pathInFile) throws IOException {
        boolean evolves = spec.get(MetadataKeys.SCHEMA_DRIFT) == MetadataKeys.SchemaDrift.EVOLVE;
        List<SpecChange> changes = new ArrayList<>();
        Set<String> takenKeys = members.stream()
                .flatMap(member -> TableColumn.of(member).looseKeys().stream())
                .collect(Collectors.toSet());
        for (MemberMatch.Pair pair : parent.match(members, path).pairs()) {
            Attribute attribute = pair.attribute();
            FileColumn source = pair.column();
            List<String> own = FieldFacts.pathOf(path, attribute.finalName());
            List<String> ownInFile = FieldFacts.pathOf(pathInFile, source.key());
            // A late file has the old name, and a file after a second renaming may state only the name before it.
            for (String name : source.statedNames()) {
                if (evolves && takenKeys.add(Names.looseKey(name))) {
                    changes.add(new SpecChange.AddAlias(own, name));
                }
            }
            TimeUnit unit = source.shown().facts.durationUnit();
            if (unit != null && attribute.durationUnit() == null && needsUnit(source.shown(), own)) {
                changes.add(new SpecChange.SetDurationUnit(own, DurationUnit.of(unitOfColumn(own, ownInFile, unit))));
            }
            if (attribute.isStruct()) {
                Sighting inside = parent.at(source.shown()).inside(attribute);
                changes.addAll(changes(attribute.attributes(), inside, own, ownInFile));
            }
        }
        return changes;
    }

    /** A file with only nulls there leaves the unit of a filled column open, and so is never held for it. */
    private boolean needsUnit(ColumnEvidence column, List<String> path) throws IOException {
        return column.element != null || !column.scalars.holdsNoValue() || stored.holdsOnlyNulls(path);
    }

    /** A column that already holds durations keeps their unit, so that its numbers stay comparable. */
    private TimeUnit unitOfColumn(List<String> path, List<String> pathInFile, TimeUnit ofFile) throws IOException {
        if (stored.holdsOnlyNulls(path)) {
            return TimeUnit.MICROSECONDS;
        }
        TimeUnit known = stored.durationUnit(path, pathInFile);
        if (known != null) {
            return known;
        }
        if (file.file().standing() == FileEvidence.Standing.NEW && !replacesAllRows()) {
            throw held(path, ofFile);
        }
        String warning = "already holds numbers, which are taken to be " + ofFile + " as in this file. If they are"
                + " not, correct `durationUnit` on it and run `autoload rebuild`.";
        file.notices().warn(path, warning);
        return ofFile;
    }

    private boolean replacesAllRows() {
        boolean hasSuffix =
                Identity.isOneOfMany(file.file().path(), null, spec.id().table());
        return spec.writeStrategy().possibleTypes().stream()
                .allMatch(type -> type.forFile(hasSuffix).overwrites());
    }

    private AutoloadException held(List<String> path, TimeUnit ofFile) {
        return ErrorCode.FILE_AMBIGUOUS_VALUES.exception(FileNotices.column(path)
                + " already holds numbers, and no archived file shows their unit, so this file's durations cannot be converted to it."
                + "\nSet `durationUnit` on the column to the unit of those numbers, and run "
                + file.file().retry("") + ".\nIf they are " + ofFile + " as in this file, "
                + file.file().retry("--force") + " does both.");
    }
}

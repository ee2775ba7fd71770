package dev.autoload.infer;

import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Words;
import dev.autoload.spec.Attribute;
import dev.autoload.spec.FileFormat;
import dev.autoload.spec.MetadataKeys;
import dev.autoload.spec.TableSpec;
import dev.autoload.spec.WriteStrategy;
import dev.autoload.spec.write.DraftType;
import dev.autoload.type.DataType;
import dev.autoload.type.DataType.Decimal;
import dev.autoload.type.DataType.Scalar;
import dev.autoload.type.NamedType;
import dev.autoload.type.Names;
import dev.autoload.type.ScalarEvidence;
import dev.autoload.type.Trait;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Keeps inferred types from making two different texts one key, which would make two rows one. A new key column gets a
 * type only where each value has one spelling, and a later file that brings another spelling is held.
 */
final class KeyTypes {
    private final TableSpec spec;
    private final boolean applies;
    private final List<String> key;
    /** Partitions that files replace are keys too, but only as numbers: a day is one partition in any spelling. */
    private final List<String> partition;

    KeyTypes(TableSpec spec) {
        WriteStrategy strategy = spec.writeStrategy();
        this.spec = spec;
        this.applies = spec.get(MetadataKeys.COMPARE_KEYS) == MetadataKeys.CompareKeys.TEXT;
        this.key = strategy.isKeyed() ? strategy.key() : List.of();
        this.partition = strategy.possibleTypes().contains(WriteStrategy.Type.OVERWRITE_BY_PARTITION)
                ? spec.partition()
                : List.of();
    }

    /** Returns whether the column of this final name tells which stored rows a file replaces. */
    boolean concern(String column, List<Sighting> sightings) {
        return applies
                && (isAmong(partition, column) || sightings.stream().anyMatch(sighting -> isKey(column, sighting)));
    }

    /** Returns whether such a column, which these values would give this type, is best kept as text. */
    boolean needsText(String column, List<Sighting> sightings, DataType type) {
        boolean isNumber = type.isNumeric();
        if (type.isTemporal() && ordersRows(column)) {
            return false;
        }
        for (Sighting sighting : sightings) {
            ScalarEvidence values = sighting.scalars();
            boolean mayClash = values.has(Trait.BEYOND_MICROSECONDS)
                    || (!isTyped(sighting) && (values.has(Trait.VARIANT_SPELLING) || hasFractions(values)));
            if (mayClash && (isKey(column, sighting) || (isNumber && isAmong(partition, column)))) {
                return true;
            }
        }
        return false;
    }

    /** Returns the column's type, bound to the plain spelling if it is a date in the key. */
    DraftType pinned(String column, List<Sighting> sightings, DraftType type) {
        boolean pins = type.primitive() == Scalar.DATE
                && !ordersRows(column)
                && sightings.stream().allMatch(sighting -> isKey(column, sighting) && !isTyped(sighting));
        return pins ? DraftType.of(Scalar.DATE).withFormat(Attributes.PLAIN_DATE) : type;
    }

    /** Holds a new file whose keys the types of these attributes could make equal to others. */
    void review(List<Attribute> all, Sighting file) {
        FileEvidence evidence = file.file();
        boolean hasKey =
                !key.isEmpty() || !partition.isEmpty() || !evidence.ownKey().isEmpty();
        if (!applies || !hasKey || evidence.standing() != FileEvidence.Standing.NEW) {
            return;
        }
        List<MemberMatch> matches = spec.nested() == MetadataKeys.Nested.KEEP
                ? List.of(file.match(all, List.of()))
                : MemberMatch.all(all, evidence, file.rules());
        matches.forEach(members -> review(members, file));
    }

    private void review(MemberMatch members, Sighting file) {
        FileEvidence evidence = file.file();
        for (MemberMatch.Pair pair : members.pairs()) {
            Attribute attribute = pair.attribute().named(String.join("_", members.pathOf(pair.attribute())));
            FileColumn source = pair.column();
            Sighting column = file.at(source.shown());
            boolean isPadded = source.folder() != null && source.folder().isPaddedTime();
            boolean mayVary =
                    file.rules().lossless() && Attributes.hasPlainType(attribute) && !isTyped(column) && !isPadded;
            String clash = cutDigits(attribute, column);
            clash = clash == null && mayVary ? clash(attribute, column) : clash;
            if (clash != null) {
                throw held(attribute, clash, evidence);
            }
        }
    }

    /** Returns why a key column would lose digits beyond microseconds, or null. No spec allows that loss. */
    private @Nullable String cutDigits(Attribute attribute, Sighting column) {
        ScalarEvidence values = column.scalars();
        return attribute.dataType().isTemporal()
                        && values.has(Trait.BEYOND_MICROSECONDS)
                        && isKey(attribute.finalName(), column)
                ? "line " + values.firstLine(Trait.BEYOND_MICROSECONDS)
                        + " has digits beyond microseconds. Instants that differ only in those would be one key"
                : null;
    }

    private @Nullable String clash(Attribute attribute, Sighting column) {
        String name = attribute.finalName();
        DataType type = attribute.dataType();
        ScalarEvidence values = column.scalars();
        boolean isKey = isKey(name, column);
        // A source spells each of its keys in one way, so there only a change of type can join two.
        boolean varies = values.has(Trait.VARIANT_SPELLING) && !column.file().selfDescribed();
        if (Widening.mayWiden(type) && (isKey || isAmong(partition, name))) {
            boolean isWhole = type == Scalar.LONG || (type instanceof Decimal decimal && decimal.scale() == 0);
            if (isWhole && hasFractions(values)) {
                return "has fractions in this file. As numbers, 1 and 1.0, or 1.1 and 1.10, would be one key";
            }
            return varies && !attribute.padded() && attribute.position() == null
                    ? "line " + values.firstLine(Trait.VARIANT_SPELLING)
                            + " has a number in an unusual spelling. As numbers, 1 and 01, or 1.1 and 1.10, would be one key"
                    : null;
        }
        if (isKey && type == Scalar.BOOLEAN && varies) {
            return "line " + values.firstLine(Trait.VARIANT_SPELLING)
                    + " is not in lower case. So true and TRUE would be one key";
        }
        boolean widens = type == Scalar.DATE && values.has(Trait.PART_OF_DAY) && !ordersRows(name);
        return isKey && widens && !column.file().selfDescribed()
                ? "line " + values.firstLine(Trait.PART_OF_DAY)
                        + " has a time of day. As timestamps, two spellings of an instant would be one key"
                : null;
    }

    private AutoloadException held(Attribute attribute, String clash, FileEvidence file) {
        String asText = ordersRows(attribute.finalName())
                ? "add a text column to the key"
                : "set `type: string` on it, with no `format`";
        return ErrorCode.FILE_IN_DOUBT.exception(
                FileNotices.column(List.of(attribute.finalName())) + " is a " + NamedType.nameOf(attribute.dataType())
                        + " that tells which rows to replace, and " + clash + ".\nTo keep such keys apart, " + asText
                        + ", run `autoload rebuild " + Words.shellWord(spec.id().toString())
                        + "`, and then " + file.retry("") + ".\nIf they are one key, run " + file.retry("--force")
                        + ", or set `compareKeys: VALUE` for good.");
    }

    private boolean isKey(String column, Sighting sighting) {
        return isAmong(key, column)
                || sighting.file().ownKey().stream()
                        .anyMatch(own -> Names.looseKey(own).equals(Names.looseKey(sighting.shown().name)));
    }

    /** The strategy's timestamp has to stay a date or a timestamp. */
    private boolean ordersRows(String column) {
        return column.equalsIgnoreCase(spec.writeStrategy().timestamp());
    }

    /** Returns whether the source typed the values. It does so for JSON numbers, but its dates are strings. */
    private static boolean isTyped(Sighting column) {
        FileEvidence file = column.file();
        return column.shown().declared != null
                || (file.selfDescribed()
                        && file.facts().format() != FileFormat.DSV
                        && !column.scalars().has(Trait.DATE));
    }

    private static boolean hasFractions(ScalarEvidence values) {
        return values.range('.').hasFractions() || values.has(Trait.FRACTION);
    }

    private static boolean isAmong(List<String> names, String column) {
        return names.stream().anyMatch(column::equalsIgnoreCase);
    }
}

package dev.autoload.infer;

import dev.autoload.format.tabular.CellKind;
import dev.autoload.format.tabular.ColumnTotals;
import dev.autoload.landing.MonthNames;
import dev.autoload.landing.NameParts;
import dev.autoload.landing.Period;
import dev.autoload.spec.MetadataKeys;
import dev.autoload.spec.TableSpec;
import dev.autoload.spec.Unpivot;
import dev.autoload.spec.write.DraftAttribute;
import dev.autoload.spec.write.DraftType;
import dev.autoload.spec.write.SpecDraft;
import dev.autoload.spec.write.SpecWriter;
import dev.autoload.type.Trait;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tells the owner of a new table which keys would make it easier to query. */
record ShapeSuggestions(TableSpec spec, List<DraftAttribute> attributes, Sighting file) {
    private static final int LEAST_PERIODS = 3;
    private static final String YEAR = "(?:19|20)\\d\\d";
    private static final Pattern PERIOD = Pattern.compile(
            "(?:" + YEAR + "[-_/ ]?)?(?:" + MonthNames.ANY + "|q[1-4])\\.?(?:[-_/' ]*(?:" + YEAR + "|\\d\\d))?"
                    + "|(?:fy ?)?" + YEAR + "(?:[-_/.m]?(?:0[1-9]|1[0-2]))?|\\d\\d?[/.-]" + YEAR,
            Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE);

    /** Returns the suggestions, and adds a note for each to the file's notices. */
    List<SpecDraft.Suggestion> make() {
        List<SpecDraft.Suggestion> all = file.file().selfDescribed()
                ? List.of()
                : Stream.of(nested(), unpivot(), fileDate())
                        .flatMap(Optional::stream)
                        .toList();
        all.forEach(suggestion -> file.notices()
                .note(suggestion.finding() + ": `" + suggestion.yaml() + "` " + suggestion.effect()
                        + ". Set it in the spec, and `rebuild" + (suggestion.needsInference() ? " --infer" : "")
                        + "` the table."));
        return all;
    }

    private Optional<SpecDraft.Suggestion> nested() {
        boolean hasRecords = attributes.stream().anyMatch(attribute -> holdsRecords(attribute.type()));
        boolean isDeep = attributes.stream()
                .flatMap(attribute -> attribute.type().members().stream())
                .anyMatch(member -> member.type().primitive() == null);
        if (spec.metadata().states(MetadataKeys.NESTED) || !(hasRecords || isDeep)) {
            return Optional.empty();
        }
        return Optional.of(
                hasRecords
                        ? new SpecDraft.Suggestion(
                                "Its records are nested",
                                "nested: TABLES",
                                "makes a column of each field and a table of each list",
                                false,
                                false)
                        : new SpecDraft.Suggestion(
                                "Its records are nested",
                                "nested: FLATTEN",
                                "makes a column of each field",
                                false,
                                false));
    }

    private static boolean holdsRecords(DraftType type) {
        return (type.primitive() == null && type.arrayDepth() > 0)
                || type.members().stream().anyMatch(member -> holdsRecords(member.type()));
    }

    private Optional<SpecDraft.Suggestion> unpivot() {
        List<String> others = attributes.stream()
                .filter(attribute -> !isPeriod(attribute.name().strip()) && !ColumnTotals.isNamed(attribute.name()))
                .map(DraftAttribute::finalName)
                .toList();
        if (!file.file().tabular()
                || attributes.stream()
                                .filter(attribute -> isPeriod(attribute.name().strip()))
                                .count()
                        < LEAST_PERIODS
                || Unpivot.of(spec).isPresent()) {
            return Optional.empty();
        }
        boolean areMonths = attributes.stream()
                .anyMatch(attribute ->
                        attribute.name().matches("(?iu).*(?:" + MonthNames.ANY + ").*|" + YEAR + "-\\d\\d(?:-01)?")
                                && isPeriod(attribute.name().strip()));
        String name = areMonths && !others.contains("month") ? "month" : "period";
        String yaml = "unpivot: {keep: " + SpecWriter.flowList(others) + ", name: " + name + ", value: "
                + (others.contains("amount") ? "value" : "amount") + "}";
        return Optional.of(new SpecDraft.Suggestion(
                "Its header has " + (areMonths ? "months" : "periods"),
                yaml,
                "makes a row of each " + (areMonths ? "month" : "period"),
                false,
                true));
    }

    private static boolean isPeriod(String name) {
        return PERIOD.matcher(name).matches() || (CellKind.of(name) == CellKind.MOMENT && !name.matches("[\\d:]+"));
    }

    private Optional<SpecDraft.Suggestion> fileDate() {
        Period period = NameParts.of(file.file().path(), spec.id().table()).period();
        if (period == null
                || period.grain() == Period.Grain.NUMBER
                || spec.attributes().stream().anyMatch(attribute -> attribute.from() != null)
                || hasDayOf(period, file.shown())
                || file.file().folders().stream()
                        .anyMatch(folder -> folder.value().matches(YEAR + "\\b.*"))) {
            return Optional.empty();
        }
        String name =
                attributes.stream().anyMatch(attribute -> attribute.finalName().equals("file_date"))
                        ? "date_of_file"
                        : "file_date";
        return Optional.of(new SpecDraft.Suggestion(
                "Its name has a date that no column has",
                "{name: " + name + ", from: FILE_DATE}",
                "adds it",
                true,
                false));
    }

    /** A column of dates whose order is in doubt may have it. */
    private static boolean hasDayOf(Period period, ColumnEvidence column) {
        Optional<LocalDate> first = column.scalars.firstDay();
        boolean hasIt = first.isEmpty()
                ? column.scalars.has(Trait.DATE)
                : period.readings().values().stream()
                        .anyMatch(
                                reading -> !first.get().isBefore(reading.days().first())
                                        && !first.get().isAfter(reading.days().last()));
        return hasIt || column.members.values().stream().anyMatch(member -> hasDayOf(period, member));
    }
}

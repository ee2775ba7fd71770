package dev.autoload.feed;

import dev.autoload.convert.GivenValues;
import dev.autoload.convert.IdSeed;
import dev.autoload.convert.Preview;
import dev.autoload.format.Input;
import dev.autoload.format.Limits;
import dev.autoload.intake.FileFacts;
import dev.autoload.intake.Rules;
import dev.autoload.landing.FileName;
import dev.autoload.nested.RowIds;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.spec.Attribute;
import dev.autoload.spec.FileValue;
import dev.autoload.spec.MetadataKeys.NameDateOrder;
import dev.autoload.spec.TableSpec;
import java.io.IOException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Works out what a file gives to the attributes that have a {@code from}, and to the ids of its rows.
 *
 * @param tableFiles the table's files, loaded or waiting, whose names may prove the order of day and month
 */
record FileValues(TableSpec spec, Supplier<List<FileFacts>> tableFiles) {
    /** Returns the values of each feed. */
    List<GivenValues> of(List<Feed> feeds) throws IOException {
        List<Attribute> filled = spec.attributes().stream()
                .filter(attribute -> attribute.from() != null)
                .toList();
        if (filled.isEmpty() && !spec.hasRowIds()) {
            return Collections.nCopies(feeds.size(), GivenValues.NONE);
        }
        Rules rules = new Rules(spec, true, Instant.now());
        List<FileFacts> names = new ArrayList<>(
                feeds.stream().map(feed -> feed.provenance().name()).toList());
        boolean needsOrder = filled.stream().anyMatch(attribute -> kindOf(attribute) == FileValue.Kind.FILE_DATE)
                && rules.dateOrdersOf(names).size() > 1;
        names.addAll(needsOrder ? tableFiles.get() : List.of());
        List<NameDateOrder> orders = rules.dateOrdersOf(names);
        List<GivenValues> all = new ArrayList<>();
        for (Feed feed : feeds) {
            all.add(of(feed.provenance(), filled, rules, orders));
        }
        return all;
    }

    private static FileValue.Kind kindOf(Attribute attribute) {
        return Objects.requireNonNull(attribute.from()).kind();
    }

    private GivenValues of(Provenance file, List<Attribute> filled, Rules rules, List<NameDateOrder> orders)
            throws IOException {
        FileFacts name = file.name();
        IdSeed seed = spec.hasRowIds()
                ? new IdSeed(() -> RowIds.Seed.of(List.of(
                        name.name(),
                        Objects.toString(name.sheet(), ""),
                        file.hash().get())))
                : null;
        Map<String, String> values = new HashMap<>();
        try {
            for (Attribute attribute : filled) {
                FileValue from = Objects.requireNonNull(attribute.from());
                Optional<String> value =
                        switch (from.kind()) {
                            case FILE_DATE -> dateOf(rules.firstDaysOf(name, orders));
                            case FILE_NAME ->
                                Optional.of(FileName.of(name.name()).withoutFolder());
                            case SHEET -> Optional.ofNullable(name.sheet());
                            case LOAD_TIME ->
                                Optional.of(file.loaded()
                                        .truncatedTo(ChronoUnit.MILLIS)
                                        .toString());
                            case GROUP -> groupOf(name, from.name());
                            case ENVELOPE ->
                                Preview.envelopeValue(
                                        new Input(
                                                file.content().get(),
                                                FileName.of(name.name()).withoutFolder(),
                                                Limits.of(spec.metadata())),
                                        spec,
                                        from.path());
                        };
                if (value.isEmpty() && attribute.defaultValue() == null) {
                    throw missing(attribute, from);
                }
                values.put(attribute.finalName(), value.orElse(""));
            }
            return new GivenValues(values, null, seed);
        } catch (AutoloadException refusal) {
            if (refusal.code().owner() != ErrorCode.Owner.DATA) {
                throw refusal;
            }
            return new GivenValues(Map.of(), refusal.problem(), seed);
        }
    }

    private static Optional<String> dateOf(List<LocalDate> readings) {
        if (readings.size() > 1) {
            throw ErrorCode.FILE_IN_DOUBT.exception(
                    "The date in its name may be " + readings.get(0) + " or " + readings.get(1)
                            + ", and no name of the table's files shows which. Set `nameDateOrder` in the spec, and retry the file.");
        }
        return readings.stream().findFirst().map(LocalDate::toString);
    }

    /** A pattern is tried as routing tries it: on the path and on the name alone, and for a member also with its archive's suffix. */
    private Optional<String> groupOf(FileFacts file, String group) {
        Pattern pattern = Objects.requireNonNull(spec.pattern());
        return file.routedNames().stream()
                .map(pattern::matcher)
                .filter(Matcher::matches)
                .findFirst()
                .map(match -> Objects.toString(match.group(group), ""));
    }

    private static AutoloadException missing(Attribute attribute, FileValue from) {
        String lack =
                switch (from.kind()) {
                    case FILE_DATE -> "its name has no date";
                    case SHEET -> "it is no workbook";
                    case GROUP -> "its name does not match the table's `pattern`";
                    case ENVELOPE, FILE_NAME, LOAD_TIME ->
                        "it has no single value at that path, and no group of the table's `pattern` has that name";
                };
        return ErrorCode.FILE_WRONG_TABLE.exception("The column '" + attribute.finalName() + "' has `from: "
                + from.name() + "` (" + from.place() + "), but " + lack
                + ". Correct the file or the spec, or give the column a `default`, and retry the file.");
    }
}

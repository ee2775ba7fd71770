package dev.autoload.format.json;

import dev.autoload.format.document.Envelope;
import dev.autoload.format.document.Member;
import dev.autoload.format.document.RecordChoice;
import dev.autoload.format.document.Vocabulary;
import dev.autoload.format.json.FirstObject.Fate;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Decides whether a JSON object is a wrapper around records, or is itself one record. */
final class JsonWrappers {
    private JsonWrappers() {}

    /** A member that may hold the records, and its dotted path. */
    record Candidate(String path, JsonOutline list) {
        Candidate under(JsonOutline holder) {
            return new Candidate(holder.name() + "." + path, list);
        }

        long objects() {
            return list.objects();
        }

        /** Counts the keys of its records that are among the columns. */
        long fit(List<String> columns) {
            return RecordChoice.countKnown(list.recordKeys(), columns);
        }
    }

    /** Returns where the object has its records, unless it is one itself. The columns are the table's, if any. */
    static Optional<Candidate> find(FirstObject object, List<String> columns) {
        JsonOutline top = object.outline();
        Optional<Candidate> best = hugeListIn(top).or(() -> listIn(top));
        if (best.isEmpty() || object.fate() == Fate.FOLLOWED) {
            return Optional.empty();
        }
        Candidate candidate = lists(top)
                .filter(list -> list.fit(columns) > 0)
                .max(Comparator.comparingLong(list -> list.fit(columns)))
                .orElse(best.get());
        if (isColumn(candidate, top, columns) || isKnownRecord(top, candidate.fit(columns), columns)) {
            return Optional.empty();
        }
        // Read as a wrapper, a broken document fails whole, and none of its nested objects passes for a record.
        boolean isWrapper = object.fate() == Fate.BROKEN
                || candidate.list().isHuge()
                || (object.fate() == Fate.UNFINISHED && top.keys().contains(candidate.path()))
                || fitsBetterThanTop(candidate, top, columns)
                || (object.fate() == Fate.ALONE && hasOnlyEnvelope(top, candidate.path()));
        return isWrapper ? Optional.of(candidate) : Optional.empty();
    }

    /** Returns one choice for one or more objects, each of which starts a file and is not broken. */
    static RecordChoice among(List<FirstObject> objects) {
        Optional<Candidate> records = objects.stream()
                .flatMap(object -> find(object, List.of()).stream())
                .max(Comparator.comparingLong(Candidate::objects));
        if (records.isEmpty()) {
            return whole(objects.get(0));
        }
        String path = records.get().path();
        boolean mayBeWhole = objects.stream().noneMatch(object -> object.fate() == Fate.UNFINISHED);
        return objects.stream()
                .filter(object ->
                        mayBeWhole && object.outline().memberTowards(path).isPresent())
                .filter(object -> object.startsJsonLines() || !hasOnlyEnvelope(object.outline(), path))
                .findFirst()
                .map(JsonWrappers::whole)
                .orElse(new RecordChoice(path, null, records.get().list().recordKeys()));
    }

    private static RecordChoice whole(FirstObject object) {
        return new RecordChoice(null, null, object.outline().recordKeys());
    }

    /** Returns whether the object's own members fit the table's columns at least as well as its list's do. */
    static boolean isKnownRecord(JsonOutline top, long fitOfList, List<String> columns) {
        long own = RecordChoice.countKnown(top.keys(), columns);
        return own > 0 && own * 2 >= top.keys().size() && own >= fitOfList;
    }

    /** Returns whether the table stores the list as a column. */
    private static boolean isColumn(Candidate candidate, JsonOutline top, List<String> columns) {
        List<String> name = top.memberTowards(candidate.path()).map(JsonOutline::name).stream()
                .toList();
        return RecordChoice.countKnown(name, columns) > 0
                && RecordChoice.countKnown(name, candidate.list().recordKeys()) == 0;
    }

    private static boolean fitsBetterThanTop(Candidate candidate, JsonOutline top, List<String> columns) {
        long own = RecordChoice.countKnown(top.keys(), columns);
        return candidate.fit(columns) > own
                || (!columns.isEmpty() && own == 0 && Vocabulary.isUsualList(candidate.path()));
    }

    private static Stream<Candidate> lists(JsonOutline holder) {
        return holder.members().stream()
                .filter(member -> member.isList() && !member.name().isEmpty())
                .map(member -> new Candidate(member.name(), member));
    }

    private static Optional<Candidate> hugeListIn(JsonOutline holder) {
        return holder.members().stream()
                .flatMap(member -> member.isHuge()
                        ? Stream.of(new Candidate(member.name(), member))
                        : hugeListIn(member).map(inner -> inner.under(member)).stream())
                .findFirst();
    }

    /** Returns the likeliest place of records in the object, whatever stands beside it. */
    private static Optional<Candidate> listIn(JsonOutline holder) {
        Comparator<Candidate> likeliness = Comparator.comparing((Candidate list) -> list.objects() > 0)
                .thenComparing(list -> Vocabulary.isUsualList(list.path()))
                .thenComparing(list -> isData(list.list(), holder))
                .thenComparingLong(Candidate::objects);
        return lists(holder)
                .filter(list ->
                        list.objects() > 0 ? !Vocabulary.isEnvelopeBlock(list.path()) : isData(list.list(), holder))
                .max(likeliness)
                .or(() -> nestedListIn(holder))
                .or(() -> countedIn(holder))
                .or(() -> lists(holder)
                        .filter(list -> list.objects() > 0 || holder.members().size() == 1)
                        .max(likeliness));
    }

    private static Optional<Candidate> nestedListIn(JsonOutline holder) {
        return holder.members().stream()
                .filter(member -> member.isObject() && isData(member, holder))
                .flatMap(member -> listIn(member).stream().map(inner -> inner.under(member)))
                .max(Comparator.comparingLong(Candidate::objects));
    }

    /**
     * Returns a member that stands in for the list: a null beside a count of 0 or under a usual name for a list, or one
     * bare object beside a count of 1.
     */
    private static Optional<Candidate> countedIn(JsonOutline holder) {
        return holder.members().stream()
                .filter(member -> (member.isNull() || member.isObject()) && isData(member, holder))
                .findFirst()
                .filter(member -> new Envelope(holder.name(), member.name())
                                .counts(member.isNull() ? 0 : 1, holder.beside(member))
                        || (member.isNull() && Vocabulary.isUsualList(member.name())))
                .map(member -> new Candidate(member.name(), member));
    }

    private static boolean isData(JsonOutline member, JsonOutline holder) {
        return Vocabulary.isUsualList(member.name()) || new Envelope(holder.name(), "").isData(member.asMember());
    }

    /** Returns whether all that stands beside the path, at each of its steps, is envelope. */
    private static boolean hasOnlyEnvelope(JsonOutline holder, String path) {
        Optional<JsonOutline> step = holder.memberTowards(path);
        if (step.isEmpty()) {
            return true;
        }
        String name = step.get().name();
        List<Member> beside = holder.beside(step.get()).stream()
                .filter(member -> !isUnusedList(member))
                .toList();
        return (beside.stream().anyMatch(JsonWrappers::marksStandard)
                        || new Envelope(holder.name(), name).takes(beside))
                && (name.equals(path) || hasOnlyEnvelope(step.get(), path.substring(name.length() + 1)));
    }

    private static boolean isUnusedList(Member member) {
        return Vocabulary.isUsualList(member.name())
                && !member.isList()
                && member.value().isEmpty()
                && member.fields().isEmpty();
    }

    /** Returns whether the member marks GeoJSON, a JSON Feed, or a page of Spring Data or of Google. */
    static boolean marksStandard(Member member) {
        return switch (member.name()) {
            case "type" -> member.value().equals("FeatureCollection");
            case "version" -> member.value().contains("jsonfeed.org/");
            case "kind" -> member.value().contains("#") && member.value().endsWith("ListResponse");
            case "pageable" -> true;
            default -> false;
        };
    }
}

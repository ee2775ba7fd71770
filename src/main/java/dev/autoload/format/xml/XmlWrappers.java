package dev.autoload.format.xml;

import dev.autoload.format.document.Envelope;
import dev.autoload.format.document.Member;
import dev.autoload.format.document.RecordChoice;
import dev.autoload.format.document.Vocabulary;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Decides whether an XML element is a wrapper around records, or is itself one record. */
final class XmlWrappers {
    /** Maps the roots of RSS 2, Atom and RSS 1 to their records. All else in those roots describes the feed. */
    private static final Map<String, String> FEEDS = Map.of("rss", "item", "feed", "entry", "RDF", "item");

    /** Up to this many other records, or a tenth of the list, count as strays among the list's records. */
    private static final int FEW = 10;

    private XmlWrappers() {}

    static boolean isFeed(String rootName, String recordName) {
        return recordName.equals(FEEDS.get(rootName));
    }

    /**
     * Returns the records, which may be the root, or empty for a delivery that has none.
     *
     * @param mayBeWhole whether the document is small enough to be one record
     * @param columns those of the table, if it has any
     */
    static Optional<XmlOutline> recordsIn(XmlOutline root, boolean mayBeWhole, List<String> columns) {
        Optional<XmlOutline> entries = root.descendants()
                .filter(element -> isFeed(root.name(), element.name()))
                .findFirst();
        XmlOutline candidate = entries.or(() -> RecordCandidates.in(root)).orElse(root);
        boolean isSure = entries.isPresent() || (!mayBeWhole && candidate.count() > 1);
        if (!isSure && isEmptyDelivery(root) && RecordChoice.countKnown(root.fieldNames(), columns) == 0) {
            return Optional.empty();
        }
        // Of those that fit the table equally well, the first is taken.
        return Stream.of(isSure ? candidate : outermostRecord(root, candidate), candidate, root)
                .max(Comparator.comparingLong(element -> RecordChoice.countKnown(element.fieldNames(), columns)));
    }

    /** Returns the first element on the way to the candidate that has data of its own, or else the candidate. */
    private static XmlOutline outermostRecord(XmlOutline holder, XmlOutline candidate) {
        return holder.children().stream()
                .filter(step -> step.equals(candidate) || candidate.isInside(step))
                .filter(step -> isWrapper(holder, step, candidate))
                .findFirst()
                .map(step -> outermostRecord(step, candidate))
                .orElse(holder);
    }

    private static boolean isWrapper(XmlOutline holder, XmlOutline step, XmlOutline records) {
        Envelope envelope = new Envelope(holder.name(), records.name());
        List<Member> beside = new ArrayList<>(holder.attributes());
        holder.children().stream()
                .filter(child -> !child.equals(step) && !holdsMoreOf(records, child))
                .filter(child -> !(step.equals(records) && isStray(child, records, envelope)))
                .forEach(child -> beside.add(child.asMember()));
        return !holder.hasText() && envelope.takes(beside);
    }

    private static boolean holdsMoreOf(XmlOutline records, XmlOutline other) {
        return !other.hasAttributes()
                && !other.children().isEmpty()
                && other.children().stream()
                        .allMatch(child -> child.name().equals(records.name()) && child.resembles(records));
    }

    /**
     * Returns whether the other element is one of a few strays in what is plainly a list. They are rejected, which
     * beats making one row of the whole list.
     */
    private static boolean isStray(XmlOutline other, XmlOutline records, Envelope envelope) {
        return other.hasFields()
                && envelope.isData(other.asMember())
                && other.count() <= Math.min(records.count(), Math.max(FEW, records.count() / FEW))
                && (records.isListed()
                        || (envelope.isContainer() && other.resembles(records) && other.count() < records.count()));
    }

    /** Returns whether the document is an empty delivery. With no row tag to go by, it must show itself to be one. */
    private static boolean isEmptyDelivery(XmlOutline root) {
        if (!root.hasContent()) {
            return true;
        }
        Envelope envelope = new Envelope(root.name(), "");
        List<Member> members = root.fields();
        List<XmlOutline> blocks = root.children().stream()
                .filter(child -> child.hasFields() || isEmptyList(child))
                .toList();
        boolean isBareFrame = envelope.isContainer()
                && !blocks.isEmpty()
                && blocks.stream().allMatch(block -> isEmptyList(block) || Vocabulary.isHeader(block.name()))
                && blocks.stream().allMatch(block -> block.count() == 1);
        return isFeedWithoutEntries(root) || (isQuietDay(root, "") && (envelope.counts(0, members) || isBareFrame));
    }

    /** Returns whether a document that has no record of this name is all envelope, and reports no error. */
    static boolean isQuietDay(XmlOutline root, String recordName) {
        return (isFeed(root.name(), recordName) && isFeedWithoutEntries(root))
                || (hasOnlyEnvelope(root, recordName)
                        && new Envelope(root.name(), recordName).allowsNoRecords(root.fields()));
    }

    private static boolean isFeedWithoutEntries(XmlOutline root) {
        List<String> fields = root.fieldNames();
        return FEEDS.containsKey(root.name())
                && (fields.contains("channel") || fields.containsAll(List.of("title", "updated")))
                && root.children().stream()
                        .noneMatch(child -> child.count() > 1
                                && child.hasValues()
                                && !child.name().equals("author"));
    }

    private static boolean hasOnlyEnvelope(XmlOutline holder, String recordName) {
        Envelope envelope = new Envelope(holder.name(), recordName);
        List<Member> members = holder.fields();
        return (envelope.isContainer() || envelope.announcesRecords(members))
                && !holder.hasText()
                && holder.children().stream()
                        .allMatch(child -> isEmptyList(child)
                                || (!child.isListed() && !envelope.isData(child.asMember()))
                                || (child.count() == 1
                                        && !child.children().isEmpty()
                                        && new Envelope(child.name(), recordName).isContainer()
                                        && hasOnlyEnvelope(child, recordName)));
    }

    private static boolean isEmptyList(XmlOutline element) {
        Envelope envelope = new Envelope(element.name(), "");
        return element.count() == 1
                && !element.hasContent()
                && envelope.isContainer()
                && envelope.takes(element.attributes());
    }
}

package dev.autoload.format.xml;

import dev.autoload.format.document.Envelope;
import dev.autoload.format.document.Vocabulary;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the elements that are likeliest to be the records. {@link XmlWrappers} judges what stands beside them. */
final class RecordCandidates {
    /** A wrapper's records must be this many times heavier to win over repeated elements beside the wrapper. */
    private static final int CLEARLY_HEAVIER = 4;

    private RecordCandidates() {}

    /** Returns the likeliest records, or empty when only the root itself could be a record. */
    static Optional<XmlOutline> in(XmlOutline root) {
        return listIn(root).or(() -> heaviest(repeatedIn(root))).or(() -> onlyChild(root));
    }

    /** Returns the list that this element, or a wrapper under it, holds. */
    private static Optional<XmlOutline> listIn(XmlOutline holder) {
        // Repeated plain values among other children are a field of one record, such as an album's genres.
        Optional<XmlOutline> own = heaviest(repeatedIn(holder).filter(XmlOutline::hasFields))
                .or(() -> heaviest(holder.children().stream()
                        .filter(child -> child.isListed() && (child.hasFields() || child.count() > 1))))
                .or(() -> heaviest(
                        repeatedIn(holder).filter(child -> holder.children().size() == 1 || holder.isUnfinished())));
        // A list under an element with values of its own is a field of one record, unless that would be too long.
        boolean mereWrapper = !holder.hasValues() || holder.isUnfinished();
        Optional<XmlOutline> wrapped = heaviest(holder.children().stream()
                .filter(child -> child.count() == 1 && !own.equals(Optional.of(child)))
                .filter(child -> !isEnvelopeBesideRecords(child, holder))
                .flatMap(child -> listIn(child).stream())
                .filter(list -> mereWrapper || (holder.isRoot() && list.hasFields())));
        if (own.isEmpty() || wrapped.isEmpty()) {
            return own.or(() -> wrapped);
        }
        return wrapped.get().weight() > CLEARLY_HEAVIER * own.get().weight() ? wrapped : own;
    }

    /**
     * Returns whether the child is an envelope's block, such as a header, beside something that could be the records. A
     * list in such a block is then not taken for the records.
     */
    private static boolean isEnvelopeBesideRecords(XmlOutline child, XmlOutline holder) {
        return Vocabulary.isEnvelopeBlock(child.name())
                && holder.children().stream()
                        .anyMatch(other -> other.hasFields() && !Vocabulary.isEnvelopeBlock(other.name()));
    }

    /**
     * Returns the only child, or the only one beside a delivery's envelope. If that merely wraps another element,
     * returns the inner one.
     */
    private static Optional<XmlOutline> onlyChild(XmlOutline holder) {
        List<XmlOutline> children =
                holder.children().size() == 1 ? List.copyOf(holder.children()) : announcedIn(holder);
        if (children.size() != 1) {
            return Optional.empty();
        }
        XmlOutline child = children.get(0);
        boolean mayWrap = new Envelope(child.name(), "").isContainer()
                || (!child.hasAttributes() && child.children().size() == 1);
        return Optional.of(
                onlyChild(child).filter(inner -> mayWrap && inner.hasFields()).orElse(child));
    }

    private static List<XmlOutline> announcedIn(XmlOutline holder) {
        Envelope envelope = new Envelope(holder.name(), "");
        return envelope.announcesRecords(holder.fields())
                ? holder.children().stream()
                        .filter(child -> child.hasFields() && envelope.isData(child.asMember()))
                        .toList()
                : List.of();
    }

    private static Stream<XmlOutline> repeatedIn(XmlOutline holder) {
        return holder.children().stream().filter(child -> child.count() > 1);
    }

    private static Optional<XmlOutline> heaviest(Stream<XmlOutline> candidates) {
        return candidates.max(Comparator.comparingLong(XmlOutline::weight));
    }
}

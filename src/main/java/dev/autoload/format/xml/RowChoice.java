package dev.autoload.format.xml;

import java.io.Serializable;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Which elements are the records.
 *
 * @param path their name, after those of their nearest parents where the name alone would take in something else;
 *     empty for a document with nothing in it
 * @param mayBeEmpty a document with no such element is an empty delivery, and not the wrong document
 * @param isReplay the names are those that an earlier reading gave, so their prefixes stay
 */
record RowChoice(List<String> path, boolean rootIsRecord, boolean mayBeEmpty, boolean isReplay)
        implements Serializable {
    static final String REPLAY_ROOT = "autoload-replay";

    /** How many times heavier a wrapper's records must be to win over repeated elements beside the wrapper. */
    private static final int CLEARLY_HEAVIER = 4;

    private static final List<String> LIST_ENDINGS = List.of("s", "es", "list", "slist", "set", "collection", "array");

    RowChoice {
        path = List.copyOf(path);
    }

    String tag() {
        return String.join("/", path);
    }

    String localName() {
        return path.isEmpty() ? "" : Names.local(path.get(path.size() - 1));
    }

    /** Prefixes count only where both names have one. */
    static boolean matches(String wanted, String sourceName) {
        if (wanted.equals(sourceName)) {
            return true;
        }
        return wanted.indexOf(':') < 0
                ? sourceName.endsWith(wanted) && sourceName.indexOf(':') == sourceName.length() - wanted.length() - 1
                : Names.local(wanted).equals(sourceName);
    }

    /** The tag holds a name. */
    static RowChoice stated(String rowTag, Outline root) {
        List<String> path = Arrays.stream(rowTag.split("/"))
                .map(String::strip)
                .filter(name -> !name.isEmpty())
                .toList();
        String name = Names.local(path.get(path.size() - 1));
        boolean rootIsRecord = root.name().equals(name) && !holdsRecordsNamed(root, name);
        boolean hasEmptyList = !root.hasContent()
                || isListOf(root.name(), name)
                || root.descendants()
                        .anyMatch(element ->
                                !element.hasContent() && (!element.hasAttributes() || isListOf(element.name(), name)));
        boolean hasOtherRecords = root.descendants()
                .anyMatch(element -> element.hasFields() && (element.count() > 1 || isListed(element)));
        boolean mayBeEmpty = hasEmptyList && !hasOtherRecords && !root.isUnfinished();
        return new RowChoice(path, rootIsRecord, mayBeEmpty, root.name().equals(REPLAY_ROOT));
    }

    private static boolean holdsRecordsNamed(Outline root, String name) {
        return recordsIn(root).filter(records -> records.name().equals(name)).isPresent();
    }

    static RowChoice detected(Outline root) {
        boolean isReplay = root.name().equals(REPLAY_ROOT);
        if (!root.hasContent()) {
            return new RowChoice(List.of(), false, true, isReplay);
        }
        Optional<Outline> records = isReplay ? root.children().stream().findFirst() : recordsIn(root);
        List<String> path = records.map(found -> pathTo(found, root)).orElse(List.of(root.name()));
        return new RowChoice(path, records.isEmpty(), false, isReplay);
    }

    /** Empty when the root is itself the one record. */
    private static Optional<Outline> recordsIn(Outline root) {
        return listIn(root).or(() -> heaviest(repeatedIn(root))).or(() -> onlyChild(root));
    }

    /** The list that this element, or a wrapper under it, holds. */
    private static Optional<Outline> listIn(Outline holder) {
        // Repeated plain values among other children are a field of one record, such as an album's genres.
        Optional<Outline> own = heaviest(repeatedIn(holder).filter(Outline::hasFields))
                .or(() -> heaviest(holder.children().stream()
                        .filter(child -> isListed(child) && (child.hasFields() || child.count() > 1))))
                .or(() -> heaviest(
                        repeatedIn(holder).filter(child -> holder.children().size() == 1 || holder.isUnfinished())));
        // So is a list under something with values of its own, unless that is too long to be one record.
        boolean mereWrapper = !holder.hasValues() || holder.isUnfinished();
        Optional<Outline> wrapped = heaviest(holder.children().stream()
                .filter(child -> child.count() == 1 && !own.equals(Optional.of(child)))
                .flatMap(child -> listIn(child).stream())
                .filter(list -> mereWrapper || (holder.isRoot() && list.hasFields())));
        if (own.isEmpty() || wrapped.isEmpty()) {
            return own.or(() -> wrapped);
        }
        return wrapped.get().weight() > CLEARLY_HEAVIER * own.get().weight() ? wrapped : own;
    }

    /** The only child, or what that merely wraps. */
    private static Optional<Outline> onlyChild(Outline holder) {
        if (holder.children().size() != 1) {
            return Optional.empty();
        }
        Outline child = holder.children().iterator().next();
        return Optional.of(onlyChild(child)
                .filter(inner -> !child.hasAttributes() && inner.hasFields())
                .orElse(child));
    }

    private static Stream<Outline> repeatedIn(Outline holder) {
        return holder.children().stream().filter(child -> child.count() > 1);
    }

    private static Optional<Outline> heaviest(Stream<Outline> candidates) {
        return candidates.max(Comparator.comparingLong(Outline::weight));
    }

    /** Whether its parent is named as a list of it, which makes even a single one a record. */
    private static boolean isListed(Outline element) {
        return isListOf(element.path(2).get(0), element.name());
    }

    private static boolean isListOf(String listName, String itemName) {
        String list = folded(listName);
        String item = folded(itemName);
        return (item.endsWith("y") && list.equals(item.replaceFirst("y$", "ies")))
                || list.equals("arrayof" + item)
                || LIST_ENDINGS.stream().anyMatch(ending -> list.equals(item + ending));
    }

    private static String folded(String name) {
        return name.toLowerCase(Locale.ROOT).replace("_", "").replace("-", "");
    }

    private static List<String> pathTo(Outline records, Outline root) {
        List<Outline> namesakes = root.descendants()
                .filter(other -> other.name().equals(records.name()) && !other.equals(records))
                .filter(other -> records.isInside(other) || !(other.isInside(records) || other.resembles(records)))
                .toList();
        int length = 1;
        while (isAmbiguous(records, namesakes, length)) {
            length++;
        }
        return records.path(length);
    }

    private static boolean isAmbiguous(Outline records, List<Outline> namesakes, int length) {
        List<String> path = records.path(length);
        return path.size() == length
                && namesakes.stream().anyMatch(other -> other.path(length).equals(path));
    }
}

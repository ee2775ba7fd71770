package dev.autoload.format.xml;

import dev.autoload.format.document.Vocabulary;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * Describes which elements are the records.
 *
 * @param path their name, after those of their nearest parents where the name alone would take in something else;
 *     empty for a document with nothing in it
 * @param isAnchored the tag starts with a slash, which tells the root from elements of its name inside it
 * @param mayBeEmpty a document with no such element is an empty delivery, and not the wrong document
 * @param isReplay the names are those that an earlier reading gave, so their prefixes stay
 */
record RowChoice(List<String> path, boolean rootIsRecord, boolean isAnchored, boolean mayBeEmpty, boolean isReplay)
        implements Serializable {
    static final String REPLAY_ROOT = "autoload-replay";

    RowChoice {
        path = List.copyOf(path);
    }

    String tag() {
        return (isAnchored ? "/" : "") + String.join("/", path);
    }

    String localName() {
        return path.isEmpty() ? "" : XmlNames.local(path.get(path.size() - 1));
    }

    /** Prefixes count only where both names have one. */
    static boolean matches(String wanted, String sourceName) {
        if (wanted.equals(sourceName)) {
            return true;
        }
        return wanted.indexOf(':') < 0
                ? sourceName.endsWith(wanted) && sourceName.indexOf(':') == sourceName.length() - wanted.length() - 1
                : XmlNames.local(wanted).equals(sourceName);
    }

    static RowChoice stated(String rowTag, XmlOutline root) {
        List<String> path = Arrays.stream(rowTag.split("/"))
                .map(String::strip)
                .filter(name -> !name.isEmpty())
                .toList();
        String name = XmlNames.local(path.get(path.size() - 1));
        boolean isAnchored =
                rowTag.startsWith("/") && path.size() == 1 && root.name().equals(name);
        boolean rootIsRecord = isAnchored || (root.name().equals(name) && !holdsRecordsNamed(root, name));
        boolean hasEmptyList = !root.hasContent()
                || Vocabulary.isListOf(root.name(), name)
                || root.descendants()
                        .anyMatch(element -> !element.hasContent()
                                && (!element.hasAttributes() || Vocabulary.isListOf(element.name(), name)));
        boolean hasOtherRecords = root.descendants()
                .anyMatch(element -> element.hasFields() && (element.count() > 1 || element.isListed()));
        boolean isReplay = root.name().equals(REPLAY_ROOT);
        boolean isQuiet = (hasEmptyList && !hasOtherRecords) || XmlWrappers.isQuietDay(root, name);
        return new RowChoice(path, rootIsRecord, isAnchored, isReplay || (isQuiet && !root.isUnfinished()), isReplay);
    }

    private static boolean holdsRecordsNamed(XmlOutline root, String name) {
        return RecordCandidates.in(root)
                .filter(records -> records.name().equals(name))
                .isPresent();
    }

    /**
     * Chooses the records of a document that has no stated tag.
     *
     * @param mayBeWhole whether the document is small enough to be one record
     * @param columns those of the table, if it has any
     */
    static RowChoice detected(XmlOutline root, boolean mayBeWhole, List<String> columns) {
        boolean isReplay = root.name().equals(REPLAY_ROOT);
        Optional<XmlOutline> records =
                isReplay ? root.children().stream().findFirst() : XmlWrappers.recordsIn(root, mayBeWhole, columns);
        if (records.isEmpty()) {
            return new RowChoice(List.of(), false, false, true, isReplay);
        }
        return records.get().isRoot()
                ? new RowChoice(List.of(root.name()), true, holdsRecordsNamed(root, root.name()), false, isReplay)
                : new RowChoice(pathTo(records.get(), root), false, false, false, isReplay);
    }

    private static List<String> pathTo(XmlOutline records, XmlOutline root) {
        List<XmlOutline> namesakes = root.descendants()
                .filter(other -> other.name().equals(records.name()) && !other.equals(records))
                .filter(other -> records.isInside(other) || !(other.isInside(records) || other.resembles(records)))
                .toList();
        for (int length = 1; ; length++) {
            List<String> path = records.path(length);
            if (path.size() < length
                    || namesakes.stream()
                            .noneMatch(other -> other.path(path.size()).equals(path))) {
                return path;
            }
        }
    }
}

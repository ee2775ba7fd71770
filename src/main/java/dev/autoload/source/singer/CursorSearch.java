package dev.autoload.source.singer;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Looks in a stream's rows and bookmarks for signs that equal rows are the same rows, where the tap names no cursor. */
final class CursorSearch {
    private static final Pattern DAY = Pattern.compile("\\d{4}-\\d\\d-\\d\\d");
    private static final Pattern NUMBER = Pattern.compile("-?\\d{1,40}(\\.\\d{1,40})?");

    private final boolean isBookmarkATime;
    private final boolean hasGoneBack;
    private final Set<String> oldMarks;
    private final Set<String> newMarks;
    private final Set<String> columnsWithOldMark = new HashSet<>();
    private final Map<String, String> greatest = new HashMap<>();
    private boolean hasTimes;

    CursorSearch(StreamPlace from, StreamPlace to) {
        isBookmarkATime = from.marks().values().stream().anyMatch(CursorSearch::isTime);
        hasGoneBack = isBefore(to, from);
        oldMarks = marksOnlyIn(from, to);
        newMarks = marksOnlyIn(to, from);
    }

    /** Tells whether the places differ only in numbers, each of which is lower in the first. */
    private static boolean isBefore(StreamPlace place, StreamPlace other) {
        return place.marks().keySet().equals(other.marks().keySet())
                && place.marks().entrySet().stream().allMatch(mark -> {
                    String later = other.marks().getOrDefault(mark.getKey(), "");
                    return later.equals(mark.getValue())
                            || (areNumbers(mark.getValue(), later)
                                    && greater(mark.getValue(), later).equals(later));
                });
    }

    private static boolean areNumbers(String one, String other) {
        return NUMBER.matcher(one).matches() && NUMBER.matcher(other).matches();
    }

    private static Set<String> marksOnlyIn(StreamPlace place, StreamPlace other) {
        return place.marks().entrySet().stream()
                .filter(mark -> !mark.getValue().equals(other.marks().get(mark.getKey())))
                .map(Map.Entry::getValue)
                .collect(Collectors.toSet());
    }

    void see(KeylessRow row) {
        hasTimes = hasTimes || holdsTime(row.members());
        row.members().forEachEntry((column, value) -> {
            if (value.isTextual() || value.isNumber()) {
                greatest.merge(column, value.asText(), CursorSearch::greater);
                if (oldMarks.contains(value.asText())) {
                    columnsWithOldMark.add(column);
                }
            }
        });
    }

    /** Tells whether the bookmark has gone back, or a column runs from the old bookmark up to the new. */
    boolean showsRereading() {
        return hasGoneBack || columnsWithOldMark.stream().map(greatest::get).anyMatch(newMarks::contains);
    }

    /** Tells whether the bookmark is a time and the rows have times. */
    boolean showsTimes() {
        return isBookmarkATime && hasTimes;
    }

    private static boolean holdsTime(JsonNode value) {
        return value.isTextual()
                ? isTime(value.textValue())
                : value.valueStream().anyMatch(CursorSearch::holdsTime);
    }

    private static boolean isTime(String text) {
        return DAY.matcher(text).lookingAt();
    }

    private static String greater(String one, String other) {
        int order =
                areNumbers(one, other) ? new BigDecimal(one).compareTo(new BigDecimal(other)) : one.compareTo(other);
        return order >= 0 ? one : other;
    }
}

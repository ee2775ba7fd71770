package dev.autoload.infer;

import dev.autoload.format.FieldFacts;
import dev.autoload.problem.Notice;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

final class FileNotices {
    private static final int MOST_NAMES = 10;

    private final List<Notice> notices = new ArrayList<>();

    void note(List<String> path, String predicate) {
        notices.add(Notice.note(column(path) + " " + predicate));
    }

    void warn(List<String> path, String predicate) {
        warn(column(path) + " " + predicate);
    }

    void note(String message) {
        notices.add(Notice.note(message));
    }

    void warn(String message) {
        notices.add(Notice.warning(message));
    }

    /** Takes back the notices about the members of a struct, when it is not to be one after all. */
    void forgetMembersOf(List<String> path) {
        String start = column(FieldFacts.pathOf(path, ""));
        notices.removeIf(notice -> notice.message().regionMatches(0, start, 0, start.length() - 1));
    }

    List<Notice> all() {
        return notices;
    }

    static String column(List<String> path) {
        return "Column '" + String.join(".", path) + "'";
    }

    static String listed(List<String> names) {
        String first =
                names.stream().limit(MOST_NAMES).map(name -> "'" + name + "'").collect(Collectors.joining(", "));
        return names.size() > MOST_NAMES ? first + " and " + (names.size() - MOST_NAMES) + " more" : first;
    }
}

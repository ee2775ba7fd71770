package dev.autoload.progress;

import dev.autoload.problem.Notice;
import dev.autoload.problem.Words;
import dev.autoload.spec.TableId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** A run's notices, each with the files or tables that it is about. */
final class NoticeList {
    /** Up to this many files are each named, and each get their own line numbers and examples. */
    private static final int MOST_NAMED = 3;

    private record Told(Notice notice, Set<String> subjects, boolean isOfTables) {
        boolean hasSubject() {
            return !subjects.equals(Set.of(""));
        }

        String first() {
            return subjects.iterator().next();
        }

        Notice withSubjects() {
            String lead = subjects.size() <= MOST_NAMED
                    ? String.join(", ", subjects)
                    : first() + " and " + (subjects.size() - 1) + " more ("
                            + Words.count(subjects.size(), isOfTables ? "table" : "file") + ")";
            return lead.isEmpty() ? notice : notice.about(lead);
        }

        /** Drops the details in which notices of a kind differ. A table's is given once, so all its words count. */
        Notice kind() {
            String message = notice.message();
            String kind = hasSubject() ? MessageKind.of(message) : MessageKind.keepingQuotes(message);
            return isOfTables ? notice : new Notice(notice.level(), kind);
        }
    }

    private final Map<Notice, Told> byNotice = new LinkedHashMap<>();

    /** Adds a notice about a subject, which is a table, a file's name, or empty. */
    void add(Object subject, Notice notice) {
        subjectsOf(notice, subject instanceof TableId).add(subject.toString());
    }

    private Set<String> subjectsOf(Notice notice, boolean isOfTables) {
        return byNotice.computeIfAbsent(notice, unused -> new Told(notice, new LinkedHashSet<>(), isOfTables))
                .subjects();
    }

    /** Adds the other list's notices that pass the test. The test sees each notice as {@link #each} returns it. */
    void addFrom(NoticeList other, Predicate<Notice> isWanted) {
        for (Told told : other.byNotice.values()) {
            if (isWanted.test(told.withSubjects())) {
                subjectsOf(told.notice(), told.isOfTables()).addAll(told.subjects());
            }
        }
    }

    boolean isEmpty() {
        return byNotice.isEmpty();
    }

    List<Notice> each() {
        return byNotice.values().stream().map(Told::withSubjects).toList();
    }

    /** Returns one notice with a count in place of many that differ only in numbers, example values and file names. */
    List<Notice> summary() {
        Map<Notice, List<Told>> byKind = new LinkedHashMap<>();
        byNotice.values()
                .forEach(told -> byKind.computeIfAbsent(told.kind(), kind -> new ArrayList<>())
                        .add(told));
        return byKind.values().stream()
                .flatMap(alike -> summaryOf(alike).stream())
                .toList();
    }

    private static List<Notice> summaryOf(List<Told> alike) {
        Told first = alike.get(0);
        long count = first.hasSubject()
                ? alike.stream()
                        .flatMap(told -> told.subjects().stream())
                        .distinct()
                        .count()
                : alike.size();
        if (alike.size() == 1 || count <= MOST_NAMED) {
            return alike.stream().map(Told::withSubjects).toList();
        }
        Notice example = first.hasSubject() ? first.notice().about(first.first()) : first.notice();
        return List.of(new Notice(example.level(), MessageKind.withCount(example.message(), count)));
    }
}

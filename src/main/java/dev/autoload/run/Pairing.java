package dev.autoload.run;

import dev.autoload.ledger.Rejects.Correction;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Tells which rejected record each record of an edited replay file stands for. The file holds the records alone, so
 * that any editor can correct them; what ties them to their lines is their text and their order.
 *
 * @param rejectOf for each edited record, the index of its reject, or {@link #ALREADY_LOADED} or {@link #SURPLUS}
 */
record Pairing(int[] rejectOf) {
    static final int ALREADY_LOADED = -1;
    static final int SURPLUS = -2;

    /** Past this many comparisons, what is left is paired in order. */
    private static final long MOST_COMPARISONS = 4_000_000;

    static Pairing of(List<String> edited, List<String> rejects, List<Correction> loaded) {
        int[] rejectOf = new int[edited.size()];
        Arrays.fill(rejectOf, SURPLUS);
        boolean[] taken = new boolean[rejects.size()];
        Map<String, Deque<Integer>> untouched = new HashMap<>();
        IntStream.range(0, rejects.size())
                .forEach(j -> untouched
                        .computeIfAbsent(rejects.get(j), text -> new ArrayDeque<>())
                        .add(j));
        for (int i = 0; i < edited.size(); i++) {
            Integer same =
                    untouched.getOrDefault(edited.get(i), new ArrayDeque<>()).poll();
            if (same != null) {
                rejectOf[i] = same;
                taken[same] = true;
            }
        }
        markLoaded(edited, loaded, untouched, rejectOf);
        List<Integer> records = IntStream.range(0, edited.size())
                .filter(i -> rejectOf[i] == SURPLUS)
                .boxed()
                .toList();
        List<Integer> free = new ArrayList<>(
                IntStream.range(0, taken.length).filter(j -> !taken[j]).boxed().toList());
        boolean inOrder = records.size() >= free.size() || (long) records.size() * free.size() > MOST_COMPARISONS;
        for (int n = 0; n < records.size(); n++) {
            int i = records.get(n);
            if (!inOrder) {
                rejectOf[i] = free.remove(mostAlike(edited.get(i), free, rejects));
            } else if (n < free.size()) {
                rejectOf[i] = free.get(n);
            }
        }
        return new Pairing(rejectOf);
    }

    /** An editor that still had an older state of the file has saved lines again that a replay took. */
    private static void markLoaded(
            List<String> edited, List<Correction> loaded, Map<String, Deque<Integer>> untouched, int[] rejectOf) {
        Map<String, Deque<String>> originals = new HashMap<>();
        Set<String> replaced = new HashSet<>();
        for (Correction correction : loaded) {
            originals
                    .computeIfAbsent(correction.text(), text -> new ArrayDeque<>())
                    .add(correction.originalText());
            replaced.add(correction.originalText());
        }
        Map<String, Integer> claimedTwins = new HashMap<>();
        for (int i = 0; i < edited.size(); i++) {
            if (rejectOf[i] != SURPLUS) {
                continue;
            }
            String original =
                    originals.getOrDefault(edited.get(i), new ArrayDeque<>()).peek();
            // Two rejects with one text may well get one correction, in two replays.
            boolean correctsTwin = original != null
                    && claimedTwins.merge(original, 1, Integer::sum)
                            <= untouched
                                    .getOrDefault(original, new ArrayDeque<>())
                                    .size();
            if ((original != null && !correctsTwin) || replaced.contains(edited.get(i))) {
                rejectOf[i] = ALREADY_LOADED;
            }
        }
    }

    /** The place among the free rejects of the one that shares the most with the text at its two ends. */
    private static int mostAlike(String text, List<Integer> free, List<String> rejects) {
        int best = 0;
        int bestShared = -1;
        for (int place = 0; place < free.size(); place++) {
            String other = rejects.get(free.get(place));
            int most = Math.min(text.length(), other.length());
            int start = 0;
            while (start < most && text.charAt(start) == other.charAt(start)) {
                start++;
            }
            int end = 0;
            while (start + end < most
                    && text.charAt(text.length() - 1 - end) == other.charAt(other.length() - 1 - end)) {
                end++;
            }
            if (start + end > bestShared) {
                best = place;
                bestShared = start + end;
            }
        }
        return best;
    }

    long count(int mark) {
        return Arrays.stream(rejectOf).filter(index -> index == mark).count();
    }
}

package dev.autoload.rows.change;

import java.util.ArrayList;
import java.util.List;
import java.util.StringTokenizer;
import org.jspecify.annotations.Nullable;

/**
 * What later batches need to know of a key beside its position. A row or a remembered delete stores it after that position,
 * as words that each start with a space and a sign. Most keys have none. The spelling never changes.
 *
 * @param seen the identities of the key's events at its place in a binlog, as {@link SeenEvents} keeps them
 * @param overlap null unless the row took its key while another row still had it
 * @param isFiltered whether the source has a row that the spec's filter leaves out
 */
record KeyNotes(List<String> seen, @Nullable Overlap overlap, boolean isFiltered) {
    static final KeyNotes NONE = new KeyNotes(List.of(), null, false);

    /**
     * A time in which two rows had one key.
     *
     * @param since the place of the older row's last event
     * @param arrival the place at which the newer row came
     * @param isOpen whether the older row's delete is still to come
     * @param transaction that of the arrival, if it is known
     */
    record Overlap(
            String since,
            String arrival,
            boolean isOpen,
            @Nullable Integer transaction) {}

    static KeyNotes parse(String text) {
        List<String> seen = new ArrayList<>();
        String since = "";
        String arrival = null;
        String transaction = null;
        boolean isFiltered = false;
        for (StringTokenizer words = new StringTokenizer(text); words.hasMoreTokens(); ) {
            String word = words.nextToken();
            String value = word.substring(1);
            switch (word.charAt(0)) {
                case '=' -> seen.add(value);
                case '<' -> since = value;
                case '>' -> arrival = value;
                case '?' -> transaction = value;
                default -> isFiltered |= word.equals("!");
            }
        }
        Integer known = transaction == null || transaction.isEmpty() ? null : Integer.valueOf(transaction);
        return new KeyNotes(
                seen, arrival == null ? null : new Overlap(since, arrival, transaction != null, known), isFiltered);
    }

    String spelt() {
        StringBuilder text = new StringBuilder();
        seen.forEach(identity -> text.append(" =").append(identity));
        if (overlap != null) {
            text.append(" <").append(overlap.since()).append(" >").append(overlap.arrival());
            if (overlap.isOpen()) {
                text.append(" ?").append(overlap.transaction() == null ? "" : overlap.transaction());
            }
        }
        return text.append(isFiltered ? " !" : "").toString();
    }
}

package dev.autoload.format.tabular;

import dev.autoload.format.tabular.Totals.Label;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the totals and subtotals among all the rows of a table. Such a row has a {@linkplain Totals label for a total}
 * or none, and its numbers are the sums of the rows that it closes. Where totals come first, it opens them instead.
 * Statistics such as a mean go with the total that they stand next to.
 */
final class TotalFinder {
    /** Limits the group starts that are kept, which bounds the memory and the search for a total's rows. */
    private static final int MOST_STARTS = 1_000;

    private static final int MOST_LABELS = 10_000;

    /** A sum that matches in this many digits does not match by chance. */
    private static final int DIGITS_TO_BE_SURE = 4;

    private static final int MISSES_PER_HIT = 3;

    /** Describes how well a row's numbers fit the sums of a stretch of rows. */
    private enum Fit {
        NONE,
        /** The stretch is one row, or the sums are zero. */
        TRIVIAL,
        LIKELY,
        SURE
    }

    /** @param standsOut whether something beside its numbers tells the row from data */
    private record Match(long position, @Nullable Label label, Fit fit, boolean standsOut) {
        String key() {
            return label == null ? "" : label.text();
        }
    }

    /** A labelled row that closed nothing, and may be the total of the rows below it. */
    private record Opening(long position, Row row, Label label, Sums start) {}

    private final Sums sums;
    private final Sums origin;

    /** Holds the sums including the matched rows that may yet turn out to be data. */
    private final Sums withDoubtful;

    /** Holds the sums at the start of each group that is still open, outermost first. */
    private final List<Sums> starts = new ArrayList<>();

    /** Holds the sums at the start of the run of rows that share the previous row's first value. */
    private final Sums runStart;

    private final List<Match> matches = new ArrayList<>();
    private final Map<String, Integer> misses = new HashMap<>();
    private final Set<Long> found = new HashSet<>();

    /** Holds, by position, the rows labelled as statistics since the last data or total. The sums include them. */
    private final Map<Long, Row> statistics = new HashMap<>();

    /** Holds the sums at the start of the last total's rows. It is null once data has followed that total. */
    private @Nullable Sums closedGroup;

    private int knownTotals;
    private Sums afterBreak;
    private Row previous = new Row(0, 0, List.of());
    private @Nullable Opening firstOpening;
    private @Nullable Opening lastOpening;

    /** The matches from this index on have no row of data after them. */
    private int firstAtEnd;

    TotalFinder(int width) {
        sums = new Sums(width);
        origin = sums.copy();
        withDoubtful = sums.copy();
        runStart = sums.copy();
        afterBreak = origin;
        starts.add(origin);
    }

    /** Returns the sums of the rows that are not totals. */
    Sums sums() {
        return sums;
    }

    int matchCount() {
        return matches.size() + found.size() + knownTotals;
    }

    /** Returns whether no data has followed the last total. */
    boolean endsWithTotal() {
        return closedGroup != null;
    }

    /** Notes a blank row, a heading or a repeated header, at which a group may start. */
    void addBreak() {
        afterBreak = afterBreak.rows() == sums.rows() ? afterBreak : sums.copy();
    }

    void addData(Row row) {
        add(row);
        statistics.clear();
        closedGroup = null;
        firstAtEnd = matches.size();
    }

    /** Adds a row that is labelled as a statistic. In mid-file only a true mean is told from data. */
    void addStatistic(long position, Row row) {
        if (closedGroup != null && statistics.isEmpty() && holdsMean(row, closedGroup)) {
            found.add(position);
        } else {
            add(row);
            statistics.put(position, row);
        }
    }

    private boolean holdsMean(Row row, Sums start) {
        return sums.rows() - start.rows() > 1
                && IntStream.range(0, sums.width()).anyMatch(column -> {
                    Amount amount = Amount.of(row.cell(column));
                    return amount != null && !amount.isZero() && sums.isMean(amount, column, start);
                });
    }

    private void add(Row row) {
        if (!row.cell(0).isEmpty() && !row.cell(0).equals(previous.cell(0))) {
            sums.copyTo(runStart);
        }
        sums.add(row);
        if (!matches.isEmpty()) {
            withDoubtful.add(row);
        }
        previous = row;
    }

    /** Adds a row that is a total whatever its numbers are. */
    void addKnownTotal() {
        knownTotals++;
        statistics.clear();
        startGroupAfter(starts.size() - 1);
    }

    /** Adds a row with the shape of a total. The label is null when it is blank. */
    void addCandidate(long position, Row row, @Nullable Label label) {
        closeOpening(lastOpening);
        lastOpening = null;
        Fit fit = label == null && startsLikeData(row) ? Fit.NONE : close(row, label);
        if (fit == Fit.NONE && label != null && !statistics.isEmpty()) {
            fit = closeWithoutStatistics(row, label);
        }
        if (fit == Fit.NONE) {
            miss(position, row, label);
            return;
        }
        statistics.clear();
        if (matches.isEmpty()) {
            sums.copyTo(withDoubtful);
        }
        Match match = new Match(position, label, fit, label != null && standsOut(row, label));
        matches.add(match);
        if (!match.standsOut()) {
            withDoubtful.add(row);
        }
    }

    /** Tries the row as a grand total that stands under the statistics of its rows. */
    private Fit closeWithoutStatistics(Row row, Label label) {
        statistics.values().forEach(sums::subtract);
        if (fit(row, label, sums, origin).compareTo(Fit.LIKELY) < 0) {
            statistics.values().forEach(sums::add);
            return Fit.NONE;
        }
        found.addAll(statistics.keySet());
        return close(row, label);
    }

    /** Returns whether the first cell is a new name, or the next id. The ids 1, 2, 3 and 10, 20, 30 are sums too. */
    private boolean startsLikeData(Row row) {
        Amount id = Amount.of(row.cell(0));
        Amount last = Amount.of(previous.cell(0));
        if (id == null) {
            return row.kind(0) != CellKind.MISSING && !row.cell(0).equals(previous.cell(0));
        }
        return last != null && (sums.rows() < 3 || id.withPoint() == last.withPoint() + 1);
    }

    private void miss(long position, Row row, @Nullable Label label) {
        String key = label == null ? "" : label.text();
        if (misses.size() < MOST_LABELS || misses.containsKey(key)) {
            misses.merge(key, 1, Integer::sum);
        }
        boolean isFirst = sums.rows() == 0;
        addData(row);
        if (label != null) {
            addBreak();
            lastOpening = isFirst || firstOpening != null ? new Opening(position, row, label, afterBreak) : null;
            firstOpening = isFirst ? lastOpening : firstOpening;
        }
    }

    private void closeOpening(@Nullable Opening opening) {
        if (opening != null
                && fit(opening.row(), opening.label(), sums, opening.start()).compareTo(Fit.LIKELY) >= 0
                && !found.contains(opening.position())) {
            found.add(opening.position());
            sums.subtract(opening.row());
            afterBreak = sums.copy();
        }
    }

    /** Looks for the rows that this one adds up, and closes their group. */
    private Fit close(Row row, @Nullable Label label) {
        int innermost = starts.size() - 1;
        for (int i = innermost; i >= 0; i--) {
            Fit fit = fit(row, label, sums, starts.get(i));
            if (fit != Fit.NONE
                    && (fit != Fit.TRIVIAL || sums.rows() > starts.get(i).rows() || i == 0)) {
                startGroupAfter(i);
                return fit;
            }
        }
        boolean isOfRun = label == null ? row.kind(0) == CellKind.TEXT : namesGroup(row, label);
        Fit fit = isOfRun ? fit(row, label, sums, runStart) : Fit.NONE;
        if (fit == Fit.NONE) {
            fit = fit(row, label, sums, afterBreak);
            fit = fit == Fit.TRIVIAL && (label == null || !standsOut(row, label)) ? Fit.NONE : fit;
        }
        if (fit == Fit.NONE && !matches.isEmpty()) {
            fit = fit(row, label, withDoubtful, origin);
            if (fit.compareTo(Fit.LIKELY) < 0) {
                return Fit.NONE;
            }
            matches.removeIf(match -> !match.standsOut());
            firstAtEnd = matches.size();
            withDoubtful.copyTo(sums);
        }
        if (fit != Fit.NONE) {
            startGroupAfter(innermost);
        }
        return fit;
    }

    private void startGroupAfter(int closed) {
        closedGroup = starts.get(closed);
        starts.subList(closed + 1, starts.size()).clear();
        if (starts.size() == MOST_STARTS) {
            starts.subList(MOST_STARTS / 4, MOST_STARTS / 2).clear();
        }
        starts.add(sums.copy());
    }

    /**
     * Returns how well the row fits the sums between the start and the end. Beside sums, a total may hold a count, a
     * mean, 100%, and the values that name its group.
     */
    private Fit fit(Row row, @Nullable Label label, Sums end, Sums start) {
        long rows = end.rows() - start.rows();
        int zeros = 0;
        int summed = 0;
        int digits = 0;
        int others = 0;
        for (int column = 0; column < row.extent(); column++) {
            String cell = row.cell(column);
            Amount amount = column < end.width() ? Amount.of(cell) : null;
            if (amount != null && end.isSum(amount, column, start)) {
                zeros += amount.isZero() ? 1 : 0;
                summed += amount.isZero() ? 0 : 1;
                digits = Math.max(digits, amount.digits());
            } else if (label == null ? amount != null : isOther(row, column, label)) {
                boolean isFigure = amount != null
                        && (amount.isBetween(rows, rows)
                                || end.isMean(amount, column, start)
                                || (cell.startsWith("100") && cell.endsWith("%")));
                others += label != null && isFigure ? 0 : 1;
            }
        }
        boolean hasManyDigits = digits >= DIGITS_TO_BE_SURE && (label != null || summed >= others);
        if (rows > 1 && (hasManyDigits || (summed > 2 && summed > others))) {
            return Fit.SURE;
        }
        if (rows > 1 && summed > 0 && (others == 0 || (label != null && summed > others))) {
            return Fit.LIKELY;
        }
        return others == 0 && summed + zeros > 0 ? Fit.TRIVIAL : Fit.NONE;
    }

    /** Returns whether the cell is a value of its own: no label, caption or date, and not that of the row above. */
    private boolean isOther(Row row, int column, Label label) {
        String cell = row.cell(column);
        CellKind kind = row.kind(column);
        boolean isCaption = kind == CellKind.TEXT && (label.isExplicit() || cell.equalsIgnoreCase("all"));
        return column != label.column()
                && kind != CellKind.MISSING
                && kind != CellKind.MOMENT
                && !isCaption
                && !cell.equals(previous.cell(column));
    }

    private boolean standsOut(Row row, Label label) {
        return label.isExplicit() || row.filled() < previous.filled() || namesGroup(row, label);
    }

    /** Returns whether the row names the group that it closes, as "North Total" does under the rows of North. */
    private boolean namesGroup(Row row, Label label) {
        List<String> key = Phrases.words(previous.cell(0));
        return !key.isEmpty()
                && (label.column() > 0
                        ? row.cell(0).equals(previous.cell(0)) && runStart.rows() < sums.rows() - 1
                        : label.group().containsAll(key));
    }

    /**
     * Returns the positions of the totals. A row that looks like data, as a firm named Total does, can match by
     * chance. So it counts only at the end, or if rows with its label match more often than not.
     */
    Set<Long> finish() {
        closeOpening(lastOpening);
        closeOpening(firstOpening);
        Map<String, Integer> hits = new HashMap<>();
        int labelled = 0;
        for (Match match : matches) {
            if (match.fit() != Fit.TRIVIAL) {
                hits.merge(match.key(), 1, Integer::sum);
                labelled += match.label() == null ? 0 : 1;
            }
        }
        for (int i = 0; i < matches.size(); i++) {
            Match match = matches.get(i);
            Label label = match.label();
            boolean isAtEnd = i >= firstAtEnd && (label != null || match.fit() != Fit.TRIVIAL);
            int hit = hits.getOrDefault(match.key(), 0);
            int missed = misses.getOrDefault(match.key(), 0);
            boolean mostlyMatches = hit > missed;
            // Among very many rows with one label, even an unlikely match happens.
            boolean isPlain = (match.standsOut() || match.fit() == Fit.SURE) && missed <= MISSES_PER_HIT * (hit + 1);
            // "Total Recall" is a film, unless other totals stand around it.
            boolean isUsual = (label == null || CommonNames.includeAll(label.group()))
                    ? mostlyMatches
                    : labelled > (match.fit() == Fit.TRIVIAL ? 0 : 1);
            if (isPlain || isAtEnd || isUsual) {
                found.add(match.position());
            }
        }
        if (endsWithTotal()
                && (firstAtEnd == matches.size()
                        || found.contains(matches.get(matches.size() - 1).position()))) {
            found.addAll(statistics.keySet());
        }
        return found;
    }
}

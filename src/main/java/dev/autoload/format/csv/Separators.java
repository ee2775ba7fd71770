package dev.autoload.format.csv;

import dev.autoload.format.ReadOptions;
import dev.autoload.format.csv.Sampler.Reach;
import dev.autoload.format.csv.SeparatorTrial.Title;
import dev.autoload.format.tabular.CellKind;
import dev.autoload.format.tabular.ColumnKinds;
import dev.autoload.format.tabular.HeaderFinder;
import dev.autoload.format.tabular.KnownNames;
import dev.autoload.format.tabular.Row;
import dev.autoload.format.tabular.Table;
import dev.autoload.problem.ErrorCode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Chooses the separator by how even the rows come out, and by how much the cells look like single values. */
final class Separators {
    /** A file of one column splits no lines, and the dialect's separator is then only the likeliest. */
    record Choice(Quoting quoting, boolean splitsLines) {}

    private static final String DOUBLE_BAR = "||";
    private static final List<String> USUAL = List.of(",", ";", "\t", DOUBLE_BAR, "|", "\u0001", "\u001F");
    private static final List<String> RARE = List.of("^", "~", "\u00A6", "\u00A7", "#", ":", " ");
    private static final List<String> ALIGNED =
            List.of(AlignedColumns.TWO_OR_MORE_SPACES, AlignedColumns.ONE_OR_MORE_SPACES);
    private static final Pattern TIME =
            Pattern.compile("(?:^|[ T\\[]|/\\d{4}:)[0-2]?\\d:[0-5]\\d(?::[0-5]\\d)?(?:$|[- .,+Z\\]])");
    private static final double STATED_BONUS = 1.1;
    private static final double EXTENSION_BONUS = 1.02;
    private static final int ROWS_SCORED = 60;

    private final Sampler sampler;
    private final Quoting.Stated statedQuoting;
    private final @Nullable String stated;
    private final String byExtension;
    private final KnownNames known;
    private final ReadOptions options;

    Separators(Sampler sampler, ReadOptions options, Quoting.Stated statedQuoting, String fileName) {
        String name = fileName.toLowerCase(Locale.ROOT);
        this.sampler = sampler;
        this.options = options;
        this.statedQuoting = statedQuoting;
        this.stated = options.stated().separator();
        this.byExtension = name.contains(".tsv") ? "\t" : name.contains(".psv") ? "|" : ",";
        this.known = new KnownNames(options.knownColumns());
    }

    Choice choose() throws IOException {
        List<SeparatorTrial> candidates = usualCandidates();
        List<SeparatorTrial> tables = new ArrayList<>();
        for (SeparatorTrial candidate : candidates) {
            if (candidate.rows().isEmpty()) {
                return new Choice(candidate.quoting(), true);
            }
            if (!isOneColumn(candidate)) {
                tables.add(candidate);
            }
        }
        SeparatorTrial usual = tables.isEmpty() ? null : bestTable(tables);
        // Commas inside the values of a table with a rare separator leave its header whole.
        SeparatorTrial rare = usual == null || usual.rows().get(0).size() == 1 ? rareCandidate() : null;
        SeparatorTrial chosen = rare != null ? rare : usual;
        if (rare == null && usual != null && options.stated().skipLines() == null && !namesKnownColumns(usual)) {
            chosen = candidates.stream()
                    .filter(other -> isUnderTitle(other, usual))
                    .max(Comparator.comparingDouble(this::score))
                    .orElse(usual);
        }
        if (chosen != null) {
            return new Choice(chosen.quoting(), true);
        }
        String likeliest = stated != null
                ? stated
                : candidates.isEmpty() ? byExtension : best(candidates).separator();
        Quoting whole = Quoting.detect(sampler, "", statedQuoting, Reach.HEAD);
        return new Choice(
                new Quoting(whole.dialect().withSeparator(likeliest), whole.quoteProved(), whole.escapeProved()),
                false);
    }

    /** Returns whether the winner's first row is a title above the other's header, and no header above a bad row. */
    private boolean isUnderTitle(SeparatorTrial other, SeparatorTrial winner) {
        Title title = other.titleIn(winner, namesKnownColumns(other));
        if (title == Title.MAYBE && stated == null) {
            String doubt = "Line %s may be the header, or a title above a header with another separator on line %s."
                    .formatted(
                            winner.fromFirstSplit().get(0).line(),
                            other.fromFirstSplit().get(0).line());
            throw ErrorCode.FILE_UNREADABLE.exception(doubt + " Remove the title, or set `separator`.");
        }
        return title == Title.YES || (title == Title.MAYBE && other.separator().equals(stated));
    }

    private @Nullable SeparatorTrial rareCandidate() throws IOException {
        for (String separator : RARE) {
            if (sampler.mayContain(separator) && !(separator.equals("#") && known.size() == 1)) {
                SeparatorTrial candidate = candidate(separator);
                if (isBeyondDoubt(candidate)) {
                    return candidate;
                }
            }
        }
        // A table that has had one column keeps it.
        for (String separator : known.size() != 1 && sampler.opening().contains("  ") ? ALIGNED : List.<String>of()) {
            SeparatorTrial candidate = candidate(separator);
            if (isAligned(candidate)) {
                return candidate;
            }
        }
        return null;
    }

    /** Returns whether gaps run down between the columns, and every row but a title or a note keeps to them. */
    private boolean isAligned(SeparatorTrial candidate) throws IOException {
        Dialect dialect = candidate.quoting().dialect();
        int width = AlignedColumns.width(candidate.rows());
        List<Integer> starts = width < 2 ? List.of() : AlignedColumns.starts(sampler, dialect, width);
        if (starts.isEmpty()) {
            return false;
        }
        List<Row> rows = sampler.rows(dialect.withColumnStarts(starts)).stream()
                .filter(row -> !row.isBlank())
                .dropWhile(row -> row.size() == 1 && !row.hasTypedCell())
                .filter(row -> !Table.isRowCount(row.label()))
                .toList();
        if (rows.size() < 3 || rows.stream().anyMatch(row -> row.size() != width)) {
            return false;
        }
        int typed = ColumnKinds.of(rows.subList(2, rows.size()), width).typedCount();
        boolean hasWideGaps = candidate.separator().equals(AlignedColumns.TWO_OR_MORE_SPACES);
        return typed > 0 || (hasWideGaps && (width > 2 || rows.size() > 3));
    }

    private List<SeparatorTrial> usualCandidates() throws IOException {
        List<String> separators = new ArrayList<>(USUAL);
        if (stated != null && !separators.contains(stated)) {
            separators.add(0, stated);
        }
        List<SeparatorTrial> candidates = longCandidates();
        for (String separator : separators) {
            // A piece of a longer separator that works would only add empty columns.
            boolean piece =
                    candidates.stream().anyMatch(other -> other.separator().contains(separator));
            if (!piece && sampler.mayContain(separator)) {
                SeparatorTrial candidate = candidate(separator);
                boolean divides = candidate.width() > 1 || candidate.rows().isEmpty();
                if (divides
                        && (!separator.equals(DOUBLE_BAR) || separator.equals(stated) || hasNoSingleBar(candidate))) {
                    candidates.add(candidate);
                }
            }
        }
        return candidates;
    }

    private List<SeparatorTrial> longCandidates() throws IOException {
        List<SeparatorTrial> candidates = new ArrayList<>();
        for (String separator : LongSeparators.in(sampler.opening())) {
            SeparatorTrial candidate = candidate(separator);
            if (LongSeparators.replacesUsual(separator, candidate.rows(), candidate.width())
                    || (USUAL.stream().noneMatch(separator::contains) && isBeyondDoubt(candidate))) {
                candidates.add(candidate);
            }
        }
        return candidates;
    }

    /** Without a header, one double bar to a line may as well be an empty column between single ones. */
    private static boolean hasNoSingleBar(SeparatorTrial candidate) {
        return (candidate.width() > 2 || candidate.hasHeader(candidate.rows()))
                && candidate.rows().stream()
                        .allMatch(row -> row.size() == candidate.width()
                                && row.cells().stream().noneMatch(cell -> cell.contains("|")));
    }

    private SeparatorTrial candidate(String separator) throws IOException {
        Quoting quoting = Quoting.detect(sampler, separator, statedQuoting, Reach.HEAD);
        List<Row> counted = HeaderFinder.belowComments(Row.withoutBlanks(sampler.rows(quoting.dialect())));
        return new SeparatorTrial(quoting, counted, HeaderFinder.usualSize(counted));
    }

    private SeparatorTrial best(List<SeparatorTrial> candidates) {
        return Collections.max(candidates, Comparator.comparingDouble(this::score));
    }

    /** Lists in every column may score best, but only by taking the header for a title. */
    private SeparatorTrial bestTable(List<SeparatorTrial> tables) {
        SeparatorTrial best = best(tables);
        boolean skipsFirst = best.rows().get(0).size() == 1
                && !namesKnownColumns(best)
                && !best.separator().equals(stated);
        List<SeparatorTrial> even = tables.stream()
                .filter(other -> skipsFirst
                        && best.isEvenUnder(other)
                        && !SeparatorTrial.isOnlyInValues(other.separator(), false, best.fromFirstSplit()))
                .toList();
        return even.isEmpty() ? best : best(even);
    }

    private double score(SeparatorTrial candidate) {
        List<Row> rows = belowTitles(candidate);
        int width = candidate.width();
        double evenness = 0;
        for (Row row : rows) {
            evenness += row.hasWidth(width) ? 1 : row.size() > 1 ? 0.4 : 0;
        }
        double score = evenness / rows.size() * plausibility(rows) * (1 - 0.5 / width);
        // Without it a list inside one column, being longer than the row, would beat the header's own separator.
        score *= rows.get(0).size() == 1 ? 0.5 : rows.get(0).size() < width - 1 ? 0.8 : 1;
        score *= rows.stream().allMatch(row -> row.extent() < 2) ? 0.25 : 1;
        score *= candidate.separator().equals(stated) ? STATED_BONUS : 1;
        score *= candidate.separator().equals(byExtension) ? EXTENSION_BONUS : 1;
        return score * (namesKnownColumns(candidate) ? 2 : 1);
    }

    /** Drops the unsplit lines that a blank one sets apart from a header. Titles say nothing against a separator. */
    private static List<Row> belowTitles(SeparatorTrial candidate) {
        List<Row> rows = candidate.rows();
        int start = 0;
        for (int i = 1; i < rows.size() - 1 && rows.get(i - 1).size() == 1; i++) {
            start = rows.get(i).line() > rows.get(i - 1).lastLine() + 1 ? i : start;
        }
        List<Row> table = rows.subList(start, rows.size());
        return start > 0 && candidate.hasHeader(table) ? table : rows;
    }

    private boolean namesKnownColumns(SeparatorTrial candidate) {
        return known.size() > 1
                && candidate.rows().stream().limit(ROWS_SCORED).anyMatch(row -> known.countIn(row.cells()) > 1);
    }

    private static double plausibility(List<Row> rows) {
        double sum = 0;
        int cells = 0;
        for (Row row : rows.subList(0, Math.min(rows.size(), ROWS_SCORED))) {
            for (int column = 0; column < row.size(); column++) {
                sum += row.kind(column) == CellKind.TEXT ? plausibility(row.cell(column)) : 1;
                cells++;
            }
        }
        return sum / cells;
    }

    /** Scores a text low when it still holds what looks like the separators or quotes of another dialect. */
    private static double plausibility(String text) {
        if (text.indexOf('\t') >= 0 || text.startsWith("\"") != text.endsWith("\"") || text.contains("\",\"")) {
            return 0.1;
        }
        double plausibility = LongSeparators.occursIn(text) ? 0.3 : 0.95;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == ',' || c == ';' || c == '|' || c < '\t' || c == 0x1F) {
                boolean prose = c != '|' && text.startsWith(" ", i + 1);
                plausibility = Math.min(plausibility, c == ',' ? (prose ? 0.9 : 0.5) : (prose ? 0.6 : 0.3));
            }
        }
        return plausibility;
    }

    /** Returns whether the separator is only part of some values, or of all values under a header that lacks it. */
    private boolean isOneColumn(SeparatorTrial candidate) throws IOException {
        List<Row> rows = candidate.rows();
        Row first = rows.get(0);
        if (namesKnownColumns(candidate)) {
            return false;
        }
        List<Row> fromFirstSplit = candidate.fromFirstSplit();
        List<Row> split = fromFirstSplit.stream().filter(row -> row.size() > 1).toList();
        if (first.size() > 1) {
            return split.size() * 2 < rows.size() && isInsideValues(candidate, split);
        }
        if (split.stream().allMatch(row -> row.extent() == 1)) {
            return split.size() * 2 < rows.size() - 1;
        }
        if (known.size() == 1 && known.countIn(first.cells()) == 1) {
            return true;
        }
        if (Integer.valueOf(0).equals(options.stated().skipLines())
                && Boolean.TRUE.equals(options.stated().withHeader())) {
            return true;
        }
        // Notes may follow a table under a title, but single values do not stand between its rows.
        int span = fromFirstSplit.indexOf(split.get(split.size() - 1)) + 1;
        long alike =
                split.stream().filter(row -> row.size() == candidate.width()).count();
        boolean uneven = split.size() * 5 < span * 4 || alike < 2 || alike * 3 < split.size();
        boolean outnumbered = split.size() * 2 < rows.size();
        if (candidate.hasHeader(split) && !split.get(0).hasTypedCell() && split.size() * 2 >= span) {
            return false;
        }
        boolean underBlankLine = split.get(0).line()
                > rows.get(rows.size() - fromFirstSplit.size() - 1).lastLine() + 1;
        if (underBlankLine && split.size() == span && (candidate.width() > 2 || alike > 1)) {
            return false;
        }
        return uneven || (outnumbered && candidate.width() < 3) || isInsideValues(candidate, split);
    }

    /** Returns whether each of these lines is a number with a comma, or prose with a space after each separator. */
    private boolean isInsideValues(SeparatorTrial candidate, List<Row> split) throws IOException {
        String separator = candidate.separator();
        if (split.stream().allMatch(candidate::isOneValue)) {
            return true;
        }
        if (!separator.equals(",") && !separator.equals(";")) {
            return false;
        }
        return sampler.rows(candidate.quoting().dialect().withSeparator("")).stream()
                .map(row -> row.cell(0))
                .noneMatch(line -> line.replace(separator + " ", "").contains(separator));
    }

    /**
     * Returns whether the rows leave no doubt about a rare separator. Colons, hashes and spaces are common in values,
     * so they need more proof, such as typed columns.
     */
    private static boolean isBeyondDoubt(SeparatorTrial candidate) {
        List<Row> rows = candidate.rows().stream()
                .filter(row -> !Table.isRowCount(String.join(" ", row.cells())))
                .toList();
        int width = candidate.width();
        String separator = candidate.separator();
        if (width < 2 || rows.size() < 2 || rows.stream().anyMatch(row -> row.size() != width || row.filled() < 2)) {
            return false;
        }
        List<Row> below = rows.subList(1, rows.size());
        if (below.stream().anyMatch(candidate::isOneValue)) {
            return false;
        }
        int typed = ColumnKinds.of(below, width).typedCount();
        boolean isHeaded = !rows.get(0).hasTypedCell();
        return switch (separator) {
            case " " ->
                rows.size() > 2 && (typed * 2 > width || candidate.quoting().quoteProved());
            case "#" -> rows.size() > 2 ? width > 2 || (typed > 0 && isHeaded) : width > 2 && typed > 0 && isHeaded;
            case ":", "::" ->
                rows.size() > 2
                        && typed > 0
                        && (width > 2 || isHeaded)
                        && below.stream().map(candidate::unsplit).noneMatch(TIME.asPredicate());
            default -> width > 2 || typed > 0 || rows.size() > 2;
        };
    }
}

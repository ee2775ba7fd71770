package dev.autoload.format.unpivot;

import dev.autoload.format.Input;
import dev.autoload.format.Layout;
import dev.autoload.format.ReadOptions;
import dev.autoload.format.RecordReader;
import dev.autoload.format.ReplayForm;
import dev.autoload.format.Split;
import dev.autoload.format.csv.Dialect;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Notice;
import dev.autoload.problem.Suggestions;
import dev.autoload.spec.FileFormat;
import dev.autoload.spec.LayoutFacts;
import dev.autoload.spec.MetadataKeys;
import dev.autoload.spec.Unpivot;
import dev.autoload.type.Names;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Reads a file as if each column that is not kept were a row, with that column's name and its value. The rows of one record
 * share its line. A replay file has them in this long form.
 *
 * @param kept the place of each kept column among those of a tabular file; empty for a file whose records name their members
 * @param commaColumns see {@link #withDecimalCommaIn}
 */
public record UnpivotedLayout(
        Layout wide, Unpivot unpivot, List<Integer> kept, boolean rejectsTotals, Set<Integer> commaColumns)
        implements Layout {
    /** Throws if a tabular file lacks a column that is to be kept, or has no other. */
    public static Layout of(Layout wide, Unpivot unpivot, ReadOptions options) {
        List<String> header = wide.columns();
        List<Integer> kept = new ArrayList<>();
        for (List<String> names : header.isEmpty() ? List.<List<String>>of() : unpivot.keep()) {
            kept.add(IntStream.range(0, header.size())
                    .filter(i -> !kept.contains(i) && isOneOf(names, header.get(i), i))
                    .findFirst()
                    .orElseThrow(() -> missing(names.get(0), header, unpivot)));
        }
        if (!header.isEmpty() && kept.size() == header.size()) {
            throw ErrorCode.FILE_WRONG_TABLE.exception("The file has only the columns that `unpivot` keeps ("
                    + unpivot.place() + "), so it would give no row. Correct the file or `keep`, and retry it.");
        }
        boolean isEmptyTable =
                header.isEmpty() && Boolean.TRUE.equals(wide.facts().withHeader());
        return isEmptyTable
                ? wide
                : new UnpivotedLayout(
                        wide,
                        unpivot,
                        List.copyOf(kept),
                        options.totalRows() == MetadataKeys.TotalRows.REJECT,
                        Set.of());
    }

    /** Returns whether the column at this place has one of the names, or would get one of them in a table. */
    static boolean isOneOf(List<String> names, String column, int place) {
        return names.stream()
                .anyMatch(name -> Names.looseKey(name).equals(Names.looseKey(nameOf(column, place)))
                        || name.equals(Names.snakeCase(column)));
    }

    static String nameOf(String column, int place) {
        return column.isBlank() ? "column_" + (place + 1) : column.strip();
    }

    static AutoloadException missing(String column, Collection<String> found, Unpivot unpivot) {
        return ErrorCode.FILE_WRONG_TABLE.exception("The file has no column '" + column + "', which `unpivot` keeps ("
                + unpivot.place() + ")." + Suggestions.offer(column, found)
                + " If it has a new name, list that under the attribute's `aliases`, and retry the file.");
    }

    /** Returns the names of the kept columns, and then those of the two that are added. */
    List<String> longColumns() {
        Stream<String> keptNames = IntStream.range(0, unpivot.keep().size())
                .mapToObj(i -> kept.isEmpty()
                        ? unpivot.keep().get(i).get(0)
                        : nameOf(wide.columns().get(kept.get(i)), kept.get(i)));
        return Stream.concat(keptNames, Stream.of(unpivot.name(), unpivot.value()))
                .toList();
    }

    boolean isTabular() {
        return !wide.columns().isEmpty();
    }

    @Override
    public LayoutFacts facts() {
        return wide.facts();
    }

    @Override
    public List<String> columns() {
        return isTabular() ? longColumns() : List.of();
    }

    @Override
    public Layout withDecimalCommaIn(Set<Integer> positions) {
        return new UnpivotedLayout(wide, unpivot, kept, rejectsTotals, Set.copyOf(positions));
    }

    @Override
    public long sizeBytes(Input input) throws IOException {
        return wide.sizeBytes(input);
    }

    @Override
    public List<Notice> notices() {
        return wide.notices();
    }

    /** Only the whole of a document shows that it lacks a kept column. */
    @Override
    public List<Split> splits(Input input, int count) throws IOException {
        return isTabular() ? wide.splits(input, count) : List.of(Split.WHOLE_FILE);
    }

    @Override
    public RecordReader open(Input input, Split split) throws IOException {
        return new UnpivotReader(this, wide.open(input, split));
    }

    @Override
    public ReplayForm replayForm() {
        LayoutFacts facts = new LayoutFacts(FileFormat.DSV, "UTF-8", ",", "\"", "\"", true, 0, null, null, null);
        return new ReplayForm("csv", Dialect.RFC_4180.format(longColumns()) + "\n", "", facts);
    }
}

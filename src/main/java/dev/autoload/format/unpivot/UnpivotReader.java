package dev.autoload.format.unpivot;

import dev.autoload.format.RawRecord;
import dev.autoload.format.RecordReader;
import dev.autoload.format.csv.Dialect;
import dev.autoload.format.tabular.ColumnTotals;
import dev.autoload.parquet.Bytes;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Problem;
import dev.autoload.type.ValueKind;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Yields a record for each column of a wide record that is not kept. An empty cell gives a row too, so that none is lost. */
final class UnpivotReader implements RecordReader {
    private static final Problem TOTAL =
            ErrorCode.ROW_FOOTER.problem("The cell is the total of the others in its row, not a record.");
    private static final Problem NESTED = ErrorCode.VALUE_WRONG_TYPE.problem(
            "The record has an object or a list, which `unpivot` cannot make a row of.");

    private static final int MOST_NAMES_OFFERED = 20;

    /** One column that becomes rows. Its node is that of the current wide record. */
    private record Cell(byte[] name, boolean namesTotal, int node) {
        static Cell of(String name, int node) {
            return new Cell(name.getBytes(StandardCharsets.UTF_8), ColumnTotals.isNamed(name), node);
        }
    }

    private final UnpivotedLayout layout;
    private final RecordReader wide;
    private final List<String> names;
    private final int[] keptNodes;
    private final BitSet keptSeen = new BitSet();
    private final Set<String> otherNames = new LinkedHashSet<>();
    private final List<Cell> cells = new ArrayList<>();
    private final RawRecord record = new RawRecord();
    private final Bytes text = new Bytes();
    private int rowsOfRecord;
    private int next;
    private @Nullable Problem recordFault;
    private @Nullable Problem fault;

    UnpivotReader(UnpivotedLayout layout, RecordReader wide) {
        this.layout = layout;
        this.wide = wide;
        this.names = layout.longColumns();
        this.keptNodes = new int[layout.unpivot().keep().size()];
        List<String> header = layout.wide().columns();
        for (int column = 0; column < header.size(); column++) {
            int kept = layout.kept().indexOf(column);
            if (kept >= 0) {
                keptNodes[kept] = column + 1;
            } else {
                cells.add(Cell.of(UnpivotedLayout.nameOf(header.get(column), column), column + 1));
            }
        }
    }

    @Override
    public boolean next() throws IOException {
        if (next == rowsOfRecord && !nextWide()) {
            return false;
        }
        fault = recordFault;
        Cell cell = cells.isEmpty() ? null : cells.get(next);
        next++;
        if (fault == null) {
            fill(cell);
            fault = cell != null && cell.namesTotal && layout.rejectsTotals() && isSumOfOthers(cell) ? TOTAL : null;
        }
        return true;
    }

    /** A record that cannot be read is rejected once for each of its rows, so that each can be corrected and replayed. */
    private boolean nextWide() throws IOException {
        if (!wide.next()) {
            int missing = keptSeen.nextClearBit(0);
            if (!otherNames.isEmpty() && missing < keptNodes.length) {
                throw UnpivotedLayout.missing(names.get(missing), otherNames, layout.unpivot());
            }
            return false;
        }
        recordFault = wide.fault();
        if (!layout.isTabular()) {
            findMembers();
        }
        next = 0;
        rowsOfRecord =
                cells.isEmpty() || (recordFault != null && recordFault.code().isNoRecord()) ? 1 : cells.size();
        return true;
    }

    private void findMembers() {
        cells.clear();
        Arrays.fill(keptNodes, RawRecord.NONE);
        RawRecord source = wide.record();
        for (int node = recordFault == null ? source.firstChild(RawRecord.ROOT) : RawRecord.NONE;
                node != RawRecord.NONE;
                node = source.nextSibling(node)) {
            String name = source.name(node).replaceFirst("^@", "");
            int kept = IntStream.range(0, keptNodes.length)
                    .filter(i -> keptNodes[i] == RawRecord.NONE
                            && UnpivotedLayout.isOneOf(layout.unpivot().keep().get(i), name, 0))
                    .findFirst()
                    .orElse(-1);
            recordFault = source.isContainer(node) ? NESTED : recordFault;
            if (kept >= 0) {
                keptNodes[kept] = node;
                keptSeen.set(kept);
            } else {
                cells.add(Cell.of(name, node));
                otherNames.addAll(otherNames.size() < MOST_NAMES_OFFERED ? List.of(name) : List.of());
            }
        }
    }

    private void fill(@Nullable Cell cell) {
        record.clear();
        text.resize(0);
        for (int i = 0; i < keptNodes.length; i++) {
            copy(i, keptNodes[i]);
        }
        byte[] name = cell == null ? new byte[0] : cell.name;
        add(keptNodes.length, ValueKind.TEXT, name, 0, name.length);
        copy(keptNodes.length + 1, cell == null ? RawRecord.NONE : cell.node);
        record.useBytes(text.array());
    }

    private void copy(int column, int node) {
        RawRecord source = wide.record();
        if (source.isNull(node)) {
            add(column, ValueKind.NULL, source.bytes(), 0, 0);
        } else {
            add(column, source.kind(node), source.bytes(), source.start(node), source.end(node));
        }
    }

    private void add(int column, ValueKind kind, byte[] bytes, int start, int end) {
        int at = text.size();
        text.put(bytes, start, end - start);
        record.addScalar(RawRecord.ROOT, names.get(column), kind, at, text.size());
    }

    private boolean isSumOfOthers(Cell total) {
        RawRecord source = wide.record();
        List<String> others = cells.stream()
                .filter(cell -> !cell.namesTotal)
                .map(cell -> Objects.toString(source.textOrNull(cell.node), ""))
                .toList();
        return ColumnTotals.isSum(Objects.toString(source.textOrNull(total.node), ""), others);
    }

    @Override
    public @Nullable Problem fault() {
        return fault;
    }

    @Override
    public RawRecord record() {
        return record;
    }

    @Override
    public long line() {
        return wide.line();
    }

    /** The text of a record that cannot be read follows as one field too many, so its row stays rejected until a person fills it in. */
    @Override
    public String rawText() {
        List<String> fields = new ArrayList<>();
        for (int column = 0; column < names.size(); column++) {
            String value = recordFault == null
                    ? record.text(column + 1)
                    : column == keptNodes.length && rowsOfRecord > 1
                            ? new String(cells.get(next - 1).name, StandardCharsets.UTF_8)
                            : "";
            fields.add(
                    recordFault == null
                                    && layout.commaColumns().contains(column)
                                    && record.is(column + 1, ValueKind.NUMBER)
                            ? value.replace('.', ',')
                            : value);
        }
        fields.addAll(recordFault == null ? List.of() : List.of(wide.rawText()));
        return Dialect.RFC_4180.format(fields);
    }

    @Override
    public long storedBytesRead() {
        return wide.storedBytesRead();
    }

    @Override
    public Ending ending() {
        return wide.ending();
    }

    @Override
    public void close() throws IOException {
        wide.close();
    }
}

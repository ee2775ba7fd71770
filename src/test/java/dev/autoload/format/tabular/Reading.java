package dev.autoload.format.tabular;

import dev.autoload.format.Input;
import dev.autoload.format.Layout;
import dev.autoload.format.Limits;
import dev.autoload.format.RawRecord;
import dev.autoload.format.ReadOptions;
import dev.autoload.format.ReadOptions.Detection;
import dev.autoload.format.RecordReader;
import dev.autoload.format.Split;
import dev.autoload.format.csv.DelimitedFormat;
import dev.autoload.io.Location;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Notice;
import dev.autoload.type.ValueKind;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** All that a table's readers yield, gathered as a load does: splits are proved, and a doubt starts over. */
public record Reading(Layout layout, List<Item> items, List<String> remarks, boolean doubted) {
    /** A record; {@code fault} is null for a good one. */
    public record Item(long line, List<String> values, List<ValueKind> kinds, ErrorCode fault, String rawText) {}

    @FunctionalInterface
    public interface Detector {
        Layout detect(Input input, ReadOptions options) throws IOException;
    }

    public static Input input(Path folder, byte[] content) throws IOException {
        return input(folder, content, Limits.DEFAULT);
    }

    public static Input input(Path folder, byte[] content, Limits limits) throws IOException {
        Path file = Files.write(Files.createTempFile(folder, "table", ".dat"), content);
        return new Input(Location.of(file), "table.dat", limits);
    }

    public static Reading ofText(Path folder, String text) throws IOException {
        return ofText(folder, text, ReadOptions.DETECT_ALL);
    }

    public static Reading ofText(Path folder, String text, ReadOptions options) throws IOException {
        return of(DelimitedFormat::detect, input(folder, text.getBytes(StandardCharsets.UTF_8)), options);
    }

    public static Reading ofBytes(Path folder, byte[] content) throws IOException {
        return of(DelimitedFormat::detect, input(folder, content), ReadOptions.DETECT_ALL);
    }

    public static Reading of(Detector detector, Input input, ReadOptions options) throws IOException {
        Reading first = of(detector.detect(input, options), input, List.of(Split.WHOLE_FILE));
        if (!first.doubted) {
            return first;
        }
        Reading second =
                of(detector.detect(input, options.with(Detection.WHOLE_FILE)), input, List.of(Split.WHOLE_FILE));
        if (second.doubted) {
            throw new AssertionError("A layout from the whole file was doubted");
        }
        return new Reading(second.layout, second.items, second.remarks, true);
    }

    public static Reading of(Layout layout, Input input, List<Split> splits) throws IOException {
        List<Item> items = new ArrayList<>();
        List<String> remarks = new ArrayList<>();
        long offset = 0;
        long lines = 0;
        for (Split split : splits) {
            try (RecordReader reader = layout.open(input, new Split(offset, split.end()))) {
                while (reader.next()) {
                    items.add(item(reader, lines));
                }
                RecordReader.Ending ending = reader.ending();
                for (RecordReader.Remark remark : ending.remarks()) {
                    remarks.add((lines + remark.line()) + ": " + remark.notice().message());
                }
                if (ending.doubtsLayout()) {
                    return new Reading(layout, items, remarks, true);
                }
                offset = ending.nextOffset();
                lines += ending.lineCount();
            }
        }
        return new Reading(layout, items, remarks, false);
    }

    private static Item item(RecordReader reader, long linesBefore) {
        List<String> values = new ArrayList<>();
        List<ValueKind> kinds = new ArrayList<>();
        RawRecord record = reader.record();
        for (int node = 1; reader.fault() == null && node < record.nodeCount(); node++) {
            values.add(record.text(node));
            kinds.add(record.kind(node));
        }
        ErrorCode fault = reader.fault() == null ? null : reader.fault().code();
        return new Item(linesBefore + reader.line(), values, kinds, fault, reader.rawText());
    }

    public List<List<String>> rows() {
        return items.stream()
                .filter(item -> item.fault == null)
                .map(Item::values)
                .toList();
    }

    /** Each good row as its values with a bar between them. */
    public List<String> joinedRows() {
        return rows().stream().map(row -> String.join("|", row)).toList();
    }

    /** Each as its line and its code. */
    public List<String> rejects() {
        return items.stream()
                .filter(item -> item.fault != null)
                .map(item -> item.line + " " + item.fault)
                .toList();
    }

    public List<String> notices() {
        return layout.notices().stream().map(Notice::message).toList();
    }
}

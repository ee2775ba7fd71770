package dev.autoload.format.delivery;

import dev.autoload.format.Input;
import dev.autoload.format.Layout;
import dev.autoload.format.ReadOptions;
import dev.autoload.format.RecordReader;
import dev.autoload.format.ReplayForm;
import dev.autoload.format.Split;
import dev.autoload.format.detect.Formats;
import dev.autoload.io.Hashes;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Notice;
import dev.autoload.spec.FileFormat;
import dev.autoload.spec.LayoutFacts;
import dev.autoload.type.DataType;
import dev.autoload.type.Field;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The files of a delivery, read as one. The input is its manifest. Offsets run on from file to file, with a gap of one
 * byte, so that each offset belongs to one file.
 *
 * @param layouts one for each of the manifest's files
 */
public record DeliveryLayout(Manifest manifest, List<Layout> layouts, Deletes deletes) implements Layout {
    /** Describes what becomes of the rows that the manifest's {@code deleteColumn} marks. */
    public enum Deletes {
        AS_EVENTS,
        SKIPPED
    }

    /** Throws unless every file is as the manifest says. With {@code isLenient}, a file's bytes may have been edited. */
    public static DeliveryLayout of(Input input, Manifest manifest, Deletes deletes, boolean isLenient)
            throws IOException {
        List<Layout> layouts = new ArrayList<>();
        List<Manifest.DataFile> found = new ArrayList<>();
        for (Manifest.DataFile file : manifest.files()) {
            Input part = inputOf(input, file);
            if (!part.location().exists()) {
                throw ErrorCode.FILE_UNREADABLE.exception("The delivery lacks " + file.name()
                        + ". Put it back, or extract the table again with --full-refresh.");
            }
            if (!isLenient && !Hashes.of(part.location()).equals(file.sha256())) {
                throw ErrorCode.FILE_UNREADABLE.exception(file.name()
                        + " is not as its manifest says. Restore it, extract the table again with --full-refresh,"
                        + " or, if you edited it, retry it with --force.");
            }
            found.add(new Manifest.DataFile(file.name(), part.location().size(), file.rowCount(), file.sha256()));
            layouts.add(detect(part));
        }
        return new DeliveryLayout(manifest.withFiles(found), layouts, deletes);
    }

    /** Returns the layout of a file of corrected rows, which is then the input. */
    public static DeliveryLayout ofCorrections(Input input, Manifest manifest, Deletes deletes) throws IOException {
        Manifest.DataFile file =
                new Manifest.DataFile(input.location().name(), input.location().size(), 0, "");
        return new DeliveryLayout(manifest.withFiles(List.of(file)), List.of(detect(input)), deletes);
    }

    private static Layout detect(Input part) throws IOException {
        LayoutFacts facts =
                part.name().endsWith(".parquet") ? LayoutFacts.of(FileFormat.PARQUET, null) : LayoutFacts.JSON_LINES;
        return Formats.detect(part, ReadOptions.stating(facts, ReadOptions.Detection.OFF));
    }

    static Input inputOf(Input manifest, Manifest.DataFile file) {
        return new Input(manifest.location().parent().resolve(file.name()), file.name(), manifest.limits());
    }

    /** Returns where the file of this index starts or, given the count of files, where the last one's gap ends. */
    long startOf(int index) {
        return manifest.files().stream()
                .limit(index)
                .mapToLong(file -> file.sizeBytes() + 1)
                .sum();
    }

    /** A mark of the source's own making is not stored. */
    boolean hides(String column) {
        return column.equals(manifest.deleteColumn()) && column.startsWith("_");
    }

    @Override
    public LayoutFacts facts() {
        return layouts.isEmpty() ? LayoutFacts.JSON_LINES : layouts.get(0).facts();
    }

    @Override
    public Optional<DataType.Struct> declaredSchema() {
        List<Field> fields = layouts.stream()
                .findFirst()
                .flatMap(Layout::declaredSchema)
                .map(DataType.Struct::fields)
                .orElseGet(this::statedFields);
        return Optional.of(new DataType.Struct(
                fields.stream().filter(field -> !hides(field.name())).toList()));
    }

    private List<Field> statedFields() {
        return manifest.columns().stream()
                .flatMap(column -> Stream.ofNullable(column.type()).map(type -> new Field(column.name(), type)))
                .toList();
    }

    @Override
    public long sizeBytes(Input input) {
        return startOf(layouts.size());
    }

    @Override
    public List<Notice> notices() {
        return layouts.stream()
                .flatMap(layout -> layout.notices().stream())
                .distinct()
                .toList();
    }

    @Override
    public List<Split> splits(Input input, int count) throws IOException {
        long share = Math.max(1, sizeBytes(input) / count);
        List<Long> cuts = new ArrayList<>();
        long start = 0;
        for (int i = 0; i < layouts.size(); i++) {
            Manifest.DataFile file = manifest.files().get(i);
            int ownCount = (int) Math.max(1, (file.sizeBytes() + share / 2) / share);
            for (Split own : layouts.get(i).splits(inputOf(input, file), ownCount)) {
                long cut = startOf(i) + own.start();
                if (cut - start > share / 2) {
                    cuts.add(cut);
                    start = cut;
                }
            }
        }
        return Split.at(cuts);
    }

    @Override
    public RecordReader open(Input input, Split split) {
        return new DeliveryReader(this, input, split);
    }

    @Override
    public ReplayForm replayForm() {
        return ReplayForm.JSON_LINES;
    }
}

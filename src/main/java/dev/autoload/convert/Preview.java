package dev.autoload.convert;

import dev.autoload.convert.event.EventColumns;
import dev.autoload.convert.reject.RecordId;
import dev.autoload.convert.reject.RecordSelection;
import dev.autoload.convert.reject.Reject;
import dev.autoload.convert.task.ThreadRunner;
import dev.autoload.convert.value.NestedJson;
import dev.autoload.convert.value.ObjectCell;
import dev.autoload.convert.value.Refusal;
import dev.autoload.convert.value.RowReader;
import dev.autoload.convert.value.ValueReader;
import dev.autoload.format.Event;
import dev.autoload.format.Input;
import dev.autoload.format.Layout;
import dev.autoload.format.RawRecord;
import dev.autoload.format.RecordReader;
import dev.autoload.format.Split;
import dev.autoload.format.detect.Formats;
import dev.autoload.infer.Binding;
import dev.autoload.infer.ColumnEvidence;
import dev.autoload.infer.FilePlan;
import dev.autoload.infer.RecordScans;
import dev.autoload.infer.SchemaPlan;
import dev.autoload.infer.StoredValues;
import dev.autoload.problem.Problem;
import dev.autoload.spec.Attribute;
import dev.autoload.spec.ChildTable;
import dev.autoload.spec.FileFormat;
import dev.autoload.spec.FlatColumns;
import dev.autoload.spec.LayoutFacts;
import dev.autoload.spec.MetadataKeys;
import dev.autoload.spec.TableSpec;
import dev.autoload.spec.WriteStrategy;
import dev.autoload.spec.project.TableDocument;
import dev.autoload.type.DataType;
import dev.autoload.type.Field;
import dev.autoload.type.ValueKind;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOConsumer;
import org.jspecify.annotations.Nullable;

/** Shows how one file would be read, by the reader and the parser that load it. It writes nothing. */
public final class Preview {
    /** The reason says why the column has its type, where that might surprise. */
    public record Column(
            String name,
            String source,
            DataType type,
            @Nullable String reason) {}

    public enum Values {
        /**
         * A value is a {@code String}, {@code Boolean}, {@code Long}, {@code Float}, {@code Double}, {@code BigDecimal},
         * {@code LocalDate}, {@code Instant}, {@code byte[]}, a {@code List}, or for a struct a {@code Map} in order.
         */
        TYPED,
        /** A value is the field's text, or JSON where it is nested, or null where the record has none. */
        RAW
    }

    /** Represents a record as {@link #listRecords} finds it. */
    public record Listed(
            RecordId id, String rawText, @Nullable Problem fault) {}

    private final BatchFile file;
    private final @Nullable Layout layout;
    private final @Nullable FilePlan plan;
    private final FileResult result;
    private final SchemaPlan settled;
    private final List<Column> columns = new ArrayList<>();

    private Preview(
            BatchFile file, @Nullable Layout layout, @Nullable FilePlan plan, FileResult result, SchemaPlan settled) {
        this.file = file;
        this.layout = layout;
        this.plan = plan;
        this.result = result;
        this.settled = settled;
        TableSpec spec = settled.document().spec();
        List<Attribute> attributes = plan == null
                ? List.of()
                : plan.columns().stream().map(Binding::attribute).toList();
        for (Attribute attribute : FlatColumns.of(attributes, spec.nested())) {
            if (!attribute.ignore()) {
                String reason = ChildTable.find(
                                spec.childTables(), new Field(attribute.finalName(), attribute.dataType()))
                        .map(child -> "the rows of the child table <table>" + child.suffix())
                        .orElse(settled.reasons().get(attribute.finalName()));
                columns.add(new Column(attribute.finalName(), attribute.name(), attribute.dataType(), reason));
            }
        }
    }

    /** Reads the whole of a file by itself, under a document that need have no spec. */
    public static Preview of(Input input, @Nullable String sheet, TableDocument document) throws IOException {
        List<BatchFile> files = List.of(BatchFile.of(input, sheet));
        WriteStrategy.Type strategy = WriteStrategy.Type.BY_SUFFIX;
        ConversionRequest request = new ConversionRequest(
                document, files, 0, null, PartShape.FINAL, true, strategy, StoredValues.NONE, TargetLimits.NONE);
        return of(request).get(0);
    }

    /**
     * Reads the request's files together, as a load does, and returns a preview of each. A file that fails is read once more,
     * alone and forced, so that it still has columns and rows to show.
     */
    public static List<Preview> of(ConversionRequest request) throws IOException {
        List<Preview> previews = new ArrayList<>();
        for (Preview preview : read(request, request.files())) {
            Problem failure = preview.result.failure();
            if (failure == null) {
                previews.add(preview);
            } else {
                Preview alone = read(request, List.of(preview.file.asForced())).get(0);
                previews.add(
                        new Preview(alone.file, alone.layout, alone.plan, alone.result.with(failure), alone.settled));
            }
        }
        return previews;
    }

    private static List<Preview> read(ConversionRequest request, List<BatchFile> files) throws IOException {
        ThreadRunner runner = new ThreadRunner();
        BatchConversion conversion =
                new BatchConversion(request.with(files), runner, new Workload(runner.parallelism()));
        SchemaPlan settled = conversion.settle();
        List<FileResult> results = conversion.result(settled).files();
        List<Preview> previews = new ArrayList<>();
        for (int i = 0; i < files.size(); i++) {
            SchemaPlan.Verdict verdict = settled.files().get(i);
            FilePlan plan = verdict == null ? null : verdict.plan();
            previews.add(new Preview(files.get(i), conversion.layoutOf(i), plan, results.get(i), settled));
        }
        return previews;
    }

    /**
     * Visits the records of a replay file, good and bad, with the ids that a {@link RecordSelection} knows them by.
     *
     * @throws AutoloadException when the file as a whole cannot be read
     */
    public static void listRecords(Input input, LayoutFacts facts, TableSpec spec, IOConsumer<Listed> visitor)
            throws IOException {
        if (Formats.isEmpty(input)) {
            return;
        }
        try (SplitRecords records = open(BatchFile.of(input, input.name(), null, facts), spec)) {
            RecordReader reader = records.reader();
            while (records.next()) {
                visitor.accept(new Listed(records.id(), reader.rawText(), reader.fault()));
            }
        }
    }

    /** Passes the text of a file's first {@code limit} records to the visitor, and reads no further. */
    public static void readTexts(
            Input input, @Nullable String sheet, TableSpec spec, long limit, Consumer<String> visitor)
            throws IOException {
        try (SplitRecords records = open(BatchFile.of(input, sheet), spec)) {
            for (long read = 0; read < limit && records.next(); read++) {
                visitor.accept(records.reader().rawText());
            }
        }
    }

    /** Returns the value at this path in a file that is a document under the spec. See {@link Layout#envelopeValue}. */
    public static Optional<String> envelopeValue(Input input, TableSpec spec, List<String> path) throws IOException {
        return Formats.isEmpty(input)
                ? Optional.empty()
                : Formats.detect(input, LayoutOptions.options(spec, BatchFile.of(input, null)))
                        .envelopeValue(input, path);
    }

    private static SplitRecords open(BatchFile file, TableSpec spec) throws IOException {
        return new SplitRecords(
                file, Formats.detect(file.input(), LayoutOptions.options(spec, file)), Split.WHOLE_FILE);
    }

    /** Returns why the file would fail, its counts, its notices and its first rejects. */
    public FileResult result() {
        return result;
    }

    /** Returns the table's spec as the files that were read together leave it. */
    public TableSpec spec() {
        return settled.document().spec();
    }

    /** Returns {@link LayoutFacts#NONE} when the layout was not found. */
    public LayoutFacts facts() {
        return layout == null ? LayoutFacts.NONE : layout.facts();
    }

    /** Returns the columns but for scripts and ignored attributes. Events have their operation first. A file that would fail through its rejects still has columns and rows. */
    public List<Column> columns() {
        Field operation = EventColumns.OPERATION;
        Stream<Column> ofEvents = !hasEvents()
                ? Stream.empty()
                : Stream.of(new Column(operation.name(), operation.name(), operation.type(), null));
        return Stream.concat(ofEvents, columns.stream()).toList();
    }

    private boolean hasEvents() {
        return result.events().total() > 0;
    }

    /** Streams the first accepted rows, and every record rejected before the last of them. */
    public void readRows(long limit, Values values, IOConsumer<List<@Nullable Object>> rows, IOConsumer<Reject> rejects)
            throws IOException {
        if (layout == null || plan == null) {
            return;
        }
        DataType.Struct schema = new DataType.Struct(columns.stream()
                .map(column -> new Field(column.name(), column.type()))
                .toList());
        RecordScans scans = new RecordScans();
        RowReader reader = new RowReader(plan, file.requiredKey(plan), layout, schema, scans);
        ObjectCell row = new ObjectCell(schema);
        try (SplitRecords records = new SplitRecords(file, plan.applyTo(layout), Split.WHOLE_FILE)) {
            long shown = 0;
            while (shown < limit && records.next()) {
                Problem fault = records.reader().fault();
                if (fault != null) {
                    rejects.accept(records.reject(fault));
                    continue;
                }
                scans.start(records.reader().record());
                row.beginStruct();
                try {
                    Event event = records.reader().event();
                    List<@Nullable Object> cells = new ArrayList<>();
                    if (event == null) {
                        reader.read(scans.record(), row);
                    } else {
                        reader.readEvent(scans.record(), event, row);
                    }
                    if (hasEvents()) {
                        cells.add(event == null ? null : event.operation().letter());
                    }
                    if (event != null && event.operation() == Event.Operation.TRUNCATE) {
                        cells.addAll(Collections.nCopies(columns.size(), null));
                    } else {
                        cells.addAll(
                                values == Values.TYPED ? row.childValues() : rawTexts(plan, reader, scans.record()));
                    }
                    rows.accept(cells);
                    shown++;
                } catch (Refusal refusal) {
                    rejects.accept(records.reject(refusal));
                }
            }
        }
    }

    private List<@Nullable Object> rawTexts(FilePlan bound, RowReader reader, RawRecord record) {
        List<@Nullable Object> texts = new ArrayList<>();
        for (int i = 0; i < bound.columns().size(); i++) {
            addRawTexts(bound.columns().get(i), record, reader.nodeOf(i), texts);
        }
        return texts;
    }

    private void addRawTexts(Binding binding, RawRecord record, int node, List<@Nullable Object> texts) {
        Attribute attribute = binding.attribute();
        boolean xml = facts().format() == FileFormat.XML;
        if (attribute.ignore()) {
            return;
        }
        if (spec().nested() != MetadataKeys.Nested.KEEP && FlatColumns.dissolves(attribute)) {
            for (Binding member : binding.members()) {
                boolean isOwnText = ColumnEvidence.XML_TEXT.equals(member.key()) && !record.isContainer(node);
                int inner = Stream.concat(Stream.ofNullable(member.key()), member.otherKeys().stream())
                        .mapToInt(key -> record.member(node, key))
                        .max()
                        .orElse(RawRecord.NONE);
                addRawTexts(member, record, isOwnText ? node : inner, texts);
            }
        } else if (record.isNull(node)) {
            texts.add(attribute.from() == null ? null : binding.folderValue());
        } else if (record.kind(node) == ValueKind.BINARY) {
            texts.add(HexFormat.of().formatHex(record.bytes(), record.start(node), record.end(node)));
        } else if (ValueReader.isContainer(record.kind(node)) || (xml && attribute.isArray())) {
            texts.add(new String(NestedJson.of(record, node, xml, xml), StandardCharsets.UTF_8));
        } else {
            texts.add(record.text(node));
        }
    }
}

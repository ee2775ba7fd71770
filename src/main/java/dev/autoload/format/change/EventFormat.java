package dev.autoload.format.change;

import dev.autoload.format.Input;
import dev.autoload.format.Layout;
import dev.autoload.format.RawRecord;
import dev.autoload.format.ReadOptions;
import dev.autoload.format.RecordReader;
import dev.autoload.format.ReplayForm;
import dev.autoload.format.Split;
import dev.autoload.format.detect.Formats;
import dev.autoload.format.json.JsonFormat;
import dev.autoload.format.text.TextSignatures;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.spec.FileFormat;
import dev.autoload.spec.LayoutFacts;
import dev.autoload.spec.MetadataKeys;
import dev.autoload.spec.setting.Settings;
import dev.autoload.type.Field;
import java.io.IOException;
import java.io.Serializable;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

interface EventFormat extends Serializable {
    int HEAD_BYTES = 4 << 10;
    /** A tombstone may come first. */
    Pattern JSON_START = Pattern.compile("(?:\\s|\\x1E|\\uFEFF|null\\s)*+(?:[{\\[].*|null)?", Pattern.DOTALL);

    Pattern KEY_TAB_VALUE = Pattern.compile("(?:\\{[^\\t\\n]*\\}|null)\\t(?:\\{|null)");

    /** Yields the file's records. */
    Layout records();

    EventEnvelope newEnvelope();

    /** Orders this file among others. */
    String fileKey();

    /** Returns the row's columns, where the file has one schema for all of its records. */
    Map<String, ValueEncoding> columns();

    default ReplayForm replayForm() {
        return records().replayForm();
    }

    /** Finds out how the file holds its events. */
    static EventFormat detect(Input input, EventPath path, Settings settings) throws IOException {
        byte[] head = input.head(HEAD_BYTES);
        String start = new String(head, 0, Math.min(head.length, 4), StandardCharsets.ISO_8859_1);
        boolean namedJson = Stream.of(".json", ".jsonl", ".ndjson").anyMatch(path::hasExtension);
        if (start.equals("Obj\1") || start.equals("PAR1") || start.equals("PARE")) {
            return typed(input, path, settings);
        }
        if (path.hasDmsName() && path.hasExtension(".csv")) {
            return Dms.delimited(input, path, settings);
        }
        String sketch = TextSignatures.sketch(head);
        if (!namedJson && !JSON_START.matcher(sketch).matches()) {
            return Dms.delimited(input, path, settings);
        }
        if (KEY_TAB_VALUE.matcher(sketch).lookingAt()) {
            throw ErrorCode.FILE_UNSUPPORTED.exception(
                    "Each line is a key, a tab and a value, as Kafka's console consumer prints them."
                            + " Dump the values alone and set `changes.keys`, or write each line as {\"key\": ..., \"value\": ...}.");
        }
        String encoding = settings.find(MetadataKeys.ENCODING).orElse(null);
        LayoutFacts facts = LayoutFacts.of(FileFormat.JSON, encoding).withRecords("", null);
        Layout records = JsonFormat.detect(input, ReadOptions.stating(facts, ReadOptions.Detection.HEAD));
        // The rejected rows of a Parquet file come back as JSON, under its path.
        return path.hasExtension(".parquet") && firstRecordIsDms(input, records, path)
                ? Dms.named(records, path, settings)
                : Debezium.of(input, records, path, settings);
    }

    private static EventFormat typed(Input input, EventPath path, Settings settings) throws IOException {
        Layout records = Formats.detect(input, ReadOptions.DETECT_ALL);
        List<String> names = records.declaredSchema().stream()
                .flatMap(schema -> schema.fields().stream())
                .map(Field::name)
                .toList();
        if (records.facts().format() == FileFormat.PARQUET && isDms(names, path)) {
            return Dms.named(records, path, settings);
        }
        return Debezium.of(input, records, path, settings);
    }

    private static boolean firstRecordIsDms(Input input, Layout records, EventPath path) throws IOException {
        try (RecordReader reader = records.open(input, Split.WHOLE_FILE)) {
            return reader.next() && isDms(reader.record().memberNames(RawRecord.ROOT), path);
        }
    }

    private static boolean isDms(List<String> names, EventPath path) {
        return path.isDmsLoad() || names.contains(Dms.OP);
    }

    static AutoloadException noEvents() {
        return ErrorCode.FILE_UNSUPPORTED.exception(
                "The file holds no change events, and its domain has a `changes` block. That takes Debezium's JSON, Avro"
                        + " with `before`, `after` and `metadata` (`changes.fields` gives other names), and the files of AWS DMS"
                        + " under their own names. Put other files in another domain.");
    }
}

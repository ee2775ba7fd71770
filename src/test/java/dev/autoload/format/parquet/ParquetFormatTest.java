package dev.autoload.format.parquet;

import static dev.autoload.format.Documents.assertFails;
import static org.apache.arrow.vector.types.TimeUnit.MILLISECOND;
import static org.apache.arrow.vector.types.TimeUnit.NANOSECOND;
import static org.apache.arrow.vector.types.TimeUnit.SECOND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.autoload.format.Documents;
import dev.autoload.format.Documents.Reading;
import dev.autoload.format.Input;
import dev.autoload.format.Layout;
import dev.autoload.format.Limits;
import dev.autoload.format.ReadOptions;
import dev.autoload.format.Split;
import dev.autoload.io.Location;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.support.DuckDb;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.types.pojo.Schema;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.StringType;
import org.apache.parquet.format.Util;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ParquetFormatTest {
    private static final String MANY_ROWS =
            "select i, [i, null, i + 1] as l, case when i % 3 > 0 then {s: 'v' || i % 7} end as o from range(9000) t(i)";

    @TempDir
    Path folder;

    private CompressionCodecName codec = CompressionCodecName.UNCOMPRESSED;

    private Input input(Limits limits) {
        return new Input(Location.of(folder.resolve("a.parquet")), "a.parquet", limits);
    }

    private Input byDuckDb(String query, String options) throws SQLException {
        DuckDb.execute("copy (" + query + ") to '" + folder.resolve("a.parquet") + "' (format parquet" + options + ")");
        return input(Limits.DEFAULT);
    }

    private Input byParquetJava(String fields, int rows, Consumer<Group> fill) throws IOException {
        return byParquetJava(fields, rows, Map.of(), fill);
    }

    private Input byParquetJava(String fields, int rows, Map<String, String> properties, Consumer<Group> fill)
            throws IOException {
        MessageType schema = MessageTypeParser.parseMessageType("message m {" + fields + "}");
        try (ParquetWriter<Group> writer = ExampleParquetWriter.builder(
                        new LocalOutputFile(folder.resolve("a.parquet")))
                .withType(schema)
                .withCompressionCodec(codec)
                .withWriteMode(ParquetFileWriter.Mode.OVERWRITE)
                .withWriterVersion(WriterVersion.PARQUET_2_0)
                .withPageRowCountLimit(100)
                .withExtraMetaData(properties)
                .build()) {
            for (int i = 0; i < rows; i++) {
                Group row = new SimpleGroup(schema);
                fill.accept(row);
                writer.write(row);
            }
        }
        return input(Limits.DEFAULT);
    }

    private static Reading read(Input input) throws IOException {
        return Documents.read(input, ParquetFormat.detect(input, ReadOptions.DETECT_ALL), Split.WHOLE_FILE);
    }

    private static void assertReads(Input input, String type, String json) throws IOException {
        Reading reading = read(input);
        assertThat(reading.layout().declaredSchema().orElseThrow()).hasToString("struct<c:" + type + ">");
        assertThat(reading.rows()).extracting(Documents.Row::rawText).containsExactly("{\"c\":" + json + "}");
    }

    /** Gives the column {@code c} the logical type that has this number in the format. */
    private void annotate(Input input, int kind) throws IOException {
        byte[] file = Files.readAllBytes(folder.resolve(input.name()));
        int length = ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN).getInt(file.length - 8);
        int start = file.length - 8 - length;
        FileMetaData stated = Util.readFileMetaData(new ByteArrayInputStream(file, start, length));
        stated.getSchema().get(1).setLogicalType(LogicalType.STRING(new StringType()));
        ByteArrayOutputStream footer = new ByteArrayOutputStream();
        Util.writeFileMetaData(stated, footer);
        byte[] written = footer.toByteArray();
        // In Thrift's compact form the name is followed by the logical type's header, and then by that of its kind.
        written[new String(written, StandardCharsets.ISO_8859_1).indexOf("cl\u001C") + 2] = (byte) (kind << 4 | 0xC);
        Files.write(
                folder.resolve(input.name()),
                ByteBuffer.allocate(start + written.length + 8)
                        .order(ByteOrder.LITTLE_ENDIAN)
                        .put(file, 0, start)
                        .put(written)
                        .putInt(written.length)
                        .put(file, file.length - 4, 4)
                        .array());
    }

    @ParameterizedTest
    @CsvSource({"9, a kind that the format has not given out", "14, a UUID that is a number"})
    void readsAnUnknownLogicalTypeAsItsPhysicalType(int kind, String what) throws IOException {
        Input input = byParquetJava("required int64 c;", 1, row -> row.add("c", 7L));
        annotate(input, kind);

        assertReads(input, "long", "7");
        assertThat(read(input).layout().notices())
                .as(what)
                .singleElement()
                .asString()
                .contains("`c` has a logical type");
    }

    @Test
    void findsDurationsAtAnyDepthAndGivesThemInTheWantedUnit() throws IOException {
        Schema arrow = new Schema(List.of(
                arrowField("plain", new ArrowType.Int(64, true)),
                arrowField("s", new ArrowType.Duration(SECOND)),
                arrowField("o", new ArrowType.Struct(), arrowField("ns", new ArrowType.Duration(NANOSECOND))),
                arrowField("l", new ArrowType.List(), arrowField("item", new ArrowType.Duration(MILLISECOND)))));
        Input input = byParquetJava(
                "required int64 plain; required int64 s; required group o {required int64 ns;} repeated int64 l;",
                1,
                Map.of("ARROW:schema", Base64.getEncoder().encodeToString(arrow.serializeAsMessage())),
                row -> row.append("plain", 5L)
                        .append("s", Long.MAX_VALUE)
                        .append("l", -90L)
                        .append("l", 1500L)
                        .addGroup("o")
                        .add("ns", 1999L));
        Layout layout = ParquetFormat.detect(input, ReadOptions.DETECT_ALL);
        assertThat(layout.fieldFacts()).containsOnlyKeys(List.of(List.of("s"), List.of("o", "ns"), List.of("l")));

        Layout converting = layout.withDurationsIn(Map.of(
                List.of("s"),
                TimeUnit.MICROSECONDS,
                List.of("o", "ns"),
                TimeUnit.MICROSECONDS,
                List.of("l"),
                TimeUnit.SECONDS));
        assertThat(Documents.read(input, converting, Split.WHOLE_FILE).rows())
                .extracting(Documents.Row::rawText)
                .containsExactly("{\"plain\":5,\"s\":9223372036854775807000000,\"o\":{\"ns\":1},\"l\":[-0.09,1.5]}");
    }

    private static Field arrowField(String name, ArrowType type, Field... children) {
        return new Field(name, FieldType.nullable(type), List.of(children));
    }

    private static Binary bytes(int... values) {
        byte[] bytes = new byte[values.length];
        IntStream.range(0, values.length).forEach(i -> bytes[i] = (byte) values[i]);
        return Binary.fromConstantByteArray(bytes);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            (-128)::tinyint                           | byte           | -128
            255::utinyint                             | short          | 255
            65535::usmallint                          | int            | 65535
            4294967295::uinteger                      | long           | 4294967295
            18446744073709551615::ubigint             | decimal(20,0)  | 18446744073709551615
            0.1::float                                | float          | 0.1
            '-inf'::double                            | double         | "-Infinity"
            -1.50::decimal(4,2)                       | decimal(4,2)   | -1.50
            -0.000000001::decimal(38,9)               | decimal(38,9)  | -0.000000001
            date '1500-03-01'                         | date           | "1500-03-01"
            timestamp '1969-12-31 23:59:59.999999'    | timestamp      | "1969-12-31T23:59:59.999999"
            timestamp_ms '2024-01-01 00:00:00'        | timestamp      | "2024-01-01T00:00:00"
            timestamptz '2024-01-01 01:00:00+01'      | timestamp      | "2024-01-01T00:00:00Z"
            time '07:08:00'                           | string         | "07:08:00"
            interval '14 months 3 days 1.5 seconds'   | string         | "P14M3DT1.500S"
            uuid '00112233-4455-6677-8899-aabbccddeeff' | string       | "00112233-4455-6677-8899-aabbccddeeff"
            'b'::enum('a', 'b')                       | string         | "b"
            '[1]'::json                               | string         | "[1]"
            'hi'::blob                                | binary         | "aGk="
            'é"'                                      | string         | "é\\""
            [[1, null], [], null]                     | array<array<int>> | [[1,null],[],null]
            map {1: true, 2: null}                    | array<struct<key:int,value:boolean>> | [{"key":1,"value":true},{"key":2,"value":null}]
            {a: null::int, b: {d: [false]}}           | struct<a:int,b:struct<d:array<boolean>>> | {"a":null,"b":{"d":[false]}}
            """)
    void keepsTypes(String sql, String type, String json) throws Exception {
        assertReads(byDuckDb("select " + sql + " as c", ""), type, json);
    }

    @Test
    void readsOlderFormsOfLists() throws IOException {
        assertReads(
                byParquetJava("repeated int32 c;", 1, row -> row.append("c", 1).append("c", 2)), "array<int>", "[1,2]");
        assertReads(
                byParquetJava(
                        "optional group c (LIST) { repeated int32 x; }",
                        1,
                        row -> row.addGroup(0).add(0, 1)),
                "array<int>",
                "[1]");
        for (String name : List.of("array", "c_tuple", "bag")) {
            Input input = byParquetJava(
                    "required group c (LIST) { repeated group " + name + " { required int32 x; } }",
                    1,
                    row -> row.addGroup(0).addGroup(0).add(0, 1));
            boolean wraps = name.equals("bag");
            assertReads(input, wraps ? "array<int>" : "array<struct<x:int>>", wraps ? "[1]" : "[{\"x\":1}]");
        }
    }

    @Test
    void readsRareTypes() throws IOException {
        assertReads(
                byParquetJava("required binary c (DECIMAL(50,2));", 1, row -> row.add(0, bytes(0xFF))),
                "string",
                "\"-0.01\"");
        assertReads(
                byParquetJava("required fixed_len_byte_array(2) c (FLOAT16);", 1, row -> row.add(0, bytes(0, 0xBE))),
                "float",
                "-1.5");
    }

    @Test
    void cutsNanosecondsWithAWarning() throws IOException {
        byte[] int96 = ByteBuffer.allocate(12)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putLong(1_000_001_999)
                .putInt(2_440_587)
                .array();
        Input input = byParquetJava("required int96 c;", 1, row -> row.add(0, Binary.fromConstantByteArray(int96)));
        assertReads(input, "timestamp", "\"1969-12-31T00:00:01.000001Z\"");
        assertThat(read(input).notices()).contains("beyond microseconds");

        Input whole = byParquetJava("required int64 c (TIMESTAMP(NANOS,true));", 1, row -> row.add(0, -1000L));
        assertReads(whole, "timestamp", "\"1969-12-31T23:59:59.999999Z\"");
        assertThat(read(whole).notices()).isEmpty();
    }

    @Test
    void warnsOfOldDatesInSparksLegacyCalendar() throws IOException {
        Map<String, String> legacy = Map.of("org.apache.spark.version", "2.4.8");
        assertThat(read(byParquetJava("required int32 c (DATE);", 1, legacy, row -> row.add(0, -200_000)))
                        .notices())
                .contains("legacy calendar");
        assertThat(read(byParquetJava("required int32 c (DATE);", 1, legacy, row -> row.add(0, 0)))
                        .notices())
                .isEmpty();
    }

    @Test
    void rejectsARowWhoseStringIsNotUtf8() throws IOException {
        Reading reading =
                read(byParquetJava("required binary c (STRING);", 1, row -> row.add(0, bytes('a', 0xE9, 'b'))));
        assertThat(reading.trees()).containsExactly("ROW_BAD_ENCODING");
        assertThat(reading.rows().get(0).rawText()).isEqualTo("{\"c\":\"a\\xE9b\"}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"uncompressed", "snappy", "gzip", "zstd", "lz4_raw", "zstd, parquet_version v2"})
    void splitsCoverEveryRowOnce(String compression) throws Exception {
        Input input = byDuckDb(MANY_ROWS, ", row_group_size 2048, compression " + compression);
        Layout layout = ParquetFormat.detect(input, ReadOptions.DETECT_ALL);
        List<Split> splits = layout.splits(input, 3);
        List<String> rows = new ArrayList<>();
        long offset = 0;
        for (Split split : splits) {
            assertThat(split.start()).isEqualTo(offset);
            Reading reading = Documents.read(input, layout, split);
            assertThat(reading.ending().lineCount()).isEqualTo(reading.rows().size());
            rows.addAll(reading.trees());
            offset = reading.ending().nextOffset();
        }
        assertThat(splits).hasSize(3);
        assertThat(rows)
                .isEqualTo(IntStream.range(0, 9000)
                        .mapToObj(i -> "{i:" + i + ",l:[" + i + ",null," + (i + 1) + "],o:"
                                + (i % 3 > 0 ? "{s:'v" + i % 7 + "'}" : "null") + "}")
                        .toList());
    }

    @Test
    void readsLz4InHadoopsFrames() throws IOException {
        codec = CompressionCodecName.LZ4;
        String text = "longer than one frame ".repeat(30_000);
        assertReads(
                byParquetJava("required binary c (STRING);", 1, row -> row.add(0, text)), "string", '"' + text + '"');
    }

    @Test
    void aFileOfNoRowsStillHasItsSchema() throws Exception {
        Reading reading = read(byDuckDb("select 1 as c where false", ""));
        assertThat(reading.rows()).isEmpty();
        assertThat(reading.layout().declaredSchema().orElseThrow()).hasToString("struct<c:int>");
    }

    @Test
    void namesWhatItRefuses() throws Exception {
        Input brotli = byDuckDb("select 1 as a, [[repeat('x', 500)]] as b", ", compression brotli");
        assertFails(() -> read(brotli), ErrorCode.FILE_UNSUPPORTED, "BROTLI");
        byDuckDb("select 1 as a, [[repeat('x', 500)]] as b", "");
        assertFails(() -> read(input(new Limits(400, 9, 9, 9))), ErrorCode.FILE_LIMIT_EXCEEDED, "maxRecordBytes");
        assertFails(() -> read(input(new Limits(999, 1, 9, 9))), ErrorCode.FILE_LIMIT_EXCEEDED, "maxColumns");
        assertFails(() -> read(input(new Limits(999, 9, 2, 9))), ErrorCode.FILE_LIMIT_EXCEEDED, "maxDepth");
    }

    @Test
    void aFailingDiskIsNotTheFilesFault() throws Exception {
        Input input = Documents.onFailingDisk(byDuckDb("select 1 as c", ""), 20);
        assertThatIOException().isThrownBy(() -> read(input)).withMessage("bad sector");
    }

    @Test
    void damageFailsTheFileOrLosesNoRow() throws IOException {
        Random random = new Random(5);
        byte[] sound = byParquetJava("required int64 a; repeated binary b (STRING); optional double c;", 300, row -> {
                    row.add(0, random.nextLong());
                    random.ints(random.nextInt(3), 0, 9).forEach(i -> row.add(1, "v" + i));
                })
                .location()
                .readBytes();
        Documents files = new Documents(folder, "b.parquet");
        for (int i = 0; i < 300; i++) {
            Input cut = files.file(Arrays.copyOf(sound, random.nextInt(sound.length)));
            assertFails(() -> read(cut), ErrorCode.FILE_UNREADABLE, "damaged or cut off");
            try {
                assertThat(read(files.file(Documents.damage(sound, "\0\1\25", random)))
                                .rows())
                        .hasSize(300);
            } catch (AutoloadException refusal) {
                assertThat(refusal.code().owner()).isEqualTo(ErrorCode.Owner.DATA);
            }
        }
    }
}

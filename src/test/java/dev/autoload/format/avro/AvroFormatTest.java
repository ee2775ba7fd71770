package dev.autoload.format.avro;

import static dev.autoload.format.Documents.assertFails;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.autoload.format.Documents;
import dev.autoload.format.Documents.Reading;
import dev.autoload.format.Input;
import dev.autoload.format.Limits;
import dev.autoload.format.ReadOptions;
import dev.autoload.format.Split;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.DecoderFactory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AvroFormatTest {
    private static final String MARKER = "0123456789abcdef";
    private static final String ORDER = record("{type:array,items:string}");
    private static final List<String> ORDERS =
            IntStream.range(0, 200).mapToObj(i -> "{c:[v" + i + ",w]}").toList();

    private Documents files;

    @BeforeEach
    void setUp(@TempDir Path folder) {
        files = new Documents(folder, "a.avro");
    }

    private static String record(String fieldType) {
        return "{type:record,name:R,fields:[{name:c,type:" + fieldType + "}]}";
    }

    /** Puts quotes around bare words, which keeps the cases short. */
    private static String json(String loose) {
        return loose.replaceAll("(?<![\\w\"\\\\])(?!null|true)[a-zA-Z][\\w-]*", "\"$0\"");
    }

    private static byte[] write(String schemaText, String codec, List<String> items) throws IOException {
        Schema schema = new Schema.Parser().parse(json(schemaText));
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (DataFileWriter<Object> writer = new DataFileWriter<>(new GenericDatumWriter<>(schema))) {
            writer.setCodec(CodecFactory.fromString(codec))
                    .setSyncInterval(500)
                    .create(schema, out, MARKER.getBytes(ISO_8859_1));
            for (String item : items) {
                writer.append(new GenericDatumReader<>(schema)
                        .read(null, DecoderFactory.get().jsonDecoder(schema, json(item))));
            }
        }
        return out.toByteArray();
    }

    private static Reading read(Input input) throws IOException {
        return Documents.read(input, AvroFormat.detect(input, ReadOptions.DETECT_ALL), Split.WHOLE_FILE);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            boolean                                        | true          | boolean      | true
            ["null",int]                                   | null          | int          | null
            [int,long]                                     | {int:1}       | long         | 1
            [float,double]                                 | {float:0.1}   | double       | 0.10000000149011612
            ["null",long,string]                           | {long:7}      | string       | '7'
            [string,{type:array,items:int}]                | {array:[1,2]} | string       | '[1,2]'
            {type:enum,name:E,symbols:[A,B]}               | B             | string       | 'B'
            {type:map,values:long}                         | {k:1}         | array<struct<key:string,value:long>> | [{key:'k',value:1}]
            {type:fixed,name:F,size:2}                     | hi            | binary       | hi
            {type:int,logicalType:date}                    | -1            | date         | 1969-12-31
            {type:int,logicalType:time-millis}             | 1500          | string       | '00:00:01.5'
            {type:long,logicalType:timestamp-millis}       | -1            | timestamp    | 1969-12-31T23:59:59.999Z
            {type:long,logicalType:local-timestamp-micros} | 1             | timestamp    | 1970-01-01T00:00:00.000001
            {type:long,logicalType:timestamp-nanos}        | 1999          | timestamp    | 1970-01-01T00:00:00.000001Z
            {type:bytes,logicalType:decimal,precision:5,scale:2}  | A      | decimal(5,2) | 0.65
            {type:bytes,logicalType:decimal,precision:40,scale:1} | A      | string       | '6.5'
            {type:bytes,logicalType:big-decimal}           | "\\u0002\\u0041\\u0004" | string | '0.65'
            {type:fixed,name:U,size:16,logicalType:uuid}   | AAAAAAAAAAAAAAAB | string    | '41414141-4141-4141-4141-414141414142'
            {type:record,name:Empty,fields:[]}             | {}            | string       | '{}'
            ["null",R]                                     | {R:{c:{R:{c:null}}}} | string | '{"c":{"c":null}}'
            """)
    void keepsTypes(String avroType, String value, String type, String tree) throws IOException {
        Reading reading = read(files.file(write(record(avroType), "null", List.of("{c:" + value + "}"))));
        assertThat(reading.layout().declaredSchema().orElseThrow()).hasToString("struct<c:" + type + ">");
        assertThat(reading.trees()).containsExactly("{c:" + tree + "}");
    }

    @Test
    void itemsThatAreNotRecordsMakeOneColumn() throws IOException {
        assertThat(read(files.file(write("long", "null", List.of("1", "2")))).trees())
                .containsExactly("{value:1}", "{value:2}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"null", "deflate", "snappy", "zstandard", "bzip2", "xz"})
    void readsEveryCodec(String codec) throws IOException {
        Reading reading = read(files.file(write(ORDER, codec, ORDERS)));
        assertThat(reading.rows())
                .extracting(Documents.Row::rawText)
                .isEqualTo(ORDERS.stream().map(AvroFormatTest::json).toList());
        assertThat(reading.rows().get(199).line()).isEqualTo(200);
    }

    @Test
    void rawTextReadsBackAsTheSameRecords() throws IOException {
        Reading reading = read(files.file(Documents.compress("gz", write(ORDER, "null", ORDERS))));
        List<String> texts = reading.rows().stream().map(Documents.Row::rawText).toList();
        assertThat(files.replay(reading.layout(), texts).trees()).hasSize(200).isEqualTo(reading.trees());
    }

    @Test
    void aCutAnywhereButBetweenBlocksFailsTheFile() throws IOException {
        byte[] sound = write(ORDER, "deflate", ORDERS);
        for (int length = 0; length < sound.length; length++) {
            if (!new String(sound, 0, length, ISO_8859_1).endsWith(MARKER)) {
                Input cut = files.file(Arrays.copyOf(sound, length));
                assertFails(() -> read(cut), ErrorCode.FILE_UNREADABLE, "damaged or cut off");
            }
        }
    }

    @Test
    void damageFailsTheFileOrLosesNoRow() throws IOException {
        byte[] sound = write(ORDER, "null", ORDERS);
        Random random = new Random(3);
        for (int i = 0; i < 500; i++) {
            byte[] damaged = sound.clone();
            damaged[random.nextInt(damaged.length)] ^= (byte) (1 << random.nextInt(8));
            try {
                assertThat(read(files.file(damaged)).rows()).hasSize(200);
            } catch (AutoloadException refusal) {
                assertThat(refusal.code().owner()).isEqualTo(ErrorCode.Owner.DATA);
            }
        }
    }

    @Test
    void namesTheLimitThatAFileIsPast() throws IOException {
        byte[] chain = write(record("[\"null\",R]"), "null", List.of("{c:{R:{c:{R:{c:{R:{c:null}}}}}}}"));
        assertFails(() -> read(files.file(chain, new Limits(999, 9, 3, 9))), ErrorCode.FILE_LIMIT_EXCEEDED, "maxDepth");
        byte[] map = write(record("{type:map,values:int}"), "null", List.of("{c:{a:1,b:2}}"));
        assertFails(() -> read(files.file(map, new Limits(999, 1, 9, 9))), ErrorCode.FILE_LIMIT_EXCEEDED, "maxColumns");
        assertFails(
                () -> read(files.file(map, new Limits(30, 9, 9, 9))), ErrorCode.FILE_LIMIT_EXCEEDED, "maxRecordBytes");
    }

    @Test
    void aFailingDiskIsNotTheFilesFault() throws IOException {
        Input input = Documents.onFailingDisk(files.file(write(ORDER, "null", ORDERS)), 900);
        assertThatIOException().isThrownBy(() -> read(input)).withMessage("bad sector");
    }
}

package dev.autoload.format.detect;

import static dev.autoload.format.Documents.assertFails;
import static dev.autoload.format.Documents.compress;
import static dev.autoload.format.Documents.facts;
import static dev.autoload.format.Documents.stating;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.format.Documents;
import dev.autoload.format.ReadOptions;
import dev.autoload.format.ReadOptions.Detection;
import dev.autoload.problem.ErrorCode;
import dev.autoload.spec.FileFormat;
import dev.autoload.spec.MetadataKeys;
import dev.autoload.support.DuckDb;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumWriter;
import org.dhatim.fastexcel.Workbook;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FormatsTest {
    @TempDir
    Path folder;

    private FileFormat formatOf(String name, byte[] content, ReadOptions options) throws IOException {
        return Formats.detect(new Documents(folder, name).file(content), options)
                .facts()
                .format();
    }

    private FileFormat formatOf(String name, String content) throws IOException {
        return formatOf(name, content.getBytes(UTF_8), ReadOptions.DETECT_ALL);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            a.csv => {"a":1,"b":2}~{"a":3,"b":4} => JSON
            a.txt => [{"a":1},{"a":2}] => JSON_ARRAY
            a.dat => [~  {~ "a": 1 }~] => JSON_ARRAY
            a.txt => garbage here~{"a":1}~{"a":2} => JSON
            a.json => d":1,"b":2}~{"a":1,"b":2} => JSON
            a.json => {a: 1, b: 2} => JSON
            a.json => Internal Server Error => JSON
            a.json => [] => JSON_ARRAY
            a.json => id,name~1,Ann => DSV
            a.json => [id],[name]~1,Ann => DSV
            a.csv => [id],[name]~1,Ann => DSV
            a.csv => [2024-01-01] started;3~[2024-01-02] stopped;4 => DSV
            a.csv => {3F2504E0-4F89},1~{9A0C0305-E82C},2 => DSV
            a.csv => {"a":1};x~{"a":2};y => DSV
            a.csv => payload~{"a":1}~{"a":2} => DSV
            a.csv => [1]~[2] => DSV
            a.csv => <TICKER>,<DATE>~AAPL,20240101 => DSV
            a.csv => <5,low~<10,high => DSV
            a.csv => <b>bold</b>,1~<i>x</i>,2 => DSV
            a.csv => <p><b>x</b></p>,1~<p><b>y</b></p>,2 => DSV
            a.csv => PAR1,PAR2~1,2 => DSV
            a.csv => <?xml version="1.0"?><r><a>1</a></r> => XML
            a.txt => <r>~ <a x="1"/>~</r> => XML
            a.json => <r><a>1,2</a></r> => XML
            a.xml => <table><row><a>1</a></row></table> => XML
            a.xml => id;name~1;Ann => DSV
            a.xlsx => id,name~1,Ann => DSV
            """)
    void contentDecidesOverTheExtension(String name, String lines, FileFormat expected) throws IOException {
        assertThat(formatOf(name, lines.replace('~', '\n'))).isEqualTo(expected);
    }

    @Test
    void theStatedFormatWinsATieAndIsObeyedWithDetectionOff() throws IOException {
        ReadOptions json = stating(facts(FileFormat.JSON, null, null, null));
        byte[] table = "id,name\n1,Ann\n".getBytes(UTF_8);

        assertThat(formatOf("a.csv", "[1,2]".getBytes(UTF_8), json)).isEqualTo(FileFormat.JSON_ARRAY);
        assertThat(formatOf("a.csv", table, json)).isEqualTo(FileFormat.DSV);
        assertThat(formatOf("a.csv", table, json.with(Detection.OFF))).isEqualTo(FileFormat.JSON);
    }

    @Test
    void strayTextAheadOfADocumentMakesNoTable() throws IOException {
        assertThat(formatOf("a.json", "1,".repeat(20_000) + "2]}\n{\"a\":1}")).isEqualTo(FileFormat.JSON);
        assertThat(formatOf("a.json", "// id, name\n{\n\"a\":1,\n\"b\":2\n}")).isEqualTo(FileFormat.JSON);
        assertThat(formatOf("a.json", " \n")).isEqualTo(FileFormat.JSON);
        assertFails(
                () -> formatOf("a.xml", "Warning: a, b\n<?xml version=\"1.0\"?><r>1,2</r>"),
                ErrorCode.FILE_UNREADABLE,
                "line 1");
    }

    @Test
    void typedFilesAreKnownUnderAnyName() throws IOException, SQLException {
        ByteArrayOutputStream xlsx = new ByteArrayOutputStream();
        try (Workbook workbook = new Workbook(xlsx, "test", "1.0")) {
            workbook.newWorksheet("One").value(0, 0, "id");
        }
        ByteArrayOutputStream avro = new ByteArrayOutputStream();
        Schema schema = SchemaBuilder.record("row").fields().requiredInt("id").endRecord();
        new DataFileWriter<>(new GenericDatumWriter<>(schema))
                .create(schema, avro)
                .close();
        Path parquet = folder.resolve("p.parquet");
        DuckDb.execute("COPY (SELECT 1 AS id) TO '" + parquet + "'");

        assertThat(formatOf("a.csv", xlsx.toByteArray(), ReadOptions.DETECT_ALL))
                .isEqualTo(FileFormat.XLSX);
        assertThat(formatOf("a.csv", compress("gz", avro.toByteArray()), ReadOptions.DETECT_ALL))
                .isEqualTo(FileFormat.AVRO);
        assertThat(formatOf("a.csv", Files.readAllBytes(parquet), ReadOptions.DETECT_ALL))
                .isEqualTo(FileFormat.PARQUET);
        assertFails(
                () -> formatOf("a.csv.gz", compress("gz", xlsx.toByteArray()), ReadOptions.DETECT_ALL),
                ErrorCode.FILE_UNSUPPORTED,
                "compressed workbook");
    }

    @Test
    void fixedWidthIsReadOnlyWhenStated() throws IOException {
        String lines = "001Ann\n002Bob\n";
        ReadOptions positions = new ReadOptions(
                facts(FileFormat.POSITION, null, null, null),
                Detection.HEAD,
                List.of(),
                List.of(new ReadOptions.Position("id", 0, 2)),
                MetadataKeys.ShortRows.REJECT,
                0,
                MetadataKeys.TotalRows.REJECT,
                ReadOptions.LeaveOut.ANY_VALUE,
                ReadOptions.Placement.DETECTED);

        assertThat(formatOf("a.dat", lines)).isEqualTo(FileFormat.DSV);
        assertThat(formatOf("a.dat", lines.getBytes(UTF_8), positions)).isEqualTo(FileFormat.POSITION);
    }

    @Test
    void looksThroughCompressionAndWideEncodings() throws IOException {
        byte[] wide = "{\"a\":1}".getBytes(Charset.forName("UTF-16LE"));

        assertThat(formatOf("a.txt", compress("gz", wide), ReadOptions.DETECT_ALL))
                .isEqualTo(FileFormat.JSON);
    }

    @ParameterizedTest
    @CsvSource({
        "09040600000010000000, Excel 95 or older",
        "255044462d312e370a, PDF",
        "89504e470d0a1a0a0000000d, picture",
        "ffd8ffe000104a464946, picture",
        "377abcaf271c0004, 7-Zip",
        "fd377a585a000004, xz",
        "504b0304140000000800, extension .zip",
        "000000000000000000000000, binary data"
    })
    void saysWhatAnUnsupportedFileIs(String hex, String words) {
        assertFails(
                () -> formatOf("a.csv", HexFormat.of().parseHex(hex), ReadOptions.DETECT_ALL),
                ErrorCode.FILE_UNSUPPORTED,
                words);
    }

    @Test
    void randomBytesAreNoTable() {
        Random random = new Random(5);
        for (int i = 0; i < 50; i++) {
            byte[] noise = new byte[2000];
            random.nextBytes(noise);
            assertFails(() -> formatOf("a.csv", noise, ReadOptions.DETECT_ALL), ErrorCode.FILE_UNSUPPORTED, "binary");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<!DOCTYPE html>\n<html><body>Sign in, please</body></html>",
                "\n<HTML lang=en><p>502",
                "<?xml version=\"1.0\"?>\n<!-- saved --><html xmlns=\"x\"/>",
                "<table border=1>\n<tr><th>id</th></tr></table>"
            })
    void aWebPageIsRefused(String page) {
        assertFails(() -> formatOf("a.csv", page), ErrorCode.FILE_UNSUPPORTED, "HTML");
    }

    @Test
    void anErrorTextUnderABinaryNameIsNoTable() {
        assertFails(() -> formatOf("a.parquet", "Access denied\n"), ErrorCode.FILE_UNREADABLE, ".parquet");
    }

    @ParameterizedTest
    @CsvSource({
        "A.CSV,true",
        "a.NDJSON.Gz,true",
        "a.tar.zst,true",
        "a.avro,true",
        "a.xlsx.bz2,true",
        "A.ZIP,true",
        "a.XLSM,true",
        "a.geojson.gz,true",
        "a.rss,true",
        "a.atom,true",
        "a.xlsb,false",
        "a.xls,true",
        "a.ODS.gz,true",
        "a.gz,false",
        "csv,false",
        "a.csv/b,false"
    })
    void supportGoesByExtension(String name, boolean supported) {
        assertThat(Formats.supports(name)).isEqualTo(supported);
    }

    @Test
    void emptinessIsThatOfTheContent() throws IOException {
        Documents files = new Documents(folder, "a.csv.gz");

        assertThat(Formats.isEmpty(files.file(compress("gz", new byte[0])))).isTrue();
        assertThat(Formats.isEmpty(files.file(""))).isTrue();
        assertThat(Formats.isEmpty(files.file("\n"))).isFalse();
    }
}

package dev.autoload.format.json;

import static dev.autoload.format.Documents.assertFails;
import static dev.autoload.format.Documents.facts;
import static dev.autoload.format.Documents.stating;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.format.Documents;
import dev.autoload.format.Documents.Reading;
import dev.autoload.format.Documents.Row;
import dev.autoload.format.Input;
import dev.autoload.format.Limits;
import dev.autoload.format.ReadOptions;
import dev.autoload.format.ReadOptions.Detection;
import dev.autoload.format.RecordReader;
import dev.autoload.format.Split;
import dev.autoload.problem.ErrorCode;
import dev.autoload.spec.FileFormat;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Backticks stand for double quotes in the samples, and a tilde for a line feed. */
class JsonFormatTest {
    private static final String BAD = "ROW_MALFORMED";

    private final Documents files;

    JsonFormatTest(@TempDir Path folder) {
        files = new Documents(folder, "a.json");
    }

    private static String json(String sample) {
        return sample.replace('`', '"').replace('~', '\n');
    }

    private Reading read(String sample) throws IOException {
        return files.read(json(sample));
    }

    private static ReadOptions withPath(String recordPath, String... knownColumns) {
        return stating(facts(FileFormat.JSON, "UTF-8", recordPath, null), knownColumns);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{`a`:1}~{`a`:2}", "~{`a`:1}\r~\r~ {`a`:2} \r~", "{`a`:1}\r{`a`:2}\r", "{`a`:1}{`a`:2}",
                        "{~  `a`: 1~}{~  `a`: 2~}~",
                "\u001e{`a`:1}~\u001e{`a`:2}~\u001a", "\ufeff{`a`:1}~\ufeff{`a`:2}", "[{`a`:1},{`a`:2}]",
                        "[~{`a`:1}~,{`a`:2}~]", "[{`a`:1},~{`a`:2}]",
                "[{`a`:1}]~[]~[{`a`:2}]", "{`any`:[{`a`:1},{`a`:2}]}", "{`n`:2,`items`:[],`results`:[{`a`:1},{`a`:2}]}"
            })
    void readsEveryArrangementOfRecords(String sample) throws IOException {
        assertThat(read(sample).trees()).containsExactly("{a:1}", "{a:2}");
    }

    @Test
    void valuesKeepTheirTextAndKind() throws IOException {
        String line = json(
                "{`n`:[1.50,-0,1E+400,12345678901234567890123,NaN,-Infinity],`s`:`\\u00e9\\n\\ud83d\\ude00`,`t`:true,`z`:null,`o`:{}}");

        assertThat(files.read(line).rows())
                .containsExactly(new Row(
                        1,
                        "{n:[1.50,-0,1E+400,12345678901234567890123,NaN,-Infinity],s:'é\n😀',t:true,z:null,o:{}}",
                        line,
                        null));
    }

    @Test
    void aNameIsOneInstanceHoweverItIsSpelt() throws IOException {
        Input input = files.file(json("{`ab`:1}~{`a\\u0062`:2}"));
        try (RecordReader reader =
                JsonFormat.detect(input, ReadOptions.DETECT_ALL).open(input, Split.WHOLE_FILE)) {
            reader.next();
            String first = reader.record().name(1);
            reader.next();
            assertThat(reader.record().name(1)).isEqualTo("ab").isSameAs(first);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{`a`:`cut",
                "{`a`:",
                "{`a`:1,",
                "{`a`:[",
                "{",
                "{`items`:[{`b`:1},",
                "{`items`:[{`b`:1},{`b",
                "{`a`:1} x",
                "{`a`:1},",
                "{`a`:1}}",
                "{`a`:01}",
                "{'a':1}",
                "not json",
                "42",
                "null",
                "`text`",
                "[1,2]",
                "[INFO] started",
                "{`a`:`\\ud83d`}",
                "{`\\ude00`:1}",
                "{`a`:{`a`:1},`b`:{`a`:1},`\\u0061`:2}",
                "{`o`:[{`k`:1,`k`:1}]}"
            })
    void aBadLineCostsOneRowWhereverItStands(String bad) throws IOException {
        for (int place = 0; place <= 3; place++) {
            List<String> lines = new ArrayList<>(List.of("{`a`:1}", "{`a`:2}", "{`a`:3}"));
            List<String> trees = new ArrayList<>(List.of("{a:1}", "{a:2}", "{a:3}"));
            lines.add(place, bad);
            trees.add(place, BAD);

            Reading reading = read(String.join("\r~", lines));

            assertThat(reading.trees()).isEqualTo(trees);
            assertThat(reading.rows()).extracting(Row::line).containsExactly(1L, 2L, 3L, 4L);
            assertThat(reading.rows().get(place).rawText()).isEqualTo(json(bad));
        }
    }

    @Test
    void aFaultSaysWhatAndWhere() throws IOException {
        assertThat(read("{`a`:1}~{`é` 2}~{`a`:~{`a`:1}~{`a`:1}").rows().subList(1, 3))
                .extracting(row -> row.fault().message())
                .containsExactly(
                        "The JSON record cannot be read: a colon is expected (at its character 6).",
                        "The JSON record cannot be read: the text ends too soon (at its character 6).");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{~  `a`: oops,~  `items`: [~    {`b`: 1}~  ]~}",
                "{~  `items`: [~    {`b`: 1},~    {`b`: 2}",
                "{~`a`: oops,~`items`: [~{~`b`: 1~},~{~`b`: 2~}~]~}",
                "{`a`: `two~lines`,~  `b`: 1~}"
            })
    void aBrokenPrettyRecordCostsOneRowAndLeaksNothingNested(String bad) throws IOException {
        String good = "{~  `a`: 1~}";

        assertThat(read(good + "~" + bad + "~" + good).trees()).containsExactly("{a:1}", BAD, "{a:1}");
        assertThat(read(bad + "~" + good + "~" + good).trees()).containsExactly(BAD, "{a:1}", "{a:1}");
    }

    @Test
    void whatIsLeftOfARecordThatLostItsStartLoadsNothing() throws IOException {
        Reading reading = read("{`a`:1}~  `items`: [~    {`b`: 1},~    {`b`: 2}~  ]~}~  {`a`:2}~");

        assertThat(reading.trees()).containsOnly("{a:1}", BAD, "{a:2}");
    }

    @Test
    void undecodableBytesRejectTheirRowAndStayRejectedOnReplay() throws IOException {
        Reading reading = files.read(json("[{`a`:`café`},{`a`:`tea`}]").getBytes(ISO_8859_1));

        assertThat(reading.trees()).containsExactly("ROW_BAD_ENCODING", "{a:'tea'}");
        assertThat(reading.rows().get(0).rawText()).isEqualTo(json("{`a`:`caf\\xE9`}"));
        assertThat(files.replay(reading.layout(), List.of(reading.rows().get(0).rawText()))
                        .trees())
                .containsExactly(BAD);
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"})
    void readsUnicodeWithOrWithoutAMark(String encoding) throws IOException {
        for (String mark : List.of("", "\ufeff")) {
            Reading reading = files.read(json(mark + "[{`é`:`😀`}]").getBytes(Charset.forName(encoding)));

            assertThat(reading.trees()).containsExactly("{é:'😀'}");
            assertThat(reading.layout().facts().encoding()).isEqualTo(encoding);
        }
    }

    @Test
    void aByteThatTheStatedEncodingLacksIsShownAsItCame() throws IOException {
        ReadOptions western = stating(facts(FileFormat.JSON, "windows-1252", null, null));

        assertThat(Documents.read(files.file(json("{`a`:`é\u0081`}").getBytes(ISO_8859_1)), western)
                        .rows()
                        .get(0)
                        .rawText())
                .isEqualTo(json("{`a`:`é\\x81`}"));
    }

    @Test
    void aStatedEncodingHoldsUnlessTheTextProvesToBeUtf8() throws IOException {
        ReadOptions western = stating(facts(FileFormat.JSON, "windows-1252", null, null));
        String late = json("{`a`:1}~".repeat(2000) + "{`a`:`é`}");

        assertThat(Documents.read(files.file(json("{`a`:`é`}~{`a`:`\u0081`}").getBytes(ISO_8859_1)), western)
                        .trees())
                .containsExactly("{a:'é'}", "ROW_BAD_ENCODING");
        assertThat(files.read(late, western).trees()).endsWith("{a:'é'}");
        assertThat(files.read(late, western.with(Detection.OFF)).trees()).endsWith("{a:'Ã©'}");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", textBlock = """
            [~ {`a`:1},~ {`é`:2 => line 3, column 8: the text ends too soon
            [{`a`:1},~{`a`:2}~ => line 3, column 1: the text ends too soon
            [{`a`:1}~{`a`:2}] => line 2, column 1: a comma
            [{`a`:1},] => line 1, column 10: a value
            [{`a`:1}] x => line 1, column 11: other text
            {`data`:[~{`a`:1},~{`a`:2},~{`a`:3} => line 4, column 8: the text ends too soon
            {`data`:[~{`a`:1},~{`a`:`x~{`a`:3}~]} => line 3, column 8: a string
            {`data`:[{`a`:1}],`next`: => line 1, column 26: the text ends too soon
            """)
    void aBrokenArrayFailsTheFile(String sample, String where) {
        assertFails(() -> read(sample), ErrorCode.FILE_UNREADABLE, where);
    }

    @Test
    void anElementThatIsNoObjectCostsOneRow() throws IOException {
        assertThat(read("[{`a`:1},null,[2],{`a`:1,`a`:2},{}]").trees()).containsExactly("{a:1}", BAD, BAD, BAD, "{}");
    }

    @Test
    void aWrapperNamesWhatItLeavesOut() throws IOException {
        Reading reading = read("{`meta`:{`x`:[1]},~`data`:[~{`a`:1}],`next`:null}");

        assertThat(reading.layout().facts().recordPath()).isEqualTo("data");
        assertThat(reading.rows()).extracting(Row::line).containsExactly(3L);
        assertThat(reading.notices()).containsOnlyOnce("Left out: meta, next.");
    }

    @Test
    void aWrapperMayBeLargerThanAnyRecord() throws IOException {
        String many = "{`a`:1},".repeat(20_000) + "{`a`:1}";
        Reading reading = files.read(
                json("{`before`:[" + many + "],`data`:[" + many + "],`after`:1}"), new Limits(100, 10, 10, 10));

        assertThat(reading.trees()).filteredOn("{a:1}"::equals).hasSize(20_001);
        assertThat(reading.trees()).filteredOn("ROW_OTHER_RECORD"::equals).hasSize(20_001);
        assertThat(reading.notices()).contains("after");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{`id`:1,`lines`:[{`a`:1}]}",
                "{`data`:[1,2]}",
                "{`data`:{`a`:1}}",
                "{`data`:[{`a`:1}]}~{`data`:[{`a`:2}]}"
            })
    void otherObjectsAreRecords(String sample) throws IOException {
        assertThat(read(sample).layout().facts().recordPath()).isNull();
    }

    @Test
    void theSpecsColumnsTellOneRecordFromAWrapper() throws IOException {
        String order = json("{`orderId`:7,`items`:[{`sku`:1}]}");

        assertThat(files.read(order, withPath(null, "order_id", "items")).trees())
                .containsExactly("{orderId:7,items:[{sku:1}]}");
        assertThat(files.read(order, withPath("")).trees()).containsExactly("{orderId:7,items:[{sku:1}]}");
        assertThat(files.read(order, withPath(null, "sku")).trees()).containsExactly("{sku:1}");
    }

    @Test
    void aStatedPathHolds() throws IOException {
        String pages = json("{`r`:{`n`:1,`docs`:[{`a`:1}]}}~{`r`:{`docs`:{`a`:2}}}");

        assertThat(files.read(pages, withPath("r.docs")).trees()).containsExactly("{a:1}", "{a:2}");
        assertThat(files.read(pages, withPath("r.docs")).notices()).contains("r.n");
        assertThat(files.read(json("{`data`:[]}"), withPath("data", "a")).rows())
                .isEmpty();
        assertThat(files.read(json("{`a`:1}~{`a`:2}"), withPath("data", "a")).rows())
                .hasSize(2);
        assertFails(
                () -> files.read(json("{`error`:`denied`,`data`:null}"), withPath("data", "a")),
                ErrorCode.FILE_WRONG_TABLE,
                "recordPath");
    }

    @Test
    void aReplayFileReadsBackWithARecordStillBroken() throws IOException {
        Reading first = read("[~  [~    1~  ],~  {~    `items`: [~      {`b`: 1}~    ]~  },~  {~    `a`: 2~  }~]");
        List<String> texts = first.rows().stream().map(Row::rawText).toList();

        assertThat(files.replay(first.layout(), texts).trees()).isEqualTo(first.trees());
        assertThat(files.replay(first.layout(), texts.subList(1, 2)).trees()).containsExactly("{items:[{b:1}]}");
        assertThat(files.replay(first.layout(), List.of(texts.get(1).replace("]", ""), texts.get(2)))
                        .trees())
                .containsExactly(BAD, "{a:2}");
    }

    @Test
    void limitsRefuseByName() throws IOException {
        Limits small = new Limits(50, 2, 3, 10);

        assertThat(files.read(json("{`a`:[[1]],`b`:2}"), small).rows()).hasSize(1);
        assertFails(
                () -> files.read(json("{}~{`a`:[[[1]]]}"), small), ErrorCode.FILE_LIMIT_EXCEEDED, "line 2", "maxDepth");
        assertFails(
                () -> files.read(json("[{`a`:1,`b`:2,`c`:3}]"), small), ErrorCode.FILE_LIMIT_EXCEEDED, "maxColumns");
        for (int length : new int[] {60, 200_000}) {
            assertFails(
                    () -> files.read(json("{}~{`a`:`" + "x".repeat(length) + "`}"), small),
                    ErrorCode.FILE_LIMIT_EXCEEDED,
                    "maxRecordBytes");
        }
        assertFails(() -> read("{`a`:" + "[".repeat(100_000)), ErrorCode.FILE_LIMIT_EXCEEDED, "maxDepth");
    }

    @Test
    void keysThatAreDataStayApart() throws IOException {
        List<String> keys = IntStream.range(0, 60_000).mapToObj(n -> "k" + n).toList();

        assertThat(read(keys.stream().map(key -> "{`" + key + "`:1}~").collect(Collectors.joining()))
                        .trees())
                .isEqualTo(keys.stream().map(key -> "{" + key + ":1}").toList());
    }
}

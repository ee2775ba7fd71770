package dev.autoload.format.csv;

import static dev.autoload.format.tabular.Spec.stating;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.autoload.format.ReadOptions;
import dev.autoload.format.ReadOptions.Detection;
import dev.autoload.format.tabular.Reading;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.type.ValueKind;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class DialectTest {
    private static final String MANY_ROWS = "id,note,n\n" + "1,ok,2\n".repeat(30_000);

    @TempDir
    Path folder;

    static Stream<Arguments> separators() {
        return Stream.of(
                arguments("a;b\n1,5;2,5\n3,5;4,5\n", ";", 2),
                arguments("1,5;2,5\n3,5;4,5\n", ";", 2),
                arguments(
                        "Sales by store, March\n\nStore;Opened;Sales\nNorth;28.02.2019;1.234,50\nSouth;01.06.2021;980,00\nWest;;2.214,50\n",
                        ";",
                        3),
                arguments("id,tags\n\n1,a;b;c;d\n2,e;f;g;h\n3,i;j;k;l\n", ",", 2),
                arguments(
                        "Sales, March\nAll stores, net\n\nStore\tSales\nNorth\t4,50\nSouth\t9,80\nWest\t2,25\n",
                        "\t",
                        2),
                arguments("Ann;1,5\nBob;2,5\n", ";", 2),
                arguments("name\tcity\nKing, Ann\tLyon, FR\n", "\t", 2),
                arguments("id,tags\n1,a;b;c;d\n2,e;f;g;h\n3,i;j;k;l\n", ",", 2),
                arguments("id,path\n1,a|b|c\n2,d|e|f\n", ",", 2),
                arguments("id|note\n1|a, b, c\n2|d, e, f\n", "|", 2),
                arguments("a, b, c\n1, 2, 3\n", ",", 3),
                arguments("1, a;\n2, b;\n", ",", 2),
                arguments("sep=|\na,b|c\n1,2|3\n", "|", 2),
                arguments("Stock | March\nid~|~note\n1~|~a\n2~|~b\n", "~|~", 2),
                arguments("id~|~a|b~|~c\n1~|~x~|~y\n2~|~p~|~q\n", "~|~", 3),
                arguments("1~|~a|b~|~c\n2~|~x~|~y\n3~|~p~|~q\n", "~|~", 3),
                arguments("\"id\"~|~\"note\"\n\"1\"~|~\"a\"\n", "~|~", 2),
                arguments("$$ a ^^ b @@ c :: d ## e\nid~|~note\n1~|~a\n", "~|~", 2),
                arguments("Title ".repeat(400) + "\nid~|~note\n1~|~a\n2~|~b\n", "~|~", 2),
                arguments("id~|~a~|~b\n1~|~~|~\n2~|~x~~|~y\n", "~|~", 3),
                arguments("id#name#n\n1#Ann#2,5\n2#Bob#3,5\n", "#", 3),
                arguments("name#n\nAnn#2\nBob#3\n", "#", 2),
                arguments("Apt#1\nApt#2\nApt#3\n", ",", 1),
                arguments(
                        "2024-03-01 08:00:00 GET 200\n2024-03-01 08:07:13 PUT 404\n2024-03-01 09:00:01 GET 200\n",
                        " ",
                        4),
                arguments("08:00:00 up\n08:07:13 down again\n09:00:01 up\n", ",", 1),
                arguments("a^b^c\nx^y^z\n", "^", 3),
                arguments("id~|~note\n1~|~a|b\n2~|~\n", "~|~", 2),
                arguments("Stock\nid*|*a*|*b\n1*|**|*x, y\n2*|*\"p\"*|*q\n", "*|*", 3),
                arguments("id|~|a|~|b\n1|~|x|~|y\n", "|~|", 3),
                arguments("id|^a|^b\n1|^x|^y\n", "|^", 3),
                arguments("id<|>a\n1<|>x\n", "<|>", 2),
                arguments("id|,|a\n1|,|x, y\n", "|,|", 2),
                arguments("id@@a@@b\n1@@x, y@@z\n", "@@", 3),
                arguments("1::Up::Fun|Kids\n2::Heat::Crime|Action\n3::Jaws::Horror|Sea\n", "::", 3),
                arguments("id|a|b\n1|~|x\n2|~|y\n3|~|z\n", "|", 3),
                arguments("1,*,*,a\n2,*,*,b\n", ",", 4),
                arguments("ann,$5\nbob,$6\n", ",", 2),
                arguments("std::map,1\nstd::set,2\nstd::list,3\n", ",", 2),
                arguments("ip\nfe80::1\nfe80::2\nfe80::3\n", ",", 1),
                arguments("a||b||c\n1||2||3\n", "||", 3),
                arguments("id||name\n1||Ann\n2||Bob\n", "||", 2),
                arguments("1||Ann\n2||Bob\n", "|", 3),
                arguments("id||name\n1|x|Ann\n2||Bob\n", "|", 3),
                arguments("a\u0001b\nx\u0001y\n", "\u0001", 2),
                arguments("x y z\n1 2.5 3\n4 5.5 6\n", " ", 3),
                arguments("user:id:home\nann:1:/a\nbob:2:/b\n", ":", 3));
    }

    @ParameterizedTest
    @MethodSource("separators")
    void findsTheSeparator(String text, String separator, int columns) throws IOException {
        Reading read = Reading.ofText(folder, text);
        assertThat(read.layout().facts().separator()).isEqualTo(separator);
        assertThat(read.layout().columns()).hasSize(columns);
        assertThat(read.rejects()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "name\nAnn\nKing, Bob\nCy\n",
                "name\nKing, Ann\nLee, Bob\n",
                "name\nAnn\nBob\nLee,Cy\n",
                "price\n1,5\n2,75\n",
                "price\n1,234\n12\n12,500\n",
                "full name\nAnn King\nBob Lee\n",
                "at\n10:30:00\n11:45:10\n",
                "url\nhttp://a/b\nhttp://c/d\n",
                "note\na;b\nc|d\ne,f\ng\n",
                "address\nMill Lane, 4\nDock Road, 12\nBarn\n",
                "tags\na,b\nc,d,e\nf,g,h,i\n",
                "name\nAnn\nKing, Bob\nLee, Cy\n"
            })
    void aOneColumnFileKeepsItsValuesWhole(String text) throws IOException {
        List<String> lines = text.lines().toList();
        Reading read = Reading.ofText(folder, text);
        assertThat(read.layout().columns()).containsExactly(lines.get(0));
        assertThat(read.joinedRows()).isEqualTo(lines.subList(1, lines.size()));
        assertThat(read.layout().facts().separator()).isNotEmpty();
    }

    static Stream<Arguments> aligned() {
        return Stream.of(
                arguments(
                        "id  city       n\n1   New York  12\n22  Oslo       3\n", "id|city|n/1|New York|12/22|Oslo|3"),
                arguments("   x     y\n 1.5 120.0\n12.5   3.0\n", "x|y/1.5|120.0/12.5|3.0"),
                arguments("id  city    n\n1           4\n2   Köln    5\n3   Oslo\n", "id|city|n/1||4/2|Köln|5/3|Oslo|"),
                arguments(
                        "item        cost\nTea     1,200.50\nPie     3,000.00\n",
                        "item|cost/Tea|1,200.50/Pie|3,000.00"),
                arguments("Stock\n\nid   name  \n---  ----\n1    Ann   \n2    Bob\n", "id|name/1|Ann/2|Bob"),
                arguments("note\nHello.  Again\nSo.  It goes\nEnd\n", "note/Hello.  Again/So.  It goes/End"),
                arguments("full name\nAnn  King\nBo Lee\nCyril Day\n", "full name/Ann  King/Bo Lee/Cyril Day"));
    }

    @ParameterizedTest
    @MethodSource("aligned")
    void readsColumnsThatSpacesLineUp(String text, String table) throws IOException {
        Reading read = Reading.ofText(folder, text);
        assertThat(String.join("|", read.layout().columns()) + "/" + String.join("/", read.joinedRows()))
                .isEqualTo(table);
        ReadOptions replay = stating(spec -> {
            spec.detection = Detection.OFF;
            spec.separator = read.layout().facts().separator();
        });
        String again =
                read.layout().replayForm().opening() + read.items().get(0).rawText();
        assertThat(Reading.ofText(folder, again, replay).joinedRows())
                .containsExactly(read.joinedRows().get(0));
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16"})
    void anEndMarkAndZerosAtTheEndAreNotData(String encoding) throws IOException {
        for (String end :
                List.of("\u001A", "\r\n\u001A", "\r\n\u001A\r\n", "\0".repeat(500), "\n" + "\0".repeat(400_000))) {
            for (String rows : List.of("id,note,n\n", MANY_ROWS)) {
                Reading read = Reading.ofBytes(folder, (rows + "3,last,4" + end).getBytes(Charset.forName(encoding)));
                assertThat(read.rejects()).isEmpty();
                assertThat(read.rows().get(read.rows().size() - 1)).containsExactly("3", "last", "4");
            }
        }
    }

    static Stream<Arguments> quoting() {
        return Stream.of(
                arguments("1,\"say \"\"hi\"\", go\",2", "say \"hi\", go"),
                arguments("1,\"say \\\"hi\\\", go\",2", "say \"hi\", go"),
                arguments("1,\"C:\\dir\\\",2", "C:\\dir\\"),
                arguments("1,\"\\\\host\\new\",2", "\\\\host\\new"),
                arguments("1,'a, b',2", "a, b"),
                arguments("1,'tis,2", "'tis"),
                arguments("1,pipe 3/4\" x 2\",2", "pipe 3/4\" x 2\""),
                arguments("1,\"Big\" Joe,2", "\"Big\" Joe"),
                arguments("1,\"a \"b\" c\",2", "a \"b\" c"),
                arguments("1,\"5\" pipe\",2", "5\" pipe"),
                arguments("1,  \" a\r\nb \"  ,2", " a\r\nb "),
                arguments("1, \t a b ,2", "a b"));
    }

    @ParameterizedTest
    @MethodSource("quoting")
    void readsQuotesEarlyOrLate(String line, String value) throws IOException {
        for (String before : List.of("id,note,n\n", MANY_ROWS)) {
            Reading read = Reading.ofText(folder, before + line + "\n");
            assertThat(read.rejects()).isEmpty();
            assertThat(read.rows().get(read.rows().size() - 1)).containsExactly("1", value, "2");
        }
    }

    @Test
    void aLateDoubleQuoteNeedsNoSecondLook() throws IOException {
        assertThat(Reading.ofText(folder, MANY_ROWS + "1,\"a \"\"b\"\",\nc\",2\n")
                        .doubted())
                .isFalse();
    }

    @Test
    void aLateValueKeepsAnUnnamedLastColumn() throws IOException {
        Reading read = Reading.ofText(folder, "a,b,\n" + "1,2,\n".repeat(30_000) + "3,4,x\n");
        assertThat(read.layout().columns()).containsExactly("a", "b", "");
        assertThat(read.rejects()).isEmpty();
    }

    @Test
    void oneValueInApostrophesKeepsThem() throws IOException {
        assertThat(Reading.ofText(folder, "id,t\n1,a\n2,'b'\n3,c\n4,d\n").joinedRows())
                .contains("2|'b'");
    }

    @Test
    void tellsQuotedFieldsFromPlainOnes() throws IOException {
        assertThat(Reading.ofText(folder, "a,b,c,d\n1,\"2\",,\"\"\n")
                        .items()
                        .get(0)
                        .kinds())
                .containsExactly(ValueKind.TEXT, ValueKind.QUOTED_TEXT, ValueKind.TEXT, ValueKind.QUOTED_TEXT);
    }

    @Test
    void contentBeatsTheSpecAndTheSpecWinsATie() throws IOException {
        ReadOptions semicolon = stating(spec -> spec.separator = ";");
        assertThat(Reading.ofText(folder, "a,b\n1,2\n", semicolon).joinedRows()).containsExactly("1|2");
        ReadOptions bar = stating(spec -> spec.separator = "|");
        assertThat(Reading.ofText(folder, "a;b|c\nd;e|f\n", bar).layout().columns())
                .containsExactly("a;b", "c");
        ReadOptions apostrophe = stating(spec -> spec.quote = "'");
        assertThat(Reading.ofText(folder, "a,b\n\"x\",2\n", apostrophe).joinedRows())
                .containsExactly("x|2");
    }

    @Test
    void aStatedBackslashGivesWayToDoubledQuotes() throws IOException {
        ReadOptions backslash = stating(spec -> spec.escape = "\\");
        for (String before : List.of("id,note,n\n", MANY_ROWS)) {
            Reading read = Reading.ofText(folder, before + "1,\"\\\\a \"\"b\"\"\",2\n3,\"C:\\\",4\n", backslash);
            assertThat(read.joinedRows()).endsWith("1|\\\\a \"b\"|2", "3|C:\\|4");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"||", "::", " | ", "¦", "<>", ",;"})
    void takesAStatedSeparatorOfSeveralBytes(String separator) throws IOException {
        String text = "a_b_c\nx:y_\"p_q\"_3\n".replace("_", separator);
        assertThat(Reading.ofText(folder, text, stating(spec -> spec.separator = separator))
                        .rows())
                .containsExactly(List.of("x:y", "p" + separator + "q", "3"));
    }

    @Test
    void withDetectionOffTheSpecIsObeyed() throws IOException {
        ReadOptions options = stating(spec -> {
            spec.detection = Detection.OFF;
            spec.separator = ";";
            spec.quote = "";
            spec.encoding = "ISO-8859-1";
        });
        Reading read = Reading.ofText(folder, "a,b,c;d\n\"é,2,3;4\n", options);
        assertThat(read.rows()).containsExactly(List.of("\"Ã©,2,3", "4"));
    }

    @Test
    void refusesSettingsThatCannotWork() {
        for (ReadOptions options : List.of(
                stating(spec -> spec.separator = ""),
                stating(spec -> spec.quote = "<<"),
                stating(spec -> spec.encoding = "no such"))) {
            assertThatThrownBy(() -> Reading.ofText(folder, "a,b\n", options))
                    .isInstanceOfSatisfying(
                            AutoloadException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.SPEC_INVALID));
        }
    }
}

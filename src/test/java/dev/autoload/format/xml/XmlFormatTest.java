package dev.autoload.format.xml;

import static dev.autoload.format.Documents.assertFails;
import static dev.autoload.format.Documents.facts;
import static dev.autoload.format.Documents.onFailingDisk;
import static dev.autoload.format.Documents.stating;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.autoload.format.Documents;
import dev.autoload.format.Documents.Reading;
import dev.autoload.format.Documents.Row;
import dev.autoload.format.Input;
import dev.autoload.format.Limits;
import dev.autoload.format.ReadOptions;
import dev.autoload.problem.ErrorCode;
import dev.autoload.spec.FileFormat;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class XmlFormatTest {
    private final Path folder;
    private final Documents files;

    XmlFormatTest(@TempDir Path folder) {
        this.folder = folder;
        this.files = new Documents(folder, "a.xml");
    }

    private static ReadOptions withTag(String rowTag) {
        return stating(facts(FileFormat.XML, "UTF-8", null, rowTag));
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '"', textBlock = """
            <r><p a='1'/><p a='2'/></r> => p => 2
            <r><meta><by>x</by></meta><p a='1'/><p a='2'/></r> => p => 2
            <r><when>x</when><all><p a='1'/><p a='2'/></all></r> => p => 2
            <r><n>a</n><n>b</n><all><p a='1'/><p a='2'/></all></r> => p => 2
            <rss><channel><title>t</title><item><a>1</a></item><item><a>2</a></item></channel></rss> => item => 2
            <s:Envelope><s:Body><Reply><p a='1'/><p a='2'/></Reply></s:Body></s:Envelope> => p => 2
            <r><p><a>1</a><b>2</b></p></r> => p => 1
            <r><all><p><a>1</a></p></all></r> => p => 1
            <r><meta>x</meta><orders><order><a>1</a></order></orders></r> => order => 1
            <orders><order><id>1</id><line n='1'/><line n='2'/></order></orders> => order => 1
            <r><album><title>t</title><genre>a</genre><genre>b</genre></album></r> => album => 1
            <r><album><title>t</title><tracks><track n='1'/><track n='2'/></tracks></album></r> => album => 1
            <r><v>1</v><v>2</v></r> => v => 2
            <r><all><v>1</v><v>2</v></all></r> => v => 2
            <data><data a='1'/><data a='2'/></data> => data => 2
            <data><all><data a='1'/><data a='2'/></all></data> => data => 2
            <r><p><p a='1'/><p a='2'/></p></r> => p/p => 2
            <r><meta><item>x</item></meta><all><item a='1'/><item a='2'/></all></r> => all/item => 2
            <r><old><p a='0'/></old><new><p a='1'/><p a='2'/></new></r> => p => 3
            <config><host>h</host><port>1</port></config> => config => 1
            """)
    void findsTheRecordsAndItsTagFindsThemAgain(String document, String rowTag, int count) throws IOException {
        Reading reading = files.read(document);

        assertThat(reading.layout().facts().rowTag()).isEqualTo(rowTag);
        assertThat(reading.rows()).hasSize(count);
        assertThat(files.read(document, withTag(rowTag)).rows()).isEqualTo(reading.rows());
    }

    @Test
    void aStatedTagHoldsAtAnyDepthAndUnderAnyPrefix() throws IOException {
        Reading reading =
                files.read("<r>\n<o><id>1</id><l n='1'/></o>\n<o><x>\n<k:l n='2'/></x></o><all/></r>", withTag("l"));

        assertThat(reading.trees()).containsExactly("{@n:1}", "{@n:2}");
        assertThat(reading.rows()).extracting(Row::line).containsExactly(2L, 4L);
        assertThat(reading.notices()).contains("Left out: <id>, <all>.");
    }

    @Test
    void whatIsLeftOutIsNamedHoweverLate() throws IOException {
        Reading reading = files.read(
                "<r on='x'><head><a/></head>" + "<p a='1'/>".repeat(60_000) + "stray<head/><total>3</total></r>");

        assertThat(reading.rows()).hasSize(60_000);
        assertThat(reading.notices()).contains("Left out: @on of <r>, <head>.", "Left out: text in <r>, <total>.");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"<r/>", "<r count='0'>\n</r>", "<r><when>x</when><all/></r>", "<orders><when>x</when></orders>"})
    void anEmptyDeliveryHasNoRows(String document) throws IOException {
        assertThat(files.read(document, withTag("order")).rows()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<error><message>denied</message></error>",
                "<orders><sale a='1'/><sale a='2'/></orders>",
                "<r><sale a='1'/></r>"
            })
    void anotherDocumentIsNoEmptyDelivery(String document) {
        assertFails(() -> files.read(document, withTag("order")), ErrorCode.FILE_WRONG_TABLE, "<order>", "rowTag");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '"', textBlock = """
            <p b=' 1 ' a=''><x> 2 </x><y/><x>3</x></p> => {@b:1,@a:,x:2,y:,x:3}
            <p><price cur='EUR'>9.5</price><e k='1'/></p> => {price:{@cur:EUR,#text:9.5},e:{@k:1}}
            <p> only </p> => {#text:only}
            <p><a> <![CDATA[ <b>&]]]]><![CDATA[> ]]> </a><b><![CDATA[]]></b></p> => {a:` <b>&]]> `,b:``}
            <p><a>x<!-- no -->y<?pi z?> &amp;&#x1F600;&#1;</a></p> => {a:xy &😀\1}
            <p><a xsi:nil='true'/><b xmlns:i='http://www.w3.org/2001/XMLSchema-instance' i:nil='1'/><c xsi:nil='false'>1</c></p> => {a:null,b:null,c:1}
            <p xmlns='u' xmlns:k='v' xsi:schemaLocation='u u.xsd' k:id='1'><k:n>x</k:n></p> => {@id:1,n:x}
            <p xmlns:a='u' xmlns:b='u'><a:n>1</a:n><b:n>2</b:n></p> => {n:1,n:2}
            <p xmlns:a='u' a:id='1' id='2'><a:link>x</a:link><link>y</link></p> => {@a:id:1,@id:2,a:link:x,link:y}
            <p><qty>5<unit>kg</unit></qty></p> => {qty:{unit:kg,#text:5}}
            <p><t>Hello <b k='v'>big</b> wide<br/>world</t></p> => {t:{b:{@k:v,#text:big},br:,#text:Hello <b k="v">big</b> wide<br/>world}}
            <p><a xml:space='preserve'> x </a></p> => {a:` x `}
            """)
    void buildsTheTreeAndReadsItBackFromTheReplayForm(String record, String tree) throws IOException {
        Reading reading = files.read("<r>" + record + "</r>", withTag("p"));

        assertThat(reading.trees()).containsExactly(tree);
        assertThat(files.replay(reading.layout(), List.of(reading.rows().get(0).rawText()))
                        .trees())
                .containsExactly(tree);
    }

    @Test
    void aLateClashOfNamespacesMergesNothing() throws IOException {
        Reading reading = files.read("<r xmlns:a='u' xmlns:b='v'>" + "<p><a:n>1</a:n></p>".repeat(300)
                + "<p><b:n>2</b:n><n>3</n><a:n>4</a:n></p></r>");

        assertThat(reading.trees()).startsWith("{n:1}").endsWith("{b:n:2,default:n:3,n:4}");
        assertThat(reading.notices()).contains("a:n, b:n");
    }

    @ParameterizedTest
    @CsvSource({
        "windows-1251, windows-1251",
        "UTF-16, UTF-16",
        "UTF-16, UTF-16LE",
        "UTF-32, UTF-32BE",
        "Shift_JIS, Shift_JIS",
        "utf-16, UTF-8"
    })
    void theDeclaredEncodingHolds(String declared, String actual) throws IOException {
        String document = "<?xml version='1.0' encoding='" + declared + "'?><r><p a='Чай'/></r>";

        assertThat(Documents.read(files.file(document.getBytes(Charset.forName(actual))), withTag("p"))
                        .trees())
                .containsExactly("{@a:Чай}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"<p>café</p>", "<p a='café'/>", "<p><![CDATA[café]]></p>", "<café/>"})
    void undecodableBytesFailTheFile(String record) {
        assertFails(
                () -> files.read(("<r>\n" + record + "</r>").getBytes(ISO_8859_1)),
                ErrorCode.FILE_UNREADABLE,
                "line 2",
                "UTF-8");
    }

    @Test
    void blankLinesMayComeBeforeTheDeclaration() throws IOException {
        assertThat(files.read("\n\n<?xml version='1.0'?>\n<r><p a='1'/></r>").rows())
                .extracting(Row::line)
                .containsExactly(4L);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<p>1</q></r>",
                "<p>1</p><p>",
                "<p>a & b</p></r>",
                "<p>&nbsp;</p></r>",
                "<p a='1' a='2'/></r>",
                "</r><r/>"
            })
    void aBrokenDocumentFailsWithLineAndColumn(String rest) {
        assertFails(
                () -> files.read("<r>\n" + "<p>0</p>\n".repeat(2000) + rest, withTag("p")),
                ErrorCode.FILE_UNREADABLE,
                "line 2002, column ");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"SYSTEM 'missing.dtd'", "PUBLIC '-//Shop//EN' 'my dtds\\shop.dtd'", "SYSTEM 'urn:shop:1'", ""})
    void aDoctypeIsToleratedAndItsOwnEntitiesExpand(String outside) throws IOException {
        Reading reading = files.read("<!DOCTYPE r " + outside
                + " [<!ELEMENT r (p*)><!ENTITY co 'A &amp; B'>]><r> <p a='&co;'>&co;!</p></r>");

        assertThat(reading.trees()).containsExactly("{@a:A & B,#text:A & B!}");
        assertThat(files.replay(reading.layout(), List.of(reading.rows().get(0).rawText()))
                        .trees())
                .isEqualTo(reading.trees());
    }

    @Test
    void nothingOutsideIsOpenedAndItsEntitiesAreNeverBlank() throws IOException {
        String text =
                Files.writeString(folder.resolve("note.txt"), "private").toUri().toString();
        String dtd = Files.writeString(folder.resolve("note.dtd"), "<!ENTITY e 'private'>")
                .toUri()
                .toString();
        String body = "><r><p>&e;</p></r>";

        assertFails(
                () -> files.read("<!DOCTYPE r [<!ENTITY e SYSTEM '" + text + "'>]" + body),
                ErrorCode.FILE_UNREADABLE,
                "outside the file");
        assertFails(() -> files.read("<!DOCTYPE r SYSTEM '" + dtd + "'" + body), ErrorCode.FILE_UNREADABLE, "entity");
        assertFails(
                () -> files.read("<!DOCTYPE r [<!ENTITY % d SYSTEM '" + dtd + "'>%d;]" + body),
                ErrorCode.FILE_UNREADABLE,
                "entity");
    }

    @ParameterizedTest
    @ValueSource(strings = {"<p>&e9;</p>", "<p a='&e9;'/>", "&e9;"})
    void entitiesThatMultiplyAreRefused(String use) {
        String entities = IntStream.range(1, 10)
                .mapToObj(n -> "<!ENTITY e" + n + " '" + ("&e" + (n - 1) + ";").repeat(10) + "'>")
                .collect(Collectors.joining());

        assertFails(
                () -> files.read("<!DOCTYPE r [<!ENTITY e0 'ha'>" + entities + "]><r>" + use + "</r>"),
                ErrorCode.FILE_LIMIT_EXCEEDED,
                "entities");
    }

    @Test
    void limitsRefuseByName() throws IOException {
        Limits small = new Limits(100, 2, 3, 10);
        String start = "<r><p><a><b><c>1</c></b></a></p><p/>\n";

        assertThat(files.read(start + "</r>", small).rows()).hasSize(2);
        assertFails(
                () -> files.read(start + "<p><a><b><c><d/></c></b></a></p></r>", small),
                ErrorCode.FILE_LIMIT_EXCEEDED,
                "line 2",
                "maxDepth");
        assertFails(
                () -> files.read(start + "<p x='1' y='2'/></r>", small), ErrorCode.FILE_LIMIT_EXCEEDED, "maxColumns");
        for (String large : List.of(
                "<p>" + "<a/>".repeat(30) + "</p>",
                "<p>" + "x".repeat(99_000) + "</p>",
                "<p a='" + "x".repeat(99_000) + "'/>")) {
            assertFails(
                    () -> files.read(start + large + "</r>", small), ErrorCode.FILE_LIMIT_EXCEEDED, "maxRecordBytes");
        }
        assertFails(() -> files.read("<a>".repeat(100_000)), ErrorCode.FILE_LIMIT_EXCEEDED, "maxDepth");
    }

    @Test
    void aDiskErrorIsNotTheDocumentsFault() throws IOException {
        Input input = onFailingDisk(files.file("<r>" + "<p a='1'/>".repeat(20_000) + "</r>"), 100_000);

        assertThatIOException()
                .isThrownBy(() -> Documents.read(input, ReadOptions.DETECT_ALL))
                .withMessage("bad sector");
    }
}

package dev.autoload.format.document;

import static dev.autoload.format.Documents.assertFails;
import static dev.autoload.format.Documents.facts;
import static dev.autoload.format.Documents.stating;
import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.format.Documents;
import dev.autoload.format.Documents.Reading;
import dev.autoload.format.Documents.Row;
import dev.autoload.format.ReadOptions;
import dev.autoload.problem.ErrorCode;
import dev.autoload.spec.FileFormat;
import dev.autoload.spec.LayoutFacts;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which documents are wrappers. Backticks stand for double quotes, and a star for two records in a JSON array. */
class EnvelopeTest {
    private static final String OTHER = "ROW_OTHER_RECORD";

    private final Path folder;

    EnvelopeTest(@TempDir Path folder) {
        this.folder = folder;
    }

    private Documents filesFor(String sample) {
        return new Documents(folder, sample.startsWith("<") ? "a.xml" : "a.json");
    }

    private Reading read(String sample, ReadOptions options) throws IOException {
        return filesFor(sample).read(sample.replace("*", "[{`a`:1},{`a`:2}]").replace('`', '"'), options);
    }

    /** Reads the sample as a spec with this {@code recordPath} or {@code rowTag} does. */
    private Reading read(String sample, String records) throws IOException {
        return read(
                sample,
                stating(
                        sample.startsWith("<")
                                ? facts(FileFormat.XML, "UTF-8", null, records)
                                : facts(FileFormat.JSON, "UTF-8", records, null),
                        "a"));
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '"', textBlock = """
            {`count`:2,`next`:null,`previous`:null,`orders`:*} => orders => 2
            {`orders`:*,`total`:57,`page`:1,`per_page`:2,`has_more`:true} => orders => 2
            {`status`:`ok`,`timestamp`:`2024-03-01`,`orders`:*} => orders => 2
            {`generated_at`:`2024-03-01`,`source`:`erp`,`totalOrders`:2,`orders`:*} => orders => 2
            {`object`:`list`,`url`:`/v1`,`data`:*} => data => 2
            {`@odata.context`:`x`,`@odata.nextLink`:`y`,`value`:*} => value => 2
            {`kind`:`k`,`etag`:`e`,`nextPageToken`:`t`,`items`:*} => items => 2
            {`expand`:`x`,`startAt`:0,`maxResults`:50,`total`:2,`issues`:*} => issues => 2
            {`totalSize`:2,`done`:true,`records`:*} => records => 2
            {`success`:true,`errors`:[],`messages`:[],`result`:*} => result => 2
            {`header`:{`sender`:`x`,`region`:1},`payments`:*,`trailer`:{`amount`:3}} => payments => 2
            {`links`:[{`rel`:`self`}],`meta`:{`any`:1},`orders`:*} => orders => 2
            {`status`:`success`,`data`:{`count`:2,`orders`:*}} => data.orders => 2
            {`took`:1,`timed_out`:false,`_shards`:{`total`:1},`hits`:{`total`:{`value`:2},`max_score`:1.0,`hits`:*}} => hits.hits => 2
            {`responseHeader`:{`QTime`:1},`response`:{`numFound`:2,`start`:0,`docs`:*}} => response.docs => 2
            {`_embedded`:{`orders`:*},`_links`:{`self`:{}},`page`:{`size`:2,`number`:0}} => _embedded.orders => 2
            {`type`:`FeatureCollection`,`name`:`parks`,`crs`:{`type`:`name`},`bbox`:[1,2],`features`:*} => features => 2
            {`crs`:{`properties`:{`name`:`x`}},`features`:*,`type`:`FeatureCollection`} => features => 2
            <Envelope encodingStyle='x'><Body><GetResponse><p a='1'/><p a='2'/></GetResponse></Body></Envelope> => p => 2
            {`title`:`News`,`link`:`x`,`items`:*} => items => 2
            {`total_count`:2,`incomplete_results`:false,`items`:*} => items => 2
            {`kind`:`tube#searchListResponse`,`regionCode`:`US`,`items`:*} => items => 2
            {`jsonapi`:{`version`:`1.0`},`links`:{`self`:`x`},`data`:*} => data => 2
            {`current_page`:1,`data`:*,`first_page_url`:`u`,`from`:1,`path`:`u`,`to`:2} => data => 2
            {`html_attributions`:[],`results`:*,`status`:`OK`} => results => 2
            {`code`:0,`msg`:`fine`,`traceId`:`t`,`serverTime`:1,`duration_ms`:3,`data`:*} => data => 2
            {`count`:2,`filters`:{`a`:1},`params`:{`q`:`x`},`results`:*} => results => 2
            {`status`:`complete`,`count`:2,`orders`:*} => orders => 2
            {`status`:`shipped`,`count`:2,`lines`:*} => - => 1
            {`item_count`:2,`total`:19.5,`items`:*} => - => 1
            {`meta`:{`invoice_no`:7},`lines`:*} => - => 1
            {`message`:`Hello`,`attachments`:*} => - => 1
            {`params`:{`rate`:1},`results`:*} => - => 1
            {`server`:`web1`,`count`:2,`data`:*} => - => 1
            {`source`:`web`,`lines`:*} => - => 1
            {`count`:0,`orders`:[]} => orders => 0
            {`count`:0,`next`:null,`orders`:null} => orders => 0
            {`count`:1,`orders`:{`a`:1}} => orders => 1
            {`number`:7,`items`:*} => - => 1
            {`items`:*,`id`:2} => - => 1
            {`order_number`:7,`orders`:*} => - => 1
            {`status`:`paid`,`total`:12,`items`:*} => - => 1
            {`total`:12.5,`items`:*} => - => 1
            {`title`:`Low Tide`,`tracks`:*} => - => 1
            {`date`:`2024-03-01`,`rates`:*} => - => 1
            {`sensor`:`s1`,`count`:2,`data`:*} => - => 1
            {`header`:{`number`:7},`lines`:*} => - => 1
            {`orders`:*,`refunds`:*} => - => 1
            {`columns`:*,`rows`:[[1,2],[3,4]]} => - => 1
            {`orders`:*,`results`:{`refunds`:*}} => - => 1
            {`title`:`Tides`,`pages`:300,`chapters`:*} => - => 1
            {`result`:{`id`:1,`items`:*}} => - => 1
            {`orders`:*,`refunds`:[]} => - => 1
            {`status`:`ok`,`data`:{`id`:1,`items`:*}} => - => 1
            {`type`:`Feature`,`geometry`:{`type`:`Point`},`properties`:{}} => - => 1
            {`status`:`ok`,`count`:5,`errors`:[]} => - => 1
            <batch id='7'><header><bank>x</bank></header><pay a='1'/><trailer><sum>1</sum></trailer></batch> => pay => 1
            <batch><header><to a='1'/><to a='2'/></header><pay><a>1</a></pay></batch> => pay => 1
            <orders generated='x' count='2'><order a='1'/><order a='2'/><totalAmount>3</totalAmount></orders> => order => 2
            <export><created>x</created><order><a>1</a></order></export> => order => 1
            <Envelope><Header><Token>t</Token></Header><Body><GetResponse><p a='1'/></GetResponse></Body></Envelope> => p => 1
            <table name='t'><row a='1'/><row a='2'/></table> => row => 2
            <rss version='2.0'><channel><ttl>5</ttl><image><url>u</url></image><item><a>1</a></item></channel></rss> => item => 1
            <feed><id>i</id><link rel='a'/><link rel='b'/><author><name>n</name></author><entry><a>1</a></entry></feed> => entry => 1
            <rdf:RDF><channel><items><li a='1'/><li a='2'/></items></channel><item><a>1</a></item></rdf:RDF> => item => 1
            <messages><message><to>x</to></message></messages> => message => 1
            <orders><order a='1'/><refund b='2'/><order a='3'/></orders> => order => 3
            <invoice><no>1</no><line a='1'/><line a='2'/></invoice> => invoice => 1
            <invoice no='1'><line a='1'/></invoice> => invoice => 1
            <invoice><lines><line a='1'/><line a='2'/></lines><buyer><name>x</name></buyer></invoice> => invoice => 1
            <invoice><header><no>1</no></header><product a='1'/><product a='2'/></invoice> => invoice => 1
            <order><status>paid</status><total>12</total><line a='1'/><line a='2'/></order> => order => 1
            <order><status>paid</status><customer><name>x</name></customer></order> => order => 1
            <patient id='1'><record a='1'/><record a='2'/></patient> => patient => 1
            <export store='12'><sale a='1'/><sale a='2'/></export> => export => 1
            <readings station='A'><reading a='1'/><reading a='2'/></readings> => readings => 1
            <Envelope><Body><invoice no='1'><line a='1'/><line a='2'/></invoice></Body></Envelope> => invoice => 1
            <export><orders><order a='1'/><order a='2'/></orders><refunds><refund a='1'/></refunds></export> => export => 1
            <part><no>1</no><part a='1'/><part a='2'/></part> => /part => 1
            <data><row><date>x</date><count>0</count></row></data> => row => 1
            <data><status>ok</status><limit>5</limit></data> => data => 1
            <export><meta><by>x</by></meta><summary><revenue>5</revenue></summary></export> => export => 1
            <r><columns><column a='1'/><column a='2'/></columns></r> => column => 2
            <r><links><link href='x'/></links></r> => link => 1
            <report><date>x</date><total>5</total></report> => report => 1
            <batch><head><count>0</count></head></batch> => - => 0
            <batch><header><sent>x</sent></header></batch> => - => 0
            <export><created>x</created><orders/></export> => - => 0
            <rss><channel><title>t</title><ttl>5</ttl></channel></rss> => - => 0
            """)
    void onlyEnvelopeStandsBesideTheRecords(String sample, String records, int count) throws IOException {
        Reading reading = read(sample, ReadOptions.DETECT_ALL);
        LayoutFacts facts = reading.layout().facts();

        assertThat(Objects.toString(sample.startsWith("<") ? facts.rowTag() : facts.recordPath(), "-"))
                .isEqualTo(records);
        assertThat(reading.rows()).hasSize(count);
        assertThat(read(sample, stating(facts)).rows()).isEqualTo(reading.rows());
        assertThat(reading.trees().contains(OTHER)).isEqualTo(sample.contains("<refund b="));
    }

    @ParameterizedTest
    @ValueSource(strings = {"// saved\n{`count`:2,`orders`:*}", "# saved\r\n*\r\n# end", "'''json\n{`data`:*}\n'''"})
    void commentsMayStandAroundADocument(String sample) throws IOException {
        String text = sample.replace("*", "[{`a`:1},{`a`:2}]").replace('`', '"').replace('\'', '`');

        assertThat(filesFor(sample).read(text).trees()).containsExactly("{a:1}", "{a:2}");
    }

    @Test
    void aHugeListIsTheRecordsWhateverStandsBesideIt() throws IOException {
        String many = ("{`a`:`" + "x".repeat(1 << 20) + "`},").repeat(17);
        Reading reading = read("{`store`:1,`sales`:{`days`:[" + many + "{`a`:1}]}}", ReadOptions.DETECT_ALL);

        assertThat(reading.rows()).hasSize(18);
        assertThat(reading.notices()).contains("Left out: store.", "recordPath");
    }

    @Test
    void oneLineOfJsonLinesIsNoWrapper() throws IOException {
        assertThat(new Documents(folder, "a.jsonl")
                        .read("{\"items\":[{\"a\":1}]}\n")
                        .trees())
                .containsExactly("{items:[{a:1}]}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"{`store`:1,`data`:*}", "<shop><store>1</store><p a='1'/><p a='2'/></shop>"})
    void aSpecWithTheColumnsOfTheListTakesTheList(String sample) throws IOException {
        assertThat(read(sample, stating(LayoutFacts.NONE, "a")).rows()).hasSize(2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"{`count`:2,`orders`:*}", "<batch><count>1</count><order a='1'/></batch>"})
    void aSpecWithTheColumnsOfTheDocumentTakesTheDocument(String sample) throws IOException {
        assertThat(read(sample, stating(LayoutFacts.NONE, "count", "order", "orders"))
                        .trees())
                .singleElement()
                .asString()
                .startsWith("{count:");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{`r`:{`pay`:null}}",
                "{`status`:`ok`,`error`:null,`r`:null}",
                "{`r`:{`pay`:{}}}",
                "{`meta`:{`count`:0}}",
                "{`count`:0,`message`:`No payments today`,`r`:null}",
                "<batch><head><bank>x</bank><count>000</count></head><trailer><sum>0</sum></trailer></batch>",
                "<export><created>x</created></export>",
                "<Envelope><Body><PayResponse><status>OK</status></PayResponse></Body></Envelope>"
            })
    void aQuietDayHasNoRows(String sample) throws IOException {
        assertThat(read(sample, sample.startsWith("<") ? "pay" : "r.pay").rows())
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{`pay`:null,`errors`:[{`message`:`x`}]}",
                "{`success`:false,`pay`:null}",
                "{`message`:`Try later`,`pay`:null}",
                "{`meta`:{`code`:401},`pay`:null}",
                "{`count`:5,`pay`:null}",
                "{`status`:`ok`}",
                "<batch><head><count>2</count></head></batch>",
                "<batch><head><status>FAILED</status></head></batch>",
                "<response><message>Try later</message></response>",
                "<Envelope><Body><Fault><faultcode>x</faultcode></Fault></Body></Envelope>"
            })
    void anErrorIsNoQuietDay(String sample) {
        assertFails(() -> read(sample, "pay"), ErrorCode.FILE_WRONG_TABLE, "pay");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '"', textBlock = """
            {`refunds`:[{`b`:1},7],`o`:[{`a`:1}]} => o => `refunds`: {`b`:1}
            {`o`:[{`a`:1}],`links`:[{`b`:1}],`refund`:{`b`:[1]}} => o => `refund`: {`b`:[1]}
            {`r`:{`o`:[{`a`:1}],`results`:[{`b`:1}]}} => r.o => `r.results`: {`b`:1}
            {`no`:1,`buyer`:{`b`:1},`items`:[{`a`:1}],`taxes`:[{`b`:1}]} => items => `taxes`: {`b`:1}
            <r><refund b='&amp;'>x<c/></refund><head><b/></head><o a='1'/></r> => o => <refund b=`&amp;`>x<c></c></refund>
            <r><o a='1'/><comment b='1'/></r> => o => <comment b=`1`></comment>
            <r><os><o a='1'/></os><refunds n='1'><refund b='1'/></refunds><voids count='0'/></r> => o => <refund b=`1`></refund>
            <r><order><no>1</no></order><order><no>2</no><buyer b='1'/><line a='1'/></order><gift b='1'/></r> => line => <gift b=`1`></gift>
            """)
    void anotherRecordIsRejectedAndStaysSoOnReplay(String sample, String records, String rawText) throws IOException {
        Reading reading = read(sample, records);
        List<String> rejected = reading.rows().stream()
                .filter(row -> row.fault() != null)
                .map(Row::rawText)
                .toList();

        assertThat(reading.trees()).hasSize(2).containsOnlyOnce(OTHER).endsWith(OTHER);
        assertThat(rejected).containsExactly(rawText.replace('`', '"'));
        assertThat(filesFor(sample).replay(reading.layout(), rejected).rows())
                .singleElement()
                .extracting(Row::fault)
                .isNotNull();
    }

    @Test
    void eachItemOfALongSecondListIsRejectedAtItsLine() throws IOException {
        Reading reading = read("<r><x><backs>" + "\n<back b='1'/>".repeat(2_500) + "</backs></x>\n<o a='1'/></r>", "o");

        assertThat(reading.trees()).filteredOn(OTHER::equals).hasSize(2_500);
        assertThat(reading.rows()).extracting(Row::line).isSorted().doesNotHaveDuplicates();
    }
}

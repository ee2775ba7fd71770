package dev.autoload.acceptance.taps;

import static dev.autoload.acceptance.taps.ScriptedTap.activate;
import static dev.autoload.acceptance.taps.ScriptedTap.json;
import static dev.autoload.acceptance.taps.ScriptedTap.record;
import static dev.autoload.acceptance.taps.ScriptedTap.schema;
import static dev.autoload.acceptance.taps.ScriptedTap.state;
import static dev.autoload.acceptance.taps.ScriptedTap.versioned;
import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.progress.RunListener;
import dev.autoload.source.Shipment;
import dev.autoload.support.DuckDb;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** From a tap's messages to deliveries and state. */
class TapMessagesTest extends TapScenario {
    private List<String> each(String table, String pointer) throws IOException {
        return tap.deliveries(table).stream()
                .map(manifest -> manifest.at(pointer).asText())
                .toList();
    }

    @Test
    void theStateGoesBackUnaltered() throws IOException {
        String value = "{'z':1.10,'a':[1e400,-0.0,123456789012345678901234567890,null],'access_token':'t'}";
        tap.sends(state("{'first':1}"), state(value)).land(0);
        assertThat(data.files("given")).doesNotContain("state");

        tap.sends().land(0);
        assertThat(data.read("given/state")).isEqualTo(json(value));

        tap.tapKeys("passState: false").land(0);
        assertThat(data.files("given")).doesNotContain("state");
    }

    @Test
    void statesMakeNoDeliveriesUntilEnoughHasCome() throws IOException {
        List<String> messages = new ArrayList<>(List.of(schema("t", "")));
        IntStream.range(100, 200)
                .forEach(id -> messages.addAll(List.of(record("t", "'id':" + id), state("{'t':" + id + "}"))));
        tap.sends(messages.toArray(String[]::new)).land(0);
        assertThat(each("t", "/files/0/rows")).containsExactly("100");

        // A record is 11 bytes.
        tap.tapKeys("commitBytes: 440\nkeepRepeats: true").land(0);
        assertThat(each("t", "/files/0/rows")).containsExactly("100", "40", "40", "20");
        assertThat(each("t", "/cursor")).containsExactly("199", "139", "179", "199");
    }

    @Test
    void aTapThatPausesAfterAStateHasItLandedMeanwhile() throws IOException {
        tap.tapKeys("commitInterval: 1s\nidleTimeout: 60s")
                .sends(schema("t", ""), record("t", "'id':1"), state("1"))
                .then("until ls incoming/shop/t/*/manifest.json >/dev/null 2>&1; do sleep 0.1; done")
                .land(0);

        assertThat(tap.landed("t")).containsExactly("{'id':1}");
    }

    @Test
    void onlyANewTypeOrKeyStartsAnotherDelivery() throws IOException {
        tap.sends(
                        schema("t", "id"), record("t", "'id':1"),
                        schema("t", "id"), record("t", "'id':2"),
                        schema("t", "id", "'id':{'type':'integer'},'size':{'type':'integer'}"), record("t", "'id':3"),
                        schema("t", "id", "'id':{'type':'integer'},'size':{'type':'string'}"), record("t", "'id':4"),
                        schema("t", "name"), record("t", "'name':'x'"))
                .land(0);

        assertThat(each("t", "/files/0/rows")).containsExactly("3", "1", "1");
        assertThat(each("t", "/columns/2/name")).containsExactly("size", "", "");
        assertThat(each("t", "/key/0")).containsExactly("id", "id", "name");
    }

    @Test
    void nothingAfterTheLastStateOfAFailedTapTakesEffect() throws IOException {
        tap.sends(
                        schema("t", "id"),
                        activate("t", 5),
                        versioned("t", 5, "'id':1"),
                        state("1"),
                        schema("t", "id", "'id':{'type':'integer'},'late':{}"),
                        record("t", "'id':2"),
                        schema("u", ""),
                        record("u", "'id':1"))
                .then("printf '%s' '" + json(state("2")) + "'; exit 1")
                .land(1);

        assertThat(tap.landed("t")).containsExactly("{'id':1,'_sdc_table_version':5}");
        assertThat(tap.deliveries("t").get(0).toString()).doesNotContain("late", "expiry");
        assertThat(tap.deliveries("u")).isEmpty();
        assertThat(tap.storedState()).isEqualTo("1");
    }

    @Test
    void aLastLineWithoutAnEndCountsOnlyWhenItIsWholeAndTheTapSucceeds() throws IOException {
        tap.sends("", schema("t", "") + "\r")
                .then("printf '%s' '" + json(record("t", "'id':1")) + "'")
                .land(0);
        assertThat(tap.then("printf '%s' '{\"type\":\"STATE\",\"value\":12'")
                        .land(1)
                        .err())
                .contains("Line 3 ", "not valid JSON");

        assertThat(tap.landed("t")).containsExactly("{'id':1}");
        assertThat(tap.storedState()).isEqualTo("{}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        INFO private words | is not valid JSON
        ['private'] | is not a JSON object
        {'type':'STATE','value':'private'} {} | holds more than one message
        {'stream':'private'} | has no 'type' that is text
        {'type':'RECORD','record':{'private':1}} | has no 'stream' that is text
        {'type':'RECORD','stream':'t','record':'private'} | has no 'record' that is an object
        {'type':'RECORD','stream':'t','record':{'id':private}} | is not valid JSON
        {'type':'RECORD','stream':'u','record':{'private':1}} | is a record of the stream 'u', whose SCHEMA has not come yet
        {'type':'RECORD','stream':'t','record':{},'version':'private'} | has no 'version' that is a whole number
        {'type':'SCHEMA','stream':'t','schema':'private'} | has no 'schema' that is an object
        {'type':'SCHEMA','stream':'t','schema':{},'key_properties':[1]} | has no 'key_properties' that is a list
        {'type':'SCHEMA','stream':'T','schema':{}} | is of the stream 'T', which would share the table t
        {'type':'STATE'} | has no 'value'
        {'type':'ACTIVATE_VERSION','stream':'t'} | has no 'version'
        {'type':'BATCH','stream':'t','encoding':{'format':'arrow'},'manifest':[]} | is a batch in another format
        {'type':'BATCH','stream':'t','encoding':{'format':'jsonl'},'manifest':['private']} | is a batch whose file 1 does not exist
        {'type':'BATCH','stream':'t','encoding':{'format':'jsonl'},'manifest':['other://private']} | is a batch whose file 1 is at other://
        {'type':'BATCH','stream':'t','encoding':{'format':'jsonl'},'manifest':['tap']} | is a batch whose file 1 has a line 1 that is not valid JSON
        {'type':'BATCH','stream':'t','encoding':{'format':'parquet'},'manifest':['tap']} | is a batch whose file 1 is damaged
        """)
    void aMalformedMessageGetsOneErrorThatQuotesNoData(String message, String error) throws IOException {
        tap.sends(schema("t", ""), record("t", "'id':1"), state("1"), message, record("t", "'id':2"), state("2"));

        assertThat(tap.land(1).err())
                .contains("Line 4 of the tap's output " + error)
                .containsOnlyOnce("error:")
                .doesNotContain("private");
        assertThat(tap.landed("t")).containsExactly("{'id':1}");
        assertThat(tap.storedState()).isEqualTo("1");
    }

    @Test
    void unknownTypesArePassedOver() throws IOException {
        assertThat(tap.sends("{'type':'METRIC','value':3}", state("1")).land(0).err())
                .contains("unknown types: METRIC");
    }

    @Test
    void aLineMayBeAsLongAsARecord() throws IOException {
        String text = "xé".repeat(100_000) + "x".repeat(20_000_000);
        tap.sends(schema("t", ""), record("t", "'name':'" + text + "'")).land(0);
        assertThat(tap.landed("t").equals(List.of("{'name':'" + text + "'}"))).isTrue();

        data.write("metadata/load/shop/_config.sl.yml", "version: 1\nload:\n  metadata: {maxRecordBytes: 1MB}\n");
        assertThat(tap.land(1).err()).contains("Line 2 ", "`maxRecordBytes`");
    }

    @Test
    void anOlderVersionNeverDisplacesANewerOne() throws IOException {
        tap.sends(schema("t", "id"), versioned("t", 7, "'id':1"), activate("t", 7), activate("t", 6))
                .land(0);
        tap.sends(schema("t", "id"), activate("t", 6), activate("t", 7)).land(0);
        assertThat(tap.sends(schema("t", "id"), versioned("t", 6, "'id':1"))
                        .land(1)
                        .err())
                .contains("version 6", "newer version 7");
        assertThat(each("t", "/expiry/below")).containsExactly("7");

        tap.extract(0, "--no-load", "--full-refresh");
        assertThat(tap.landed("t")).endsWith("{'id':1,'_sdc_table_version':6}");
    }

    @Test
    void batchesAreReadLikeRecords() throws Exception {
        data.write("plain.jsonl", json("{'id':1,'name':'a'}\n\n{'id':2}"));
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(root.resolve("a b.gz")))) {
            out.write(json("{'id':3,'name':'b'}\n").getBytes(StandardCharsets.UTF_8));
        }
        DuckDb.execute("COPY (SELECT 4 AS id, 'c' AS name, 1.50 AS price) TO '" + root.resolve("p.parquet")
                + "' (COMPRESSION gzip)");
        String batch =
                "{'type':'BATCH','stream':'t','encoding':{'format':'%s','compression':'gzip'},'manifest':['%s']}";
        tap.sourceKeys("select: ['*', '!t.name']")
                .sends(
                        schema("t", "id"),
                        batch.formatted(
                                "jsonl",
                                "plain.jsonl','" + root.resolve("a b.gz").toUri()),
                        batch.formatted("parquet", "file://" + root.resolve("p.parquet")),
                        record("t", "'id':5"))
                .land(0);

        assertThat(tap.landed("t"))
                .containsExactly("{'id':1}", "{'id':2}", "{'id':3}", "{'id':4,'price':1.50}", "{'id':5}");
    }

    @Test
    void aFullRefreshThatFailsStillReplacesEachKeylessStreamOnce() throws IOException {
        String[] both = {
            schema("a", ""),
            record("a", "'id':1"),
            state("{'a':1}"),
            schema("b", ""),
            record("b", "'id':1"),
            state("{'a':1,'b':1}")
        };
        tap.tapKeys("commitBytes: 1").sends(both).land(0);

        tap.sends(both[0], both[1], both[2], both[1], both[2]).then("exit 1").extract(1, "--no-load", "--full-refresh");
        assertThat(data.files("given")).doesNotContain("state");
        tap.sends(both).land(0);
        tap.land(0);

        assertThat(each("a", "/strategy")).containsExactly("APPEND", "OVERWRITE", "APPEND");
        assertThat(each("b", "/strategy")).containsExactly("APPEND", "OVERWRITE");
    }

    @Test
    void aStateThatIsSetCallsOffAnUnfinishedRefresh() throws IOException {
        tap.sends(schema("t", ""), record("t", "'id':1"), state("1")).land(0);
        tap.sends(state("0")).then("exit 1").extract(1, "--no-load", "--full-refresh");
        data.run("state", "set", "shop", "1");

        tap.sends(schema("t", ""), record("t", "'id':2")).land(0);

        assertThat(each("t", "/strategy")).containsExactly("APPEND", "APPEND");
    }

    @Test
    void aKeylessStreamThatIsSentAgainLandsNothingUntilARefresh() throws IOException {
        assertThat(tap.sends(schema("t", ""), record("t", "'id':1")).land(0).err())
                .isEmpty();
        assertThat(tap.land(0).err()).contains("note:", "Left out 1 record", "--full-refresh");
        assertThat(tap.sends(schema("t", ""))
                        .extract(0, "--no-load", "--full-refresh")
                        .err())
                .isEmpty();
        tap.sends(schema("t", ""), record("t", "'id':1")).land(0);

        assertThat(each("t", "/strategy")).containsExactly("APPEND", "OVERWRITE", "APPEND");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        {'bookmarks':{'t':{'at':1}}}                 | true  | false
        {'bookmarks':{'t':{'at':1}}}                 | false | true
        {'bookmarks':{'other name':{'at':1}}}        | true  | false
        {'bookmarks':{'t':{'at':null},'u':{'at':1}}} | true  | true
        {'bookmarks':{'u':{'at':1}}}                 | true  | true
        {'bookmarks':{'u':{'at':1}},'page':7}        | true  | false
        {'bookmarks':{'t':{'last_replication_method':'FULL_TABLE'}}} | true | true
        {'bookmarks':{},'currently_syncing':null}    | true  | true
        {'bookmarks':{'t':{'partitions':[{'context':{'id':1}}]}}} | true | true
        {'bookmarks':{'t':{'partitions':[{'context':{'id':1}}]},'u':{'at':1}}} | true | false
        {'bookmarks':{'t':{'partitions':[{'context':{'id':1},'replication_key_value':1}]}}} | true | false
        {'bookmarks':{'t':{'context':{'page':1}}}}   | true  | false
        null                                         | true  | true
        """)
    void underFullOnlyAKeylessStreamWithoutABookmarkIsReplaced(String state, boolean isPassed, boolean isWhole)
            throws IOException {
        tap.tapKeys("commitBytes: 1\npassState: " + isPassed)
                .sourceKeys("tables: {t: {method: FULL}}")
                .sends(schema("t", ""), record("t", "'id':1"), state(state), record("t", "'id':2"), schema("u", "id"))
                .land(0);
        assertThat(tap.land(0).err()).doesNotContain("warning");
        assertThat(tap.sourceKeys("").land(0).err()).doesNotContain("warning");

        assertThat(each("t", "/strategy"))
                .isEqualTo(isWhole ? List.of("OVERWRITE", "APPEND", "OVERWRITE") : List.of("OVERWRITE", "APPEND"));
    }

    @Test
    void anUntypedDeleteMarkIsNotMadeJsonText() throws IOException {
        tap.sends(
                        schema("t", "id", "'id':{'type':'integer'},'_sdc_deleted_at':{}"),
                        record("t", "'id':1,'_sdc_deleted_at':false"))
                .land(0);

        assertThat(tap.landed("t")).containsExactly("{'id':1,'_sdc_deleted_at':false}");
    }

    @ParameterizedTest
    @EnumSource(Shipment.Step.class)
    void aKillAtAnyStepOfACommitNeitherLosesNorDoublesAKeylessRow(Shipment.Step step) throws IOException {
        tap.tapKeys("commitBytes: 1").sends(schema("t", "")).then(ScriptedTap.counting(4));
        AtomicInteger times = new AtomicInteger();
        RunListener killer = new RunListener() {
            @Override
            public void shipping(Shipment.Step reached) {
                if (reached == step && times.incrementAndGet() == 2) {
                    throw new IllegalStateException("killed");
                }
            }
        };

        assertThat(data.attempt(killer, "extract", "shop", "--no-load").exitCode())
                .isNotZero();
        tap.land(0);

        assertThat(tap.landed("t")).containsExactly("{'id':1}", "{'id':2}", "{'id':3}", "{'id':4}");
    }
}

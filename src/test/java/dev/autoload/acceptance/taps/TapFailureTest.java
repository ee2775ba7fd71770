package dev.autoload.acceptance.taps;

import static dev.autoload.acceptance.taps.ScriptedTap.activate;
import static dev.autoload.acceptance.taps.ScriptedTap.json;
import static dev.autoload.acceptance.taps.ScriptedTap.record;
import static dev.autoload.acceptance.taps.ScriptedTap.schema;
import static dev.autoload.acceptance.taps.ScriptedTap.state;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A tap that fails leaves no table with a part of a snapshot, and no row that a later version cannot remove. */
class TapFailureTest extends TapScenario {
    private static final String BATCH =
            "{'type':'BATCH','stream':'t','encoding':{'format':'jsonl'},'manifest':['rows.jsonl']}";

    @ParameterizedTest
    @ValueSource(strings = {"", "commitBytes: 1"})
    void aPartOfAKeylessSnapshotIsDroppedWithItsBookmarkWhileOtherStreamsLand(String tapKeys) throws IOException {
        String schemas = schema("t", "") + "\n" + schema("u", "id");
        String part = String.join(
                "\n",
                schemas,
                record("t", "'id':2"),
                record("u", "'id':7"),
                state("{'bookmarks':{'t':{'page':1},'u':{'at':7}}}"));
        tap.tapKeys(tapKeys).sourceKeys("tables: {t: {method: FULL}}");
        tap.sends(schemas, record("t", "'id':1"), record("t", "'id':2")).land(0);

        assertThat(tap.sends(part).then("exit 1").land(1).err()).contains("reads the records of 't' again");
        assertThat(tap.deliveries("t")).hasSize(1);
        assertThat(tap.landed("u")).containsExactly("{'id':7}");
        assertThat(tap.storedState()).isEqualTo("{'bookmarks':{'u':{'at':7}}}");

        tap.sends(part, record("t", "'id':3"), state("{'bookmarks':{'u':{'at':7}}}"))
                .extract(0);
        assertThat(data.rows("shop.t", "id")).containsExactly("2", "3");
    }

    @ParameterizedTest
    @ValueSource(strings = {"{'page':1}", "{'bookmarks':{'t':{'partitions':[{'context':{'id':1}}]},'u':{'at':1}}}"})
    void aStateFromWhichASnapshotWouldNotComeWholeIsNotKept(String state) throws IOException {
        tap.tapKeys("commitBytes: 1").sourceKeys("tables: {t: {method: FULL}}");
        tap.sends(schema("t", ""), record("t", "'id':1")).land(0);

        tap.sends(schema("t", ""), schema("u", "id"), record("t", "'id':2"), state(state))
                .then("exit 1");

        assertThat(tap.land(1).err()).contains("last state is not kept");
        assertThat(tap.landed("t")).containsExactly("{'id':1}");
        assertThat(tap.storedState()).isEqualTo("{}");
    }

    @Test
    void theBatchesOfAFailedFirstExtractDoNotOutliveTheFirstVersion() throws IOException {
        data.write("rows.jsonl", json("{'id':1}\n{'id':2}\n"));
        tap.sends(schema("t", "id"), BATCH, state("{'bookmarks':{'t':{'page':1}}}"))
                .then("exit 1")
                .land(1);
        assertThat(tap.storedState()).isEqualTo("{'bookmarks':{}}");

        data.write("rows.jsonl", json("{'id':2}\n"));
        tap.sends(schema("t", "id"), BATCH, activate("t", 1)).land(0);

        assertThat(tap.landed("t")).containsExactly("{'id':2,'_sdc_table_version':1}");
    }

    @Test
    void theBatchesOfAnIncrementalStreamAreKeptFromItsFirstExtractOn() throws IOException {
        data.write("rows.jsonl", json("{'id':1}\n"));
        tap.tapKeys("commitBytes: 1").sourceKeys("tables: {t: {cursor: [id]}}");

        tap.sends(schema("t", "id"), BATCH, state("{'t':1}")).then("exit 1").land(1);

        assertThat(tap.landed("t")).containsExactly("{'id':1}");
        assertThat(tap.storedState()).isEqualTo("{'t':1}");
    }
}

package dev.autoload.acceptance.taps;

import static dev.autoload.acceptance.taps.ScriptedTap.activate;
import static dev.autoload.acceptance.taps.ScriptedTap.json;
import static dev.autoload.acceptance.taps.ScriptedTap.record;
import static dev.autoload.acceptance.taps.ScriptedTap.schema;
import static dev.autoload.acceptance.taps.ScriptedTap.state;
import static dev.autoload.acceptance.taps.ScriptedTap.versioned;
import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.support.DataDirectory;
import dev.autoload.support.Warehouse;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** From a tap's messages to the rows of a table. */
class TapLoadingTest extends TapScenario {
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void keyedStreamsMergeDeleteAndExpireAndKeylessOnesAppend(boolean inDatabase) throws Exception {
        Warehouse warehouse = inDatabase ? Warehouse.DUCKDB : Warehouse.DELTA;
        warehouse.configure(root);
        tap.sends(
                        activate("Bins", 10),
                        schema("Bins", "id"),
                        schema("scans", ""),
                        versioned("Bins", 10, "'id':1,'name':'first'"),
                        record("scans", "'id':1"),
                        versioned("Bins", 10, "'id':1,'name':'second'"),
                        versioned("Bins", 10, "'id':2,'name':'deleted'"),
                        versioned("Bins", 10, "'id':3,'name':'expires'"),
                        record("Bins", "'id':4,'name':'has no version'"),
                        versioned("Bins", 10, "'id':2,'_sdc_deleted_at':'2025-01-01T00:00:00Z'"),
                        record("scans", "'id':1"),
                        state("{'at':1}"))
                .extract(0);
        assertThat(warehouse.rows(root, "shop.bins", "id, name"))
                .containsExactly("1|second", "3|expires", "4|has no version");

        tap.sends(
                        schema(
                                "Bins",
                                "id",
                                "'id':{'type':'integer'},'name':{'type':'string'},'size':{'type':'number'}"),
                        versioned("Bins", 11, "'id':1,'name':'third','size':1.5"),
                        versioned("Bins", 11, "'id':5,'_sdc_deleted_at':'2025-01-01T00:00:00Z'"),
                        versioned("Bins", 11, "'id':5,'name':'revived','size':2,'_sdc_deleted_at':null"),
                        activate("Bins", 11),
                        schema("scans", ""),
                        record("scans", "'id':2"))
                .extract(0);
        assertThat(warehouse.rows(root, "shop.bins", "id, name, coalesce(size, 0)"))
                .containsExactly("1|third|1.5", "4|has no version|0.0", "5|revived|2.0");
        assertThat(warehouse.rows(root, "shop.scans", "id")).containsExactly("1", "1", "2");

        tap.sends(activate("Bins", 12), schema("scans", ""), record("scans", "'id':3"))
                .extract(0, "--full-refresh");
        assertThat(warehouse.rows(root, "shop.bins", "id")).containsExactly("4");
        assertThat(warehouse.rows(root, "shop.scans", "id")).containsExactly("3");
    }

    @Test
    void valuesArriveExactlyInTheTypesOfTheSchema() throws IOException {
        tap.sends(
                        schema("t", "", """
                    'big':{'type':'integer'},'fine':{'type':'number'},'price':{'type':'string','format':'singer.decimal'},
                    'zip':{'type':'string'},'at':{'type':'string','format':'date-time'},'day':{'type':'string','format':'date'},
                    'ratio':{'type':'number'},'any':{},'site':{'type':'object','properties':{'no':{'type':'integer'},'more':{'type':'object'}}},
                    'tags':{'type':'array','items':{'type':'string'}},'never':{'type':'boolean'}"""),
                        record("t", """
                    'big':18446744073709551616,'fine':0.12345678901234567890123,'price':'1234567890123456.123456789012','zip':'2025-01-01',
                    'at':'2025-03-02 08:15:00','day':'2025-03-02','ratio':NaN,'any':'1','site':{'no':1,'more':{'a':1.10}},'tags':['007']"""),
                        record(
                                "t",
                                "'big':1,'zip':'','at':'2025-03-02T08:15:00.5+01:00','ratio':1e-7,'any':1,'undeclared':true"))
                .extract(0);

        assertThat(data.table("shop.t").columns())
                .contains(
                        "zip string",
                        "at timestamp",
                        "day date",
                        "ratio double",
                        "never boolean",
                        "undeclared boolean");
        assertThat(data.rows(
                        "shop.t",
                        "big, fine, price, zip, epoch_ms(\"at\"), ratio, \"any\", site.no, site.more, tags[1]"))
                .containsExactly(
                        "18446744073709551616|0.12345678901234567890123|1234567890123456.123456789012|2025-01-01|1740903300000|nan|\"1\"|1|{\"a\":1.10}|007",
                        "1|null|null||1740899700500|1e-07|1|null|null|null");
    }

    @Test
    void aDateMayComeAsMidnightInUtcButAsNoOtherTime() throws IOException {
        tap.sends(
                        schema("t", "", "'id':{'type':'integer'},'day':{'type':'string','format':'date'}"),
                        record("t", "'id':1,'day':'2009-01-14T00:00:00+00:00'"),
                        record("t", "'id':2,'day':'2009-01-15T00:00:00.000000Z'"),
                        record("t", "'id':3,'day':'2009-01-16'"),
                        record("t", "'id':4,'day':'2009-01-16T23:00:00Z'"))
                .extract(0);

        assertThat(data.rows("shop.t", "id, day")).containsExactly("1|2009-01-14", "2|2009-01-15", "3|2009-01-16");
        assertThat(data.rows("audit.rejected", "line")).containsExactly("4");
    }

    @Test
    void aKeyThatEarlierRowsMayShareHasTheStreamReadAgain() throws IOException {
        String state = state("{'bookmarks':{'t':{'at':1},'u':{'at':1}}}");
        tap.sends(schema("t", ""), record("t", "'id':2"), record("t", "'id':2"), state)
                .extract(0);
        tap.sends(schema("t", "id"), record("t", "'id':1"));
        assertThat(tap.extract(0).err()).contains("key is now [id]", "next extract");

        tap.sends(schema("t", "id"), record("t", "'id':1"), record("t", "'id':2"), state);
        assertThat(tap.extract(0).err()).contains("read from its start").doesNotContain("key is now");
        assertThat(data.read("given/state")).isEqualTo(json("{'bookmarks':{'u':{'at':1}}}"));
        assertThat(data.rows("shop.t", "id")).containsExactly("1", "2");
        assertThat(tap.land(0).err()).isEmpty();
    }

    @Test
    void batchesBelongToTheVersionThatTheirRunActivates() throws IOException {
        String batch = "{'type':'BATCH','stream':'%s','encoding':{'format':'jsonl'},'manifest':['rows.jsonl']}";
        String batches = batch.formatted("keyed") + "\n" + batch.formatted("loose") + "\n" + state("1");
        String described = schema("keyed", "id") + "\n" + schema("loose", "");
        IntFunction<String> activations = version -> activate("keyed", version) + "\n" + activate("loose", version);
        data.write("rows.jsonl", json("{'id':1}\n{'id':2}\n{'id':3}\n"));
        tap.tapKeys("commitBytes: 1")
                .sends(described, batches, activations.apply(1))
                .land(0);
        data.write("rows.jsonl", json("{'id':1}\n{'id':2}\n"));
        tap.sends(described, activations.apply(2), batches).extract(0);
        assertThat(data.rows("shop.keyed", "id, _sdc_table_version")).containsExactly("1|2", "2|2");
        assertThat(data.rows("shop.loose", "id, _sdc_table_version")).containsExactly("1|2", "2|2");

        assertThat(tap.sends(described, batches).then("exit 1").land(1).err()).contains("no version yet");
        data.write("rows.jsonl", json("{'id':1}\n{'id':4}\n"));
        tap.sends(described, batches, activations.apply(3)).land(0);
        tap.sends(described, batches).land(0);
        tap.sends(described, activations.apply(3), batches, activations.apply(4))
                .extract(0);
        assertThat(data.rows("shop.keyed", "id, _sdc_table_version")).containsExactly("1|3", "4|3");
        assertThat(data.rows("shop.loose", "id, _sdc_table_version")).containsExactly("1|3", "4|3");
    }

    @Test
    void aValueThatBreaksItsSchemaIsARejectedRow() throws IOException {
        tap.sends(schema("t", "id"), record("t", "'id':1"), record("t", "'id':'one'"), record("t", "'name':'keyless'"))
                .extract(0);

        assertThat(data.rows("shop.t", "id")).containsExactly("1");
        assertThat(data.rows("audit.rejected", "error_code")).containsExactly("KEY_NULL", "VALUE_WRONG_TYPE");
    }

    @Test
    void aStreamWithoutRecordsGetsItsTableOnce() throws IOException {
        tap.sends(schema("t", "id")).extract(0);
        assertThat(data.table("shop.t").columns()).startsWith("id long", "name string");

        assertThat(tap.extract(0).out()).contains("nothing new");
    }

    @Test
    void aFailedTapsRowsLoadUpToItsLastStateAndItsLastLinesAreKept() throws IOException {
        tap.tapKeys("config: {api_key: s3cr3t/k3y}")
                .sends(schema("t", ""), record("t", "'id':1"), state("{'at':1}"), record("t", "'id':2"))
                .then("echo 'CRITICAL 401 for /v1?k=s3cr3t%2Fk3y with s3cr3t/k3y' >&2; exit 3");

        assertThat(tap.extract(1).err())
                .contains("exit code 3", "without the 1 record", "CRITICAL 401")
                .doesNotContain("s3cr3t");

        assertThat(data.rows("shop.t", "id")).containsExactly("1");
        assertThat(tap.storedState()).isEqualTo("{'at':1}");
        assertThat(data.run("sql", "select * from information_schema.pipelines_errors", "--format", "jsonl")
                        .out())
                .contains("SOURCE_FAILED", "CRITICAL 401 for /v1?k=******** with ********");
        for (String file : data.files("datasets/.autoload/sources")) {
            assertThat(Files.readString(
                            root.resolve("datasets/.autoload/sources/" + file), StandardCharsets.ISO_8859_1))
                    .doesNotContain("s3cr3t");
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aTableFollowsItsStreamToANewTypeAndANewKey(boolean inDatabase) throws Exception {
        Warehouse warehouse = inDatabase ? Warehouse.DUCKDB : Warehouse.DELTA;
        warehouse.configure(root);
        String sized = "'id':{'type':'integer'},'name':{'type':'string'},'size':{'type':'%s'}";
        tap.sends(
                        schema("t", "id", sized.formatted("integer")),
                        record("t", "'id':1,'name':'a','size':1"),
                        schema("t", "id", sized.formatted("number")),
                        record("t", "'id':2,'name':'b','size':2.5"))
                .extract(0);
        assertThat(warehouse.rows(root, "shop.t", "id, size")).containsExactly("1|1.0", "2|2.5");

        tap.sends(
                        schema("t", "name", sized.formatted("string")),
                        record("t", "'id':3,'name':'b','size':'3'"),
                        record("t", "'id':1,'name':'c','size':'large'"),
                        record("t", "'id':1,'name':'d','size':'4'"))
                .extract(0);
        assertThat(warehouse.rows(root, "shop.t", "id, name, size")).containsExactly("1|a|1.0", "1|d|4.0", "3|b|3.0");

        data.edit(DataDirectory.specPath("shop.t"), "type: double", "type: string")
                .run("rebuild", "shop.t");
        assertThat(warehouse.rows(root, "shop.t", "id, name, size"))
                .containsExactly("1|a|1", "1|c|large", "1|d|4", "3|b|3");
    }
}

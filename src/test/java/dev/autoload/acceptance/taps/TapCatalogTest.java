package dev.autoload.acceptance.taps;

import static dev.autoload.acceptance.taps.ScriptedTap.json;
import static dev.autoload.acceptance.taps.ScriptedTap.record;
import static dev.autoload.acceptance.taps.ScriptedTap.schema;
import static dev.autoload.acceptance.taps.ScriptedTap.state;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Discovery, and the rules that choose streams and columns. */
class TapCatalogTest extends TapScenario {
    private static final String PROPERTIES = """
        'id':{'type':'integer'},'seen':{'type':'string','format':'date-time'},'api_token':{'type':'string'},'etag':{'type':'string'},'shape':{},
        'site':{'type':'object','properties':{'zip':{'type':'string'},'door_token':{'type':'string'}}},'extra':{'type':'object'}""";
    private static final String BINS = """
        {'tap_stream_id':'depot-bins','stream':'bins','schema':{'type':'object','properties':{%s}},'metadata':[
          {'breadcrumb':[],'metadata':{'table-key-properties':['id'],'row-count':7}},
          {'breadcrumb':['properties','etag'],'metadata':{'inclusion':'automatic'}},
          {'breadcrumb':['properties','shape'],'metadata':{'inclusion':'unsupported'}}]}""".formatted(PROPERTIES);
    private static final String VANS =
            "{'tap_stream_id':'vans','stream':'vans','schema':{'properties':{'id':{'type':'integer'}}}}";
    private static final String BIN =
            "'id':1,'seen':null,'api_token':'x','etag':'e','shape':1,'site':{'zip':'z','door_token':'x'},'extra':{'a':[{'b':1,'c_token':'x'}]},'new_token':'x'";

    @BeforeEach
    void offerBinsAndVans() throws IOException {
        tap.discovers(BINS, VANS)
                .sends(
                        schema("bins", "id", PROPERTIES),
                        record("bins", BIN),
                        schema("vans", ""),
                        record("vans", "'id':1"));
    }

    private List<String> selectedIn(String file) throws IOException {
        List<String> selected = new ArrayList<>();
        for (JsonNode stream : tap.given(file).get("streams")) {
            for (JsonNode item : stream.path("metadata")) {
                if (item.at("/metadata/selected").asBoolean()) {
                    selected.add(stream.get("stream").asText()
                            + item.get("breadcrumb")
                                    .valueStream()
                                    .map(JsonNode::asText)
                                    .filter(part -> !part.equals("properties"))
                                    .map(part -> "." + part)
                                    .collect(Collectors.joining()));
                }
            }
        }
        return selected;
    }

    @Test
    void aSchemaThatNamesNoKeyHasThatOfTheCatalog() throws IOException {
        tap.sends(schema("bins", "", PROPERTIES).replace("'key_properties':[],", ""), record("bins", BIN))
                .land(0);

        assertThat(tap.deliveries("depot_bins").get(0).get("key")).hasToString("[\"id\"]");
    }

    @Test
    void exclusionWinsInTheCatalogAndInWhatIsSentAnyway() throws IOException {
        String told = tap.sourceKeys("select: ['!*.*_token', '!vans', '!*.etag', '!*.id', '*.*']")
                .land(0)
                .err();

        assertThat(selectedIn("catalog"))
                .containsExactlyInAnyOrder(
                        "bins", "bins.id", "bins.seen", "bins.etag", "bins.site", "bins.site.zip", "bins.extra");
        assertThat(tap.given("catalog")
                        .at("/streams/0/metadata/0/metadata/row-count")
                        .asInt())
                .isEqualTo(7);
        assertThat(tap.landed("depot_bins"))
                .containsExactly(
                        "{'id':1,'seen':null,'etag':'e','site':{'zip':'z'},'extra':'{\\'a\\':[{\\'b\\':1}]}'}");
        assertThat(tap.deliveries("vans")).isEmpty();
        assertThat(told)
                .contains("'etag' is excluded, and is kept all the same (automatic)", "Left out 1 record of 'vans'");
    }

    @Test
    void aNestedFieldBringsItsParentAndNoSibling() throws IOException {
        tap.sourceKeys("select: [depot-bins.site.zip]").land(0);
        assertThat(tap.landed("depot_bins")).containsExactly("{'id':1,'etag':'e','site':{'zip':'z'}}");

        assertThat(tap.sourceKeys("select: [bins.site, binz]").land(0).err())
                .contains("\"depot-bins.site.*\"", "'binz' of `select` matches no stream");
        assertThat(selectedIn("catalog")).containsExactlyInAnyOrder("bins", "bins.id", "bins.etag");
    }

    @Test
    void rulesSetMethodCursorKeyAndTypesAndTheLastMatchWins() throws IOException {
        tap.tapKeys("catalogFlag: PROPERTIES").sourceKeys("""
            tables:
              "*": {method: FULL, types: {"i?": string}}
              "*-bins": {method: KEY, cursor: [seen], rename: bin}
              vans: {key: [id]}
            """).land(0);

        JsonNode streams = tap.given("properties").get("streams");
        assertThat(streams.findValuesAsText("replication-method")).containsExactly("INCREMENTAL", "FULL_TABLE");
        assertThat(streams.findValuesAsText("replication_key")).containsExactly("seen");
        assertThat(streams.at("/1/schema/selected").asBoolean()).isTrue();
        assertThat(tap.deliveries("bin").get(0).at("/columns/0/type").asText()).isEqualTo("string");
        assertThat(tap.deliveries("vans").get(0).get("strategy").asText()).isEqualTo("UPSERT_BY_KEY");
    }

    @Test
    void aRuleThatNamesAMissingColumnHoldsBackItsStreamAlone() throws IOException {
        tap.sourceKeys("tables: {'*': {cursor: [seen]}}").sends(schema("bins", "id"), record("bins", "'id':1"));

        assertThat(tap.land(2).err()).contains("shop.vans", "no column 'seen'");
        assertThat(selectedIn("catalog")).contains("bins").doesNotContain("vans");
        assertThat(tap.landed("depot_bins")).hasSize(1);
    }

    @Test
    void selectListsWhatIsInAndOut() throws IOException {
        tap.sourceKeys("select: [bins, '!*.*_token']\ntables: {bins: {cursor: seen}}");

        assertThat(data.run("select", "shop", "--all")
                        .out()
                        .replaceAll(" +", " ")
                        .lines()
                        .map(String::strip))
                .contains(
                        "in depot-bins KEY into shop.depot_bins",
                        "in depot-bins.id long key",
                        "in depot-bins.seen timestamp cursor",
                        "in depot-bins.etag string automatic",
                        "out depot-bins.shape string (JSON) unsupported",
                        "out depot-bins.site.door_token string",
                        "out vans.id long");
        assertThat(data.files("given")).isEmpty();
    }

    @Test
    void aDumpedCatalogCanBeEditedAndIsThenGivenAsItIs() throws IOException {
        data.write(
                        "mine.json",
                        tap.sourceKeys("select: [vans]")
                                .extract(0, "--dump", "catalog")
                                .out())
                .edit("mine.json", "\"row-count\": 7", "\"mine\": 8");

        tap.onDiscovery("exit 1").tapKeys("catalog: mine.json").sourceKeys("").land(0);

        assertThat(tap.given("catalog").toString())
                .isEqualTo(data.read("mine.json").replaceAll("\\s", ""));
        assertThat(tap.landed("vans")).hasSize(1);
        assertThat(tap.deliveries("depot_bins")).isEmpty();
        data.write("mine.json", "{\n\"streams\": [,");
        assertThat(tap.land(2).err()).contains("mine.json is not valid JSON at line 2");
    }

    @Test
    void aRefreshOfSomeStreamsKeepsTheBookmarksOfOthers() throws IOException {
        tap.sends(schema("vans", ""), record("vans", "'id':1"), state("{'bookmarks':{'depot-bins':1,'vans':2}}"))
                .land(0);

        tap.extract(0, "--no-load", "--full-refresh", "--tables", "vans");

        assertThat(data.read("given/state")).isEqualTo(json("{'bookmarks':{'depot-bins':1}}"));
        assertThat(selectedIn("catalog")).containsExactly("vans", "vans.id");
        assertThat(tap.deliveries("vans").get(1).get("strategy").asText()).isEqualTo("OVERWRITE");
        data.run("state", "set", "shop", json("{'bookmarks':{'vans_north':2}}"));
        assertThat(tap.extract(2, "--full-refresh", "--tables", "vans").err()).contains("without --tables");
        assertThat(tap.extract(2, "--tables", "lorries").err()).contains("matches no selected stream");
    }

    @Test
    void aDiscoveryThatFailsSaysWhatTheTapSaid() throws IOException {
        assertThat(tap.onDiscovery("echo 'no such option' >&2; exit 2").land(1).err())
                .contains("exit code 2 in --discover", "`tap.discover: false`", "no such option");
        assertThat(tap.onDiscovery("echo private").land(1).err())
                .contains("is not a catalog")
                .doesNotContain("private");
        assertThat(data.files("given")).isEmpty();
    }

    @Test
    void aTapThatIgnoresTheFlagRunsWithoutACatalog() throws IOException {
        assertThat(tap.onDiscovery("cat messages")
                        .sourceKeys("select: [vans]")
                        .land(0)
                        .err())
                .contains("`tap.discover: false`");

        assertThat(data.files("given")).doesNotContain("catalog");
        assertThat(data.files("incoming/shop")).isNotEmpty().allMatch(file -> file.startsWith("vans/"));
        assertThat(tap.extract(2, "--tables", "vans").err()).contains("needs a catalog");
    }
}

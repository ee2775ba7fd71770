package dev.autoload.acceptance.taps;

import static dev.autoload.acceptance.taps.ScriptedTap.activate;
import static dev.autoload.acceptance.taps.ScriptedTap.record;
import static dev.autoload.acceptance.taps.ScriptedTap.schema;
import static dev.autoload.acceptance.taps.ScriptedTap.state;
import static dev.autoload.acceptance.taps.ScriptedTap.versioned;
import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.io.Location;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A stream without a key neither grows by rows that come again, nor loses a row that only equals another. */
class TapKeylessTest extends TapScenario {
    private static final String KEPT = "datasets/.autoload/sources/shop/default/kept/rows";

    /** Has the tap send a row for each of these ids, and then the state unless that is empty. */
    private ScriptedTap sends(String ids, String state) throws IOException {
        List<String> messages = new ArrayList<>(List.of(schema("t", ""), schema("parents", "id")));
        ids.chars().forEach(id -> messages.add(record("t", "'id':" + (char) id)));
        if (!state.isEmpty()) {
            messages.add(state(state));
        }
        return tap.sends(messages.toArray(String[]::new));
    }

    private String landedIds() throws IOException {
        return tap.landed("t").stream().map(line -> line.replaceAll("\\D", "")).collect(Collectors.joining());
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        no state                 | ``                                                                  | 112 | 11123 | 13  | 11213
        a bookmark that stays    | {'bookmarks':{'t':{'seen':7}}}                                      | 12  | 2     | 23  | 123
        a named cursor           | {'bookmarks':{'t':{'replication_key':'id','replication_key_value':#}}} | 12 | 223 | 34  | 12234
        a member named by column | {'t':{'id':#}}                                                      | 12  | 23    | 3   | 123
        a column that runs along | {'bookmarks':{'t':{'upTo':#}}}                                      | 01  | 12    | 23  | 0123
        a child of a parent that moves on | {'bookmarks':{'parents':{'at':#},'t':{'partitions':[{'context':{'id':#}}]}}} | 11 | 112 | 23 | 1123
        a child without bookmark | {'bookmarks':{'parents':{'at':#}}}                                  | 11  | 112   | 23  | 1123
        a child that lacks its parent's key | {'bookmarks':{'parents':{'at':#},'t':{'partitions':[{'context':{'order':#}}]}}} | 7 | 7 | 7 | 777
        an offset                | {'bookmarks':{'t':{'offset':#}}}                                    | 77  | 7     | 78  | 77778
        a position of all streams | {'lsn':#}                                                          | 7   | 7     | 7   | 777
        """)
    void onlyRowsThatAreReadAgainAreLeftOut(
            String kind, String state, String first, String second, String third, String landed) throws IOException {
        int run = 0;
        for (String ids : List.of(first, second, third)) {
            sends(ids, state.replace("#", Integer.toString(++run))).land(0);
        }

        assertThat(landedIds()).as(kind).isEqualTo(landed);
    }

    @Test
    void aChildStreamDoesNotGrowUnderFullAndKeepsTheRowsOfParentsThatWereNotSent() throws IOException {
        String child = "{'bookmarks':{'t':{'partitions':[{'context':{'id':1}}]}%s}}";
        tap.sourceKeys("tables: {'*': {method: FULL}}");
        sends("12", child.formatted("")).land(0);
        sends("13", child.formatted(",'parents':{'at':1}")).land(0);
        sends("34", child.formatted(",'parents':{'at':2}")).extract(0);

        assertThat(data.rows("shop.t", "id")).containsExactly("1", "3", "4");
    }

    @Test
    void aChildThatTheStateDoesNotNameIsKnownByItsParentsKey() throws IOException {
        tap.sourceKeys("tables: {'*': {method: FULL}}");
        for (int order = 1; order <= 2; order++) {
            tap.sends(
                            schema("orders", "id"),
                            schema("t", "", "'order_id':{'type':'integer'}"),
                            record("t", "'order_id':" + order),
                            state("{'bookmarks':{'orders':{'at':" + order + "}}}"))
                    .land(0);
        }

        assertThat(tap.deliveries("t").get(1).path("strategy").asText()).isEqualTo("APPEND");
    }

    @Test
    void rowsWithTimesComeAgainFromABookmarkThatIsATime() throws IOException {
        String schema = schema("t", "", "'day':{'type':'string','format':'date'}");
        String first = record("t", "'day':'2025-01-01'");
        tap.sends(schema, first, state("{'synced':'2025-01-02T03:00:00Z'}")).land(0);
        tap.sends(schema, first, record("t", "'day':'2025-01-02'"), state("{'synced':'2025-01-03T03:00:00Z'}"));

        assertThat(tap.land(0).err()).contains("Left out 1 record", "keepRepeats");
        assertThat(tap.landed("t")).hasSize(2);
    }

    @Test
    void equalRowsAfterAnOffsetAreAppendedWithAWarningThatASettingEnds() throws IOException {
        sends("7", "1").land(0);
        assertThat(sends("7", "2").land(0).err()).contains("Appended 1 record equal to", "keepRepeats");
        assertThat(sends("7", "").tapKeys("keepRepeats: true").land(0).err()).isEmpty();

        assertThat(landedIds()).isEqualTo("777");
    }

    @Test
    void spellingDoesNotMakeAnotherRowAndANewColumnDoesNotDoubleTheOldOnes() throws IOException {
        String columns = "'n':{'type':'number'},'s':{'type':['null','string']},'map':{'type':'object'}";
        tap.sends(
                        schema("t", "", columns),
                        record("t", "'n':1.50,'s':null,'map':{'a':1,'b':2},'_sdc_extracted_at':'1'"))
                .land(0);
        tap.sends(
                schema("t", "", columns + ",'more':{'type':'integer'}"),
                record("t", "'_sdc_extracted_at':'2','map':{'b':2,'a':1},'n':1.5,'more':1"),
                record("t", "'n':1.5,'s':'','map':{'a':1,'b':2}"));

        assertThat(tap.land(0).err()).contains("new columns [more]", "--full-refresh");
        tap.land(0);
        assertThat(tap.landed("t")).hasSize(2).last().asString().contains("'s':''");
    }

    @Test
    void aRowIsKnownAgainWhenAColumnIsNoLongerDeclaredSentOrSelected() throws IOException {
        String row = record("t", "'id':1,'name':'a','size':2");
        String narrow = schema("t", "", "'id':{'type':'integer'},'size':{'type':'integer'}");
        tap.sends(schema("t", "", "'id':{'type':'integer'},'name':{'type':'string'},'size':{'type':'integer'}"), row)
                .land(0);

        tap.sends(narrow, row).land(0);
        tap.sourceKeys("select: ['*', '!t.size']").land(0);
        tap.land(0);
        tap.sourceKeys("select: ['*', '!t.size', '!t.name']").land(0);

        assertThat(tap.landed("t")).hasSize(1);
    }

    @Test
    void aTapThatFailsNeitherDoublesWhatItSendsAgainNorLosesAnEqualRowAfterIt() throws IOException {
        sends("7", "10").tapKeys("commitBytes: 1").land(0);
        sends("8", "10").then("exit 1").land(1);
        sends("89", "12").then("exit 1").land(1);
        // The first state is the one that the tap was given, so it cannot tell yet that the 7 is new.
        tap.sends(schema("t", ""), record("t", "'id':7"), state("12"), record("t", "'id':9"), state("14"))
                .land(0);

        assertThat(landedIds()).isEqualTo("78979");
    }

    @Test
    void aRowOfANewVersionLandsAgainAndOneOfTheSameDoesNot() throws IOException {
        for (int version : List.of(1, 2, 2)) {
            tap.sends(schema("t", ""), versioned("t", version, "'id':1"), activate("t", version))
                    .land(0);
        }

        assertThat(landedIds()).isEqualTo("1112");
        assertThat(data.files(KEPT)).hasSize(1);
    }

    @Test
    void underAKeyOfTheTablesSpecEveryRecordLands() throws IOException {
        data.write(
                "metadata/load/shop/_config.sl.yml",
                "version: 1\nload:\n  metadata: {writeStrategy: {type: UPSERT_BY_KEY, key: [name]}}\n");
        for (String ids : List.of("1", "2", "1")) {
            sends(ids, "").land(0);
        }

        assertThat(landedIds()).isEqualTo("121");
    }

    @Test
    void rowsAreKnownAfterTheStateIsClearedAndFromTheArchiveAfterTheirFingerprintsAreLost() throws IOException {
        sends("12", "{'bookmarks':{'t':{'offset':2}}}").extract(0);
        data.run("state", "clear", "shop");
        sends("123", "").land(0);
        Location.of(root.resolve(KEPT)).deleteTree();
        sends("1234", "").extract(0);

        assertThat(data.rows("shop.t", "id")).containsExactly("1", "2", "3", "4");
    }

    @Test
    void rowsLandAgainAfterTheirDeliveryIsUnloadedOrDismissed() throws IOException {
        sends("1", "").extract(0);
        sends("12", "").extract(0);
        data.run("unload", "shop.t", newestDelivery("datasets/archive/shop/t"));
        sends("123", "").land(0);
        String damaged = newestDelivery("incoming/shop/t");
        data.write("incoming/shop/t/" + damaged + "/rows.jsonl", "cut");
        data.run(1);
        data.run("dismiss", "shop/t/" + damaged);

        tap.extract(0);
        tap.extract(0);

        assertThat(data.rows("shop.t", "id")).containsExactly("1", "2", "3");
    }

    private String newestDelivery(String folder) throws IOException {
        String file = Collections.max(data.files(folder));
        return file.substring(0, file.indexOf('/'));
    }

    @Test
    void equalRowsOfALogAreNewWhenItsPositionHasMovedWhateverElseTheStateHolds() throws IOException {
        tap.sourceKeys("tables: {t: {method: LOG}}");
        for (int lsn = 1; lsn <= 2; lsn++) {
            tap.sends(
                            schema("t", "", "'version':{'type':'integer'},'day':{'type':'string'}"),
                            record("t", "'version':5,'day':'2025-01-01'"),
                            state("{'bookmarks':{'t':{'version':9,'since':'2025-01-01'}},'lsn':" + lsn + "}"))
                    .land(0);
        }

        assertThat(tap.landed("t")).hasSize(2);
    }

    @Test
    void manyExtractsLeaveFewFiles() throws IOException {
        String ids = "";
        for (int id = 1; id <= 9; id++) {
            ids += id;
            sends(ids, "").land(0);
        }

        assertThat(landedIds()).isEqualTo("123456789");
        assertThat(data.files(KEPT)).hasSizeLessThan(4);
    }

    @Test
    void aNewTableOrANewlySelectedColumnHasOnlyItsStreamReadFromTheStart() throws IOException {
        String both = "{'bookmarks':{'t':{'at':1},'parents':{'at':1}}}";
        sends("1", both).sourceKeys("select: ['*', '!t.name']").land(0);
        List<String> given = new ArrayList<>();
        for (String keys :
                List.of("select: ['*', '!t.name']", "", "", "tables: {t: {rename: u}}", "tables: {t: {rename: u}}")) {
            tap.sourceKeys(keys).land(0);
            given.add(data.read("given/state"));
        }

        String other = "{'bookmarks':{'parents':{'at':1}}}";
        assertThat(given)
                .isEqualTo(Stream.of(both, other, both, other, both)
                        .map(ScriptedTap::json)
                        .toList());
        assertThat(tap.landed("u")).containsExactly("{'id':1}");
    }
}

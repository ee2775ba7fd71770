package dev.autoload.format.change;

import static dev.autoload.format.Documents.assertFails;
import static dev.autoload.format.change.Dump.event;
import static dev.autoload.format.change.Dump.json;
import static dev.autoload.format.change.Dump.wrapped;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.format.Documents;
import dev.autoload.format.Event;
import dev.autoload.format.change.Dump.Reading;
import dev.autoload.problem.ErrorCode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DebeziumTest {
    @TempDir
    Path root;

    private Dump dump() {
        return new Dump(root);
    }

    @Test
    void readsEveryOperationInEveryWrapping() throws IOException {
        Reading reading = dump().read(
                        event("r", "null", "{`id`:1,`qty`:3}", "`lsn`:10"),
                        "{`schema`:null,`payload`:" + event("c", "null", "{`id`:2,`qty`:4}", "`lsn`:11") + "}",
                        "{`key`:{`schema`:{},`payload`:{`id`:2}},`value`:"
                                + event("u", "{`id`:2,`qty`:4}", "{`id`:2,`qty`:5}", "`lsn`:12") + "}",
                        event("d", "{`id`:1,`qty`:0}", "null", "`lsn`:13,`ts_ms`:1728000000900,`txId`:88"),
                        "{`key`:{`id`:2},`value`:" + event("d", "null", "null", "`lsn`:14") + "}",
                        event("t", "null", "null", "`lsn`:15"));

        assertThat(reading.briefs())
                .containsExactly("r{id:1,qty:3}", "c{id:2,qty:4}", "u{id:2,qty:5}", "d{id:1}", "d{id:2}", "t{id:null}");
        assertThat(reading.file().keysOf(List.of(new SourceTable("shop", "public", "stock"))))
                .containsExactly(List.of("id"));
        assertThat(reading.rows().get(3).event().origin())
                .isEqualTo(new Event.Origin("shop", "public", "stock", 1728000000900000L, "88"));
    }

    @Test
    void skipsAndCountsWhatIsNoRow() throws IOException {
        Reading reading = dump().at("dump.txt")
                .read(
                        "null",
                        "{`schema`:null,`payload`:null}",
                        "{`key`:{`id`:1},`value`:null}",
                        "",
                        "{`ts_ms`:17}",
                        "{`schema`:{`name`:`Heartbeat`},`payload`:{`ts_ms`:18}}",
                        "{`source`:{`db`:`shop`,`table`:`other`},`databaseName`:`shop`,`ddl`:`DROP TABLE other`}",
                        "{`status`:`BEGIN`,`id`:`571:53`,`event_count`:null,`ts_ms`:1}",
                        "{`op`:`m`,`source`:{`db`:`shop`,`table`:``},`message`:{`prefix`:`p`,`content`:`eA==`}}",
                        event("c", "null", "{`id`:1}", ""));

        assertThat(reading.file().skipped()).isEqualTo(new ChangeFile.Skipped(3, 2, 1, 2));
        assertThat(reading.file().tables()).hasSize(1);
        assertThat(reading.rows()).extracting(Dump.Row::line).containsExactly(10L);
    }

    @Test
    void aFlattenedRowKeepsColumnsThatAreNamedLikeAnEnvelopesFields() throws IOException {
        Reading reading = dump().read(
                        "{`id`:1,`op`:`x`,`after`:2,`schema`:`s`,`value`:3,`__own`:4,`__op`:`c`,`__table`:`stock`,`__lsn`:9,`__ts_ms`:5,`__deleted`:`false`}",
                        "{`id`:1,`__table`:`stock`,`__source_lsn`:10,`__deleted`:`true`}");

        assertThat(reading.briefs()).containsExactly("c{id:1,op:'x',after:2,schema:'s',value:3,__own:4}", "d{id:1}");
        assertThat(reading.positions()).isSorted().doesNotHaveDuplicates();
    }

    @ParameterizedTest
    @CsvSource({
        "items_20250302.jsonl,items",
        "items/2025/03/02/part-1.jsonl,items",
        "dump.zip/items.jsonl,items",
        "public/items/hour=08/x.jsonl.gz,public.items"
    })
    void anEventWithoutASourceIsOfTheTableThatItsPathNames(String path, String table) throws IOException {
        String bare = "{`op`:`c`,`after`:{`id`:1}}";

        assertThat(dump().at(path).read(bare).file().tables()).hasToString("[" + table + "]");
        assertThat(dump().at(path).read(wrapped("", bare)).file().tables()).hasToString("[public.stock]");
    }

    @Test
    void aChangedKeyIsADeleteAndAMovedRow() throws IOException {
        String[] events = {
            event("u", "{`id`:1}", "{`id`:2,`note`:`__debezium_unavailable_value`}", "`lsn`:1"),
            event("d", "{`id`:2}", "null", "`lsn`:2"),
            "null",
            event("c", "null", "{`id`:3,`note`:`a`}", "`lsn`:2"),
            event("d", "{`id`:3}", "null", "`lsn`:3"),
            event("c", "null", "{`id`:4,`note`:`b`}", "`lsn`:4"),
            event("u", "{`note`:`b`}", "{`id`:4,`note`:`c`}", "`lsn`:5")
        };

        assertThat(dump().read(events).briefs())
                .containsExactly(
                        "d{id:1}",
                        ">u{id:2,note:null}[note]",
                        "d{id:2}",
                        ">c{id:3,note:'a'}",
                        "d{id:3}",
                        "c{id:4,note:'b'}",
                        "u{id:4,note:'c'}");
        assertThat(dump().asLog().read(events).briefs())
                .startsWith("u{id:2,note:null}[note]", "d{id:2}", "c{id:3,note:'a'}");
    }

    @Test
    void anEventOfNoUseIsARejectedRecordOfItsTable() throws IOException {
        Reading reading = dump().read(
                        event("d", "null", "null", "`lsn`:1"),
                        event("d", "{`id`:null}", "null", "`lsn`:2"),
                        event("u", "null", "`{}`", "`lsn`:3"),
                        event("x", "null", "{`id`:1}", "`lsn`:4"),
                        event("c", "null", "{`id`:1}", "`lsn`:`soon`"));

        assertThat(reading.briefs())
                .containsExactly("EVENT_UNUSABLE", "KEY_NULL", "EVENT_UNUSABLE", "EVENT_UNUSABLE", "EVENT_UNUSABLE");
    }

    @ParameterizedTest
    @ValueSource(strings = {"{`before`:null,`aft", "{`id`:7}", "[INFO] started"})
    void oneUnreadableLineFailsTheFileUnlessItIsForced(String line) throws IOException {
        String good = event("c", "null", "{`id`:1}", "");
        String[] lines = {good, good, good.replace("stock", "other"), line, good};

        assertFails(() -> dump().inStretchesOf(50).read(lines), ErrorCode.FILE_UNREADABLE, "Line 4: ", "retry --force");
        assertThat(dump().lenient().read(json(lines).getBytes(UTF_8), "stock").rows())
                .extracting(row -> row.event() == null)
                .containsExactly(false, false, true, false);
        assertThat(dump().lenient().read(json(lines).getBytes(UTF_8), "other").rows())
                .hasSize(1);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"a.csv|id,name", "a.json|[{`id`:1}]", "a.jsonl|{`op`:`add`,`path`:`/a`}", "a.xml|<a/>"})
    void anOrdinaryFileIsRefused(String path, String text) {
        assertFails(() -> dump().at(path).lenient().read(text), ErrorCode.FILE_UNSUPPORTED, "holds no change events");
    }

    @ParameterizedTest
    @ValueSource(strings = {"gz", "bzip2", "zstd"})
    void readsCompressedFiles(String codec) throws IOException {
        byte[] content = Documents.compress(
                codec, json(event("c", "null", "{`id`:1}", "")).getBytes(UTF_8));

        assertThat(dump().inStretchesOf(10).read(content, "*").briefs()).containsExactly("c{id:1}");
    }

    @Test
    void aDumpOfKeysAndValuesInAnotherFormSaysWhatToWriteInstead() {
        assertFails(
                () -> dump().read("{`id`:1}\t" + event("c", "null", "{`id`:1}", "")),
                ErrorCode.FILE_UNSUPPORTED,
                "a tab",
                "changes.keys");
        assertFails(
                () -> dump().read("{`key`:`{}`,`payload`:`{}`}"), ErrorCode.FILE_UNREADABLE, "a text that holds JSON");
    }

    @Test
    void excludesColumnsButNotTheKeysAndTrimsTexts() throws IOException {
        Reading reading = dump().changes("excludeColumns: [i*, stock.secret, other.code], trimTrailingSpaces: true")
                .read(wrapped(
                        "{`field`:`secret`,`type`:`string`},{`field`:`id`,`type`:`int32`}",
                        event("c", "null", "{`id`:1,`info`:2,`secret`:`s`,`code`:` a  `}", "")));

        assertThat(reading.briefs()).containsExactly("c{id:1,code:' a'}");
        assertThat(reading.declared()).isEqualTo("struct<id:int>");
    }

    @Test
    void knowsThePlaceholderInEveryShape() throws IOException {
        String word = "__debezium_unavailable_value";
        byte[] bytes = word.getBytes(UTF_8);
        String base64 = "`" + Base64.getEncoder().encodeToString(bytes) + "`";
        List<String> shapes = List.of(
                "`" + word + "`",
                base64,
                "[`" + word + "`]",
                "[" + base64 + "]",
                Arrays.toString(bytes),
                "{`" + word + "`:`" + word + "`}",
                "[{`key`:`" + word + "`,`value`:`" + word + "`}]",
                "[`" + UUID.nameUUIDFromBytes(bytes) + "`]",
                "{`scale`:0,`value`:" + base64 + "}");
        for (String shape : shapes) {
            assertThat(dump().read(event("u", "null", "{`id`:1,`big`:" + shape + "}", ""))
                            .briefs())
                    .as(shape)
                    .containsExactly("u{id:1,big:null}[big]");
        }
        assertThat(dump().changes("unavailableValue: n/a")
                        .read(event("u", "null", "{`a`:`n/a`,`b`:`" + word + "`,`c`:[`n/a`,`x`]}", ""))
                        .briefs())
                .containsExactly("u{a:null,b:'" + word + "',c:['n/a','x']}[a]");
    }

    @Test
    void anEventOfOurOwnListsWhatItLeavesOut() throws IOException {
        Reading reading = dump().read(
                        "{`position`:[5,1],`unchanged`:[`big`],`op`:`u`,`after`:{`id`:1,`big`:null,`none`:null,`text`:`__debezium_unavailable_value`}}");

        assertThat(reading.briefs())
                .containsExactly("u{id:1,big:null,none:null,text:'__debezium_unavailable_value'}[big]");
    }

    @Test
    void aResendHasTheSameIdentityAndNoOtherEventHas() throws IOException {
        String first = event("u", "null", "{`id`:1,`qty`:2}", "`lsn`:9,`sequence`:`[null,\\`9\\`]`");
        String resent = first.replace("[null", "[\\`20\\`").replace("`op`", "`ts_ms`:99,`op`");
        String unplaced = event("c", "null", "{`id`:1}", "");
        List<Dump.Row> rows = dump().asLog()
                .read(
                        first,
                        first.replace("`qty`:2", "`qty`:3"),
                        first.replace("`u`", "`c`"),
                        first.replace("9", "8"),
                        unplaced,
                        unplaced)
                .rows();

        assertThat(rows).extracting(row -> row.event().identity()).doesNotHaveDuplicates();
        assertThat(dump().asLog()
                        .at("later.jsonl")
                        .read(resent)
                        .rows()
                        .get(0)
                        .event()
                        .identity())
                .isEqualTo(rows.get(0).event().identity());
    }

    @ParameterizedTest
    @CsvSource({
        "stock,true",
        "public.stock,true",
        "shop.stock,true",
        "shop.public.st*,true",
        "*.stock,true",
        "shop*,false",
        "Stock,false"
    })
    void aPatternMayLeaveOutTheDatabaseAndTheSchema(String pattern, boolean matches) {
        assertThat(new SourceTable("shop", "public", "stock").matches(pattern)).isEqualTo(matches);
    }
}

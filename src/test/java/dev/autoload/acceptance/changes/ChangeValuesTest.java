package dev.autoload.acceptance.changes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.support.Debezium;
import java.io.IOException;
import java.math.BigInteger;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What the spec's SQL, and values that events leave out, make of a change table's rows. */
class ChangeValuesTest extends ChangesFixture {
    private static final String UNCHANGED = "'" + Debezium.UNCHANGED + "'";

    private static String row(int id, int qty, String body) {
        return "{'id':" + id + ",'qty':" + qty + ",'body':" + body + "}";
    }

    @Test
    void aRowThatStopsPassingTheFilterLeavesTheTable() throws IOException {
        String spec = "filter: qty > 0\nmetadata: {schemaDrift: EVOLVE, changes: {mode: %s}}";
        Debezium soft = Debezium.of("soft");
        changes("qualifiedNames: false, keys: {'*': [id]}")
                .spec(ITEM, spec.formatted("COPY"))
                .spec("shop.soft", spec.formatted("SOFT_DELETE"));
        String first = item.insert(1, row(1, 1, "'a'"))
                + item.insert(2, row(2, 1, "'b'"))
                + item.insert(3, row(3, 0, "'c'"))
                + item.insert(4, row(4, 0, "'never'"))
                + item.insert(5, row(7, 1, "'shifted'"))
                + item.insert(6, row(8, 0, "'in the way'"));
        String second = item.update(11, row(1, 0, "'a'"))
                + item.update(12, row(3, 1, "'c'"))
                + item.event("u", 13, "{'id':7}", row(8, 1, "'shifted'"))
                + item.event("u", 14, "{'id':8}", row(9, 0, "'in the way'"));
        String late = item.update(8, row(1, 5, "'a'"));
        int file = 0;
        for (String events : new String[] {first, second, late}) {
            data.drop("shop/" + ++file + ".jsonl", events + events.replace(item.table(), soft.table()))
                    .run();
        }

        for (int pass = 0; pass < 2; pass++) {
            assertThat(data.rows(ITEM, "id, body")).containsExactly("2|b", "3|c", "8|shifted");
            assertThat(data.rows("shop.soft", "id, qty, _deleted"))
                    .containsExactly("1|5|true", "2|1|false", "3|1|false", "7|1|true", "8|1|false");
            if (pass == 0) {
                assertThat(data.rows("audit.audit", "schema, file_name, countfiltered"))
                        .contains("item|1.jsonl|3", "item|2.jsonl|2");
                data.run("rebuild", "--all");
            }
        }
    }

    @Test
    void theSpecsSqlSeesTheValuesThatAnUpdateLeftOut() throws IOException {
        changes(KEYED).spec(ITEM, """
                filter: body IS NOT NULL AND weight < 10
                attributes:
                  - {name: id, type: long}
                  - {name: qty, type: long}
                  - {name: body, type: string}
                  - {name: weight, type: long, script: qty * length(body)}
                """);
        data.drop("shop/1.jsonl", item.insert(1, row(1, 1, "'abc'")) + item.insert(2, row(2, 1, "'abc'")))
                .run();
        data.drop(
                "shop/2.jsonl",
                item.update(3, row(1, 2, UNCHANGED))
                        + item.update(4, row(2, 4, UNCHANGED))
                        + item.insert(5, row(3, 9, "'ab'"))
                        + item.event("u", 6, "{'id':3}", row(4, 1, UNCHANGED)));

        assertThat(data.run().err()).doesNotContain("warning");
        assertThat(data.rows(ITEM, "id, body, weight")).containsExactly("1|abc|6", "4|ab|2");
    }

    @Test
    void aNullKeepsAnArrayOrBitStringOnlyWherePostgresMayHaveLeftItOut() throws IOException {
        String schema = """
                {'schema':{'fields':[{'field':'after','fields':[{'field':'id','type':'int32'},
                {'field':'sums','type':'array','items':{'type':'double'}},{'field':'ints','type':'array','items':{'type':'int32'}},
                {'field':'bits','type':'bytes','name':'io.debezium.data.Bits'},{'field':'blob','type':'bytes'}]}]},'payload':%s}
                """.replace("\n", "").replace('\'', '"') + "\n";
        String many = Collections.nCopies(600, 1).toString();
        String bytes = "'" + "AAAA".repeat(900) + "'";
        String large = "{'id':%d,'sums':" + many + ",'ints':" + many + ",'bits':" + bytes + ",'blob':" + bytes + "}";
        String nulls = "{'id':%d,'sums':null,'ints':null,'bits':null,'blob':null}";
        Debezium plain = Debezium.of("plain");
        changes("qualifiedNames: false, keys: {'*': [id]}")
                .drop(
                        "shop/1.jsonl",
                        schema.formatted(item.insert(1, large.formatted(1)).strip())
                                + item.insert(2, "{'id':2,'sums':[1.5],'ints':[1],'bits':'AA==','blob':'AA=='}")
                                + item.insert(3, large.formatted(3))
                                + item.insert(4, large.formatted(4))
                                + plain.insert(5, "{'id':1,'sums':" + many + "}"))
                .run();
        data.drop(
                "shop/2.jsonl",
                schema.formatted(item.update(11, nulls.formatted(1)).strip())
                        + item.update(12, nulls.formatted(1))
                        + item.update(13, nulls.formatted(2))
                        + item.event("u", 14, large.formatted(3), nulls.formatted(3))
                        + item.delete(15, "{'id':4}")
                        + item.insert(15, nulls.formatted(5))
                        + plain.update(16, "{'id':1,'sums':null}"));

        assertThat(data.run().err()).contains("A large array, bit string or number was kept");
        assertThat(data.rows(ITEM, "id, sums IS NULL, ints IS NULL, bits IS NULL, blob IS NULL"))
                .containsExactly(
                        "1|false|true|false|true",
                        "2|true|true|true|true",
                        "3|true|true|true|true",
                        "5|false|true|false|true");
        assertThat(data.rows("shop.plain", "sums[600]")).containsExactly("1");
    }

    @Test
    void aNullKeepsAHugeNumberAndALargeArrayOfTextsUnlessItsFileHasAPlaceholder() throws IOException {
        String schema = """
  {'schema':{'fields':[{'field':'after','fields':[{'field':'id','type':'int32'},
  {'field':'texts','type':'array','items':{'type':'string'}},
  {'field':'amount','type':'struct','name':'io.debezium.data.VariableScaleDecimal'}]}]},'payload':%s}
  """.replace("\n", "").replace('\'', '"') + "\n";
        List<String> elements =
                List.of("10.0.0.1/8", "2001:db8::1", "08:00:2b:01:02:03", "[1,5)", "a tag", "top.science");
        StringBuilder inserts = new StringBuilder();
        StringBuilder updates = new StringBuilder();
        for (int id = 0; id < elements.size(); id++) {
            byte[] amount = BigInteger.TEN.pow(id == 0 ? 20_000 : 50).toByteArray();
            String row = "{'id':%d,'texts':%s,'amount':{'scale':0,'value':'%s'}}"
                    .formatted(
                            id,
                            Collections.nCopies(400, "'" + elements.get(id) + "'"),
                            Base64.getEncoder().encodeToString(amount));
            inserts.append(schema.formatted(item.insert(id + 1, row).strip()));
            updates.append(schema.formatted(item.update(id + 11, "{'id':" + id + ",'texts':null,'amount':null}")
                    .strip()));
        }
        changes(KEYED).drop("shop/1.jsonl", inserts.toString()).run();

        data.drop("shop/2.jsonl", updates.toString());

        assertThat(data.run().err()).contains("was kept where an update has a null, in 6 rows");
        assertThat(data.rows(ITEM, "id, texts[400], length(amount)"))
                .containsExactly(
                        "0|10.0.0.1/8|20001",
                        "1|2001:db8::1|null",
                        "2|08:00:2b:01:02:03|null",
                        "3|[1,5)|null",
                        "4|a tag|null",
                        "5|top.science|null");

        String third = "{'id':%d,'texts':%s,'amount':null}";
        data.drop(
                        "shop/3.jsonl",
                        schema.formatted(item.update(21, third.formatted(4, "null"))
                                        .strip())
                                + item.update(22, third.formatted(5, "[" + UNCHANGED + "]")))
                .run();

        assertThat(data.rows(ITEM, "id, texts[400]")).contains("4|null", "5|top.science");
    }
}

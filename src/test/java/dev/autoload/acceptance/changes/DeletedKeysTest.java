package dev.autoload.acceptance.changes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.support.DataDirectory;
import dev.autoload.support.Debezium;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class DeletedKeysTest extends ChangesFixture {
    private static final Debezium EVENTS = Debezium.of("item");

    @Test
    void aDeletedKeyIsNotRoundedWhenTheKeyWidens() throws IOException {
        String huge = "{'id':9007199254740993,'qty':1}";
        changes("qualifiedNames: false, keys: {item: [id]}").spec(ITEM, """
        metadata: {compareKeys: VALUE, schemaDrift: EVOLVE}
        attributes: [{name: id, type: long}, {name: qty, type: long}]
        """);
        data.drop(
                        "shop/1.jsonl",
                        EVENTS.insert(1, "{'id':1,'qty':1}") + EVENTS.insert(2, huge) + EVENTS.delete(3, huge))
                .run();
        data.drop("shop/2.jsonl", EVENTS.insert(4, "{'id':1.5,'qty':1}"));

        assertThat(data.run(2).err()).contains("A key that was deleted earlier", "decimal(38,9)");

        data.edit(DataDirectory.specPath(ITEM), "id, type: long", "id, type: 'decimal(38,9)'")
                .run();
        data.drop("shop/3.jsonl", EVENTS.insert(2, huge)).run();
        assertThat(data.rows(ITEM, "id::double")).containsExactly("1.0", "1.5");
    }

    @Test
    void anEmptyKeyMeetsItsRowAndItsDeleteInATableThatIsPartitionedByIt() throws IOException {
        changes("qualifiedNames: false, keys: {item: [id, site]}").spec(ITEM, """
  metadata: {emptyIsNull: false, sink: {partition: [site]}}
  attributes: [{name: id, type: long}, {name: site, type: string}, {name: qty, type: long}]
  """);
        String row = "{'id':%d,'site':'%s','qty':%d}";
        data.drop(
                        "shop/1.jsonl",
                        EVENTS.insert(10, row.formatted(1, "", 10))
                                + EVENTS.insert(11, row.formatted(2, "", 11))
                                + EVENTS.insert(12, row.formatted(3, "a", 12)))
                .run();
        data.drop("shop/2.jsonl", EVENTS.delete(13, row.formatted(2, "", 11))).run();

        data.drop("shop/3.jsonl", EVENTS.update(5, row.formatted(1, "", 5)) + EVENTS.update(6, row.formatted(2, "", 6)))
                .run();

        assertThat(data.rows(ITEM, "id, qty")).containsExactly("1|10", "3|12");
    }
}

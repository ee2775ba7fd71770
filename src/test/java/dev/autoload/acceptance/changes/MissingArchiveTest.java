package dev.autoload.acceptance.changes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.support.Debezium;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;

/** A row that passes the filter again needs its unchanged value from the archive. */
class MissingArchiveTest extends ChangesFixture {
    private static final Debezium EVENTS = Debezium.of("item");

    private void loseTheFileWithTheValue() throws IOException {
        changes("qualifiedNames: false, keys: {item: [id]}").spec(ITEM, """
        filter: qty > 0
        attributes: [{name: id, type: long}, {name: qty, type: long}, {name: body}]
        """);
        data.drop(
                        "shop/1.jsonl",
                        EVENTS.insert(1, "{'id':1,'qty':0,'body':'long'}")
                                + EVENTS.insert(2, "{'id':2,'qty':1,'body':'b'}"))
                .run();
        Files.move(
                data.root().resolve("datasets/archive/shop/1.jsonl"),
                data.root().resolve("1.jsonl"));
        data.drop("shop/2.jsonl", EVENTS.insert(3, "{'id':3,'qty':1,'body':'c'}"));
        data.drop("shop/3.jsonl", EVENTS.update(4, "{'id':1,'qty':5,'body':'" + Debezium.UNCHANGED + "'}"));
        data.drop("shop/4.jsonl", EVENTS.insert(5, "{'id':4,'qty':1,'body':'d'}"));

        assertThat(data.run(1).err()).contains("3.jsonl", "the archive lacks some of them", "retry --force");
        assertThat(data.rows(ITEM, "id, body")).containsExactly("2|b", "3|c");
    }

    @Test
    void itsFileIsHeldUntilTheArchiveIsWhole() throws IOException {
        loseTheFileWithTheValue();
        Files.move(data.root().resolve("1.jsonl"), data.root().resolve("datasets/archive/shop/1.jsonl"));

        data.run("retry", "datasets/unresolved/shop/3.jsonl");
        data.run();

        assertThat(data.rows(ITEM, "id, body")).containsExactly("1|long", "2|b", "3|c", "4|d");
    }

    @Test
    void forcingItLoadsWithoutTheValueAndSaysSo() throws IOException {
        loseTheFileWithTheValue();

        assertThat(data.run("retry", "--force", "datasets/unresolved/shop/3.jsonl")
                        .err())
                .contains("may be missing or have wrong values");

        assertThat(data.rows(ITEM, "id, coalesce(body, 'unknown')")).startsWith("1|unknown");
    }
}

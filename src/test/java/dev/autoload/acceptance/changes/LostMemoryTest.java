package dev.autoload.acceptance.changes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.io.Location;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class LostMemoryTest extends ChangesFixture {
    private static final String WARNING = "datasets/changes/shop/item is missing";

    @Test
    void theFirstRunWithoutTheMemoryWarnsOnce() throws IOException {
        changes(KEYED).drop("shop/1.jsonl", item.insert(1, "{'id':1}")).run();
        Location.of(data.root().resolve("datasets/changes")).deleteTree();

        data.drop("shop/2.jsonl", item.insert(2, "{'id':2}"));
        assertThat(data.run("--dry-run").err()).doesNotContain(WARNING);
        assertThat(data.run().err()).containsOnlyOnce(WARNING);
        assertThat(data.drop("shop/3.jsonl", item.insert(3, "{'id':3}")).run().err())
                .doesNotContain(WARNING);
        assertThat(data.rows(ITEM, "id")).containsExactly("1", "2", "3");
    }
}

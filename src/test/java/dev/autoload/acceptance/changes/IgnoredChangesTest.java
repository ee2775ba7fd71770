package dev.autoload.acceptance.changes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.support.DataDirectory;
import dev.autoload.support.Debezium;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IgnoredChangesTest {
    private static final String ITEM = "shop.item";

    @Test
    void anIgnoredColumnLeavesTheEventsIdentityAtTheNextRebuild(@TempDir Path root) throws IOException {
        Debezium item = Debezium.of("item");
        String first = item.insert(1, "{'id':1,'pin':'a'}");
        DataDirectory data = Debezium.configure(new DataDirectory(root), "qualifiedNames: false, mode: CHANGE_LOG");
        data.drop("shop/1.jsonl", first).run();

        data.edit(DataDirectory.specPath(ITEM), "name: pin\n", "name: pin\n      ignore: true\n")
                .drop("shop/2.jsonl", first + item.insert(2, "{'id':2,'pin':'b'}"))
                .run();
        assertThat(data.rows(ITEM, "id")).containsExactly("1", "2");

        data.run("rebuild", ITEM);
        data.drop("shop/3.jsonl", item.insert(1, "{'id':1,'pin':'another'}")).run();
        assertThat(data.run("sql", "SELECT id FROM shop.item ORDER BY id", "--format", "csv")
                        .out())
                .isEqualTo("id\n1\n2\n");
    }
}

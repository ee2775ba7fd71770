package dev.autoload.acceptance.targets;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.autoload.support.DataDirectory;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A Delta table that another program created keeps what that program declared. */
class ForeignDeltaTableTest {
    private static final String ITEM = "shop.item";
    private static final String ID = "{'name':'id','type':'long','nullable':true,'metadata':{}}";
    private static final String NAME =
            "{'name':'name','type':'string','nullable':false,'metadata':{'comment':'kept','owner':'sales'}}";
    private static final String COLUMNS = "attributes: [{name: id, type: long}, {name: name}, {name: note}]";

    private DataDirectory data;

    @BeforeEach
    void open(@TempDir Path root) {
        data = new DataDirectory(root);
    }

    private void create(String... fields) throws IOException {
        String schema = ("{'type':'struct','fields':[" + String.join(",", fields) + "]}").replace('\'', '"');
        data.write("datasets/shop.db/item/_delta_log/00000000000000000000.json", """
                {"protocol":{"minReaderVersion":1,"minWriterVersion":2}}
                {"metaData":{"id":"1","format":{"provider":"parquet","options":{}},"schemaString":%s,\
                "partitionColumns":[],"configuration":{},"createdTime":1}}
                """.formatted(
                        new ObjectMapper().writeValueAsString(schema)));
    }

    private JsonNode column(int index) throws IOException {
        return data.table(ITEM).schema().path("fields").get(index);
    }

    private static JsonNode json(String text) throws IOException {
        return new ObjectMapper().readTree(text.replace('\'', '"'));
    }

    @Test
    void aNullIsARejectedRowAndTheDeclarationsOutlastNewColumnsAndARebuild() throws IOException {
        create(ID, NAME);
        data.spec(ITEM, COLUMNS)
                .drop("shop/item_1.csv", "id,name,note\n" + "1,a,\n".repeat(99) + "2,,\n")
                .run();
        assertThat(data.rows("audit.rejected", "line, column_name, error_code"))
                .containsExactly("101|name|VALUE_NOT_STORABLE");
        assertThat(column(1)).isEqualTo(json(NAME));

        data.run("rebuild", ITEM);
        assertThat(data.rows(ITEM, "count(*), count(name)")).containsExactly("99|99");
        assertThat(column(1)).isEqualTo(json(NAME));
    }

    @Test
    void aCommentOfTheSpecComesAndGoesWithIt() throws IOException {
        create(ID, NAME);
        data.spec(ITEM, COLUMNS.replace("type: long", "type: long, comment: ours"))
                .drop("shop/item_1.csv", "id,name,note\n1,a,\n")
                .run();
        assertThat(column(0).at("/metadata/comment").asText()).isEqualTo("ours");

        data.spec(ITEM, COLUMNS).drop("shop/item_2.csv", "id,name,note\n2,b,\n").run();
        assertThat(column(0)).isEqualTo(json(ID));
        assertThat(column(1)).isEqualTo(json(NAME));
    }

    @Test
    void membersAndElementsKeepTheirsToo() throws IOException {
        String box = "{'name':'box','type':{'type':'struct','fields':[" + NAME + "," + ID
                + "]},'nullable':true,'metadata':{}}";
        String tags = "{'name':'tags','type':{'type':'array','elementType':'string','containsNull':false},"
                + "'nullable':true,'metadata':{}}";
        create(ID, box, tags);
        data.drop("shop/item_1.jsonl", """
                {"id":1,"box":{"name":"a","id":1},"tags":["x"]}
                {"id":2}
                {"id":3,"box":{"id":3}}
                {"id":4,"tags":["x",null]}
                """).run();

        assertThat(data.rows(ITEM, "id")).containsExactly("1", "2");
        assertThat(column(1)).isEqualTo(json(box));
        assertThat(column(2)).isEqualTo(json(tags));
    }

    @Test
    void anUpsertMayLackTheColumnOnlyForKeysThatAreStored() throws IOException {
        create(ID, NAME);
        data.spec(ITEM, "metadata: {writeStrategy: {type: UPSERT_BY_KEY, key: [id]}}\n" + COLUMNS)
                .drop("shop/item_1.csv", "id,name,note\n1,a,old\n2,,old\n")
                .drop("shop/item_2.csv", "id,note\n1,new\n")
                .drop("shop/item_3.csv", "id,note\n3,new\n");

        assertThat(data.run(1).err()).contains("item_3.csv", "name NOT NULL");
        assertThat(data.rows(ITEM, "id, name, note")).containsExactly("1|a|new");
    }

    @Test
    void anInvariantIsRefusedSinceItWouldNotBeChecked() throws IOException {
        create(ID.replace("{}", "{'delta.invariants':'{\\'expression\\':{\\'expression\\':\\'id > 0\\'}}'}"));

        assertThat(data.drop("shop/item_1.csv", "id\n0\n").run(2).err()).contains("invariant", "id");
        assertThat(data.table(ITEM).commits()).isEqualTo(1);
    }
}

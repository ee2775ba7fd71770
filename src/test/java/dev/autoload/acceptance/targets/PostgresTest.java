package dev.autoload.acceptance.targets;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.support.Server;
import dev.autoload.support.Warehouse;
import java.io.IOException;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("servers")
class PostgresTest extends ServerContract {
    PostgresTest() throws IOException, InterruptedException {
        super(Server.postgres(false));
    }

    @Nested
    class ColumnTypes extends PostgresColumnTypes {
        @Override
        Warehouse warehouse() {
            return PostgresTest.this.warehouse();
        }
    }

    @Test
    void aNulIsARejectedRowThatTheAuditStillRecords() throws IOException {
        data.drop("shop/item_1.jsonl", "{\"a\": \"x\", \"b\": [\"y\"]}\n{\"a\": \"x\", \"b\": [\"\\u0000\"]}\n")
                .drop("shop/note_1.csv", "id,text\n1,some words\n2,more words\n3,and a \0 among these\n")
                .run();

        assertThat(rows(ITEM, "b->>0, pg_typeof(b)")).containsExactly("y|jsonb");
        assertThat(rows("audit.rejected", "column_name, record"))
                .containsExactly("b|{\"a\": \"x\", \"b\": [\"\\u0000\"]}", "text|3,and a ␀ among these");
    }

    @Test
    void anUpsertSetsIdentityAndArrayColumns() throws IOException {
        createTable(
                "id BIGINT GENERATED ALWAYS AS IDENTITY, rank INT GENERATED ALWAYS AS IDENTITY, tags TEXT[], times TIMESTAMPTZ[]");
        data.spec(
                ITEM,
                UPSERT
                        + "attributes: [{name: id, type: long}, {name: rank, type: long}, {name: tags}, {name: times, type: timestamp, array: true}]");
        data.drop("shop/item_1.jsonl", """
                {"id":5,"rank":50,"tags":"{}"}
                {"id":6,"rank":60,"tags":"{a, \\"b,c\\",NULL}","times":["2024-01-02T03:04:05Z"]}
                """).run();
        data.drop("shop/item_2.jsonl", "{\"id\":5,\"rank\":50,\"tags\":\"{x}\"}\n")
                .run();
        data.drop("shop/item_3.jsonl", "{\"id\":6,\"rank\":61}\n").run();

        assertThat(rows(ITEM, "id, rank, tags, times[1]"))
                .containsExactly("5|50|{x}|null", "6|61|{a,\"b,c\",NULL}|2024-01-02 03:04:05");
        assertThat(
                        sql(
                                "SELECT attidentity FROM pg_attribute WHERE attrelid = 'shop.item'::regclass AND attname = 'rank'"))
                .containsExactly("a");
    }

    @Test
    void aMappingToAnEnumIsCheckedBeforeItsColumnExists() throws IOException {
        sql("CREATE TYPE size AS ENUM ('S', 'M')");
        mapTo("string", "size");
        data.spec(ITEM, "attributes: [{name: id, type: long}, {name: fit, type: mapped}]")
                .drop("shop/item_1.csv", "id,fit\n1,S\n2,s\n")
                .run();

        assertThat(rows(ITEM, "fit")).containsExactly("S");
    }

    @Test
    void viewsOnAColumnThatWidensKeepTheirGrantsAndComments() throws IOException {
        data.drop("shop/item_2021.csv", "qty\n1\n").run();
        sql("""
                CREATE VIEW shop.every WITH (security_barrier) AS SELECT * FROM shop.item;
                CREATE VIEW shop.twice AS SELECT qty * 2 AS qty FROM shop.every;
                COMMENT ON VIEW shop.twice IS 'it''s double';
                CREATE ROLE viewer; GRANT SELECT ON shop.twice TO viewer
                """);
        data.drop("shop/item_2022.csv", "qty\n2.25\n").run();

        assertThat(rows("shop.twice", "qty")).containsExactly("2.0", "4.5");
        assertThat(sql(
                        "SELECT has_table_privilege('viewer', 'shop.twice', 'SELECT'), obj_description('shop.twice'::regclass),"
                                + " reloptions FROM pg_class WHERE oid = 'shop.every'::regclass"))
                .containsExactly("true|it's double|{security_barrier=true}");

        data.spec(ITEM, "metadata: {lineage: true}\nattributes: [{name: qty, type: string}]");
        assertThat(data.run(1, "rebuild", ITEM).err()).contains("twice does not fit");
        assertThat(rows("shop.twice", "qty")).containsExactly("2.0", "4.5");
    }
}

package dev.autoload.acceptance.reading;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.autoload.support.DataDirectory;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What people write into specs, through the real command. */
class SpecRulesTest {
    private static final String TABLE = "shop.sale";

    private DataDirectory data;

    @BeforeEach
    void open(@TempDir Path root) {
        data = new DataDirectory(root.resolve("a b+c [1] 5%"));
    }

    @Test
    void scriptsSeeIgnoredColumnsAndTheFileAndTheFilterSeesScripts() throws IOException {
        data.spec(TABLE, """
                filter: total > 5 and status <> 'test'
                metadata: {sink: {partition: [day]}}
                attributes:
                  - {name: qty, type: long, default: "1"}
                  - {name: Unit Price, rename: price, type: double}
                  - {name: status, ignore: true}
                  - {name: total, type: double, script: qty * price}
                  - {name: day, type: date, script: "to_date(regexp_extract(sl_input_file_name, '_([0-9]{8})', 1), 'yyyyMMdd')"}
                  - {name: source, script: _metadata.file_name}
                """);
        data.drop("shop/sale_20240301.csv", "qty,Unit Price,status\n2,4,ok\n1,1,ok\n9,9,test\nx,1,ok\n");
        data.drop("shop/sale_20240302.csv", "qty,Unit Price,status\n,6,ok\n");

        assertThat(data.run().out()).contains("2 rows filtered");

        assertThat(data.rows(TABLE, "*"))
                .containsExactly("1|6.0|6.0|2024-03-02|sale_20240302.csv", "2|4.0|8.0|2024-03-01|sale_20240301.csv");
        assertThat(data.table(TABLE).liveFiles().stream()
                        .map(file -> file.at("/partitionValues/day").asText()))
                .containsExactlyInAnyOrder("2024-03-01", "2024-03-02");
        assertThat(data.rows("audit.audit", "count, countaccepted, countrejected, countfiltered"))
                .containsExactly("1|1|0|0", "4|1|1|2");
    }

    @Test
    void aScriptThatFailsOnOneFileFailsThatFileAndOneThatCannotRunHoldsTheTable() throws IOException {
        data.spec(TABLE, "attributes:\n  - {name: code}\n  - {name: number, type: long, script: cde}\n");
        data.drop("shop/sale_1.csv", "code\n1\n")
                .drop("shop/sale_2.csv", "code\n2\nx\n")
                .drop("shop/sale_3.csv", "code\n3\n");
        assertThat(data.run(2).err()).contains("cde");
        assertThat(data.files("datasets/stage")).hasSize(3);

        data.edit(DataDirectory.specPath(TABLE), "cde", "code").run(1);

        assertThat(data.rows(TABLE, "number")).containsExactly("1", "3");
        assertThat(data.read("datasets/unresolved/shop/sale_2.csv.why.txt")).contains("SCRIPT_FAILED");
    }

    @Test
    void aClearValueUnderPrivacyIsInNoTableAndNoOutput() throws IOException {
        data.spec(TABLE, """
                attributes:
                  - {name: id, type: long}
                  - {name: name, privacy: INITIALS}
                  - {name: email, privacy: MD5}
                  - {name: card, privacy: "SQL:concat('xx', right(card, 2))"}
                """);
        data.drop(
                "shop/sale_1.csv",
                "id,name,email,card\n1,Secret Name,abc,secret42\nsecret,Secret Two,secret@x,secret43\n");

        String output = data.run().all() + data.run("errors").all();

        assertThat(data.rows(TABLE, "*")).containsExactly("1|S.N.|900150983cd24fb0d6963f7d28e17f72|xx42");
        assertThat(data.rows("audit.rejected", "*")).hasSize(1);
        assertThat(output + data.rows("audit.rejected", "*") + data.rows("audit.audit", "*"))
                .doesNotContainIgnoringCase("secret");
        assertThat(data.files("datasets/.autoload/work")).isEmpty();
    }

    @Test
    void aFixedWidthFilterSeesTheLineBeforeAnyCheck() throws IOException {
        data.spec(TABLE, """
                filter: substr(value, 1, 1) between 'D' and 'E' and value not like '%skip%'
                metadata: {format: POSITION}
                attributes:
                  - {name: id, type: long, position: {first: 1, last: 3}}
                  - {name: name, trim: BOTH, position: {first: 4, last: 9}}
                """);
        data.drop("shop/sale_1.txt", "Header 2024\nD001Anna  \nE002Bo    \nD003skip  \nTrailer 3\n")
                .run();

        assertThat(data.rows(TABLE, "*")).containsExactly("1|Anna", "2|Bo");
        assertThat(data.rows("audit.audit", "count, countrejected, countfiltered"))
                .containsExactly("5|0|3");
    }

    @Test
    void aFailingExpectationKeepsItsFileOut() throws IOException {
        data.write(
                "metadata/expectations/mine.j2",
                "{% macro at_most(n) %}select greatest(count(*) - {{n}}, 0) from sl_this{% endmacro %}");
        data.spec(TABLE, """
                expectations:
                  - expect: unique('id')
                  - expect: not_null('state')
                  - expect: range('id', 1, 100)
                  - expect: allowed_values('state', 'new', "it's paid")
                  - expect: row_count(1, 2)
                  - {expect: 'condition("id % 2 = 1")', failOnError: false}
                  - expect: at_most(2)
                  - expect: not_here('id')
                attributes:
                  - {name: id, type: long}
                  - {name: state}
                """);
        data.drop("shop/sale_1.csv", "id,state\n1,new\n2,it's paid\n");
        data.drop("shop/sale_2.csv", "id,state\n1,\n101,odd\n3,new\n");
        data.drop("shop/sale_3.csv", "id,state\n3,new\n");

        assertThat(data.run(1).err()).contains("unique('id') fails by 1 row", "not_here");

        assertThat(data.rows(TABLE, "id")).containsExactly("1", "2", "3");
        assertThat(data.files("datasets/unresolved")).contains("shop/sale_2.csv");
        assertThat(data.rows("audit.expectations", "success, dense_rank() OVER (ORDER BY batch_id), name, count"))
                .hasSize(21)
                .filteredOn(row -> row.startsWith("false"))
                .containsExactly(
                        "false|1|condition|1",
                        "false|2|allowed_values|1",
                        "false|2|at_most|3",
                        "false|2|not_null|1",
                        "false|2|range|1",
                        "false|2|row_count|1",
                        "false|2|unique|1",
                        "false|3|at_most|1");
    }

    @Test
    void presqlAndPostsqlRunAroundEachFile() throws IOException {
        data.spec(TABLE, """
                presql: ["DELETE FROM shop.sale WHERE state = 'seen'"]
                postsql: ["UPDATE shop.sale SET state = 'seen' WHERE id < {{limit}}"]
                metadata: {sink: {partition: [state]}, writeStrategy: {type: UPSERT_BY_KEY, key: [id]}}
                attributes:
                  - {name: id, type: long}
                  - {name: state}
                """);
        data.drop("shop/sale_1.csv", "id,state\n1,new\n7,new\n8,new\n")
                .drop("shop/sale_2.csv", "id,state\n2,new\n8,old\n");

        data.run("--options", "limit=5");

        assertThat(data.run("sql", "select * from shop.sale order by id", "--format", "csv")
                        .out())
                .isEqualTo("id,state\n2,seen\n7,new\n8,old\n");
    }

    @Test
    void commentsAndTagsAreOnTheDeltaTable() throws IOException {
        data.spec(TABLE, """
                comment: What was "sold"
                tags: [owner=finance, gold, delta.appendOnly=true]
                attributes:
                  - {name: id, type: long, comment: The till's number}
                """);
        data.drop("shop/sale_1.csv", "id\n1\n").run();
        data.edit(DataDirectory.specPath(TABLE), "gold, ", "")
                .drop("shop/sale_2.csv", "id\n2\n")
                .run();

        JsonNode metadata = data.table(TABLE).metadata();
        assertThat(metadata.get("description").asText()).isEqualTo("What was \"sold\"");
        assertThat(metadata.at("/configuration/owner").asText()).isEqualTo("finance");
        assertThat(metadata.get("configuration").fieldNames()).toIterable().doesNotContain("gold", "delta.appendOnly");
        assertThat(data.table(TABLE).schema().at("/fields/0/metadata/comment").asText())
                .isEqualTo("The till's number");
    }

    @Test
    void aDomainHasItsDirectoryAckAndNamesInTheTarget() throws IOException {
        data.write("metadata/env.sl.yml", "version: 1\nenv: {drop: '{{SL_ROOT}}/incoming/elsewhere'}\n");
        data.write("metadata/load/shop/_config.sl.yml", """
                version: 1
                load:
                  name: shop
                  rename: retail
                  metadata: {directory: "${drop}", ack: ok, separator: "|"}
                """);
        data.spec(
                TABLE,
                "rename: sales\npattern: 'EXP-.*\\.out'\nattributes:\n  - {name: id, type: long}\n  - {name: name}\n");
        data.drop("elsewhere/EXP-a.out", "id|name\n1|a\n")
                .drop("elsewhere/EXP-b.out", "id|name\n2|b\n")
                .drop("elsewhere/EXP-a.ok", "");

        data.run();

        assertThat(data.rows("retail.sales", "*")).containsExactly("1|a");
        assertThat(data.files("incoming")).containsExactly("elsewhere/EXP-b.out");
        assertThat(data.files("datasets/archive")).containsExactly("shop/EXP-a.out");
    }

    @Test
    void aDailyFileWithoutSuffixMergesEachTimeOnAKeyedTable() throws IOException {
        data.drop("shop/sale.csv", "id,qty\n1,1\n2,2\n").run();
        data.edit(DataDirectory.specPath(TABLE), "type: BY_SUFFIX", "type: UPSERT_BY_KEY\n      key: [id]");

        data.drop("shop/sale.csv", "id,qty,note\n2,20.5,new\n,3,no key\n").run();

        assertThat(data.rows(TABLE, "id, qty, note")).containsExactly("1|1.0|null", "2|20.5|new");
        assertThat(data.rows("audit.rejected", "error_code")).containsExactly("KEY_NULL");
    }
}

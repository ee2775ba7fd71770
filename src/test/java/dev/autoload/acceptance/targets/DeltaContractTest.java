package dev.autoload.acceptance.targets;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.autoload.support.DataDirectory;
import dev.autoload.support.Warehouse;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class DeltaContractTest extends LoadingContract {
    @Override
    Warehouse warehouse() {
        return Warehouse.DELTA;
    }

    /** What delta-rs needs of a file's statistics in order to skip none of its rows. */
    private void assertEachColumnIsBoundedOrAllNull(String... columns) throws IOException {
        for (JsonNode file : data.table(ITEM).liveFiles()) {
            JsonNode stats = new ObjectMapper().readTree(file.path("stats").asText());
            for (String column : columns) {
                boolean isAllNull = stats.path("nullCount").path(column).equals(stats.path("numRecords"));
                for (String side : List.of("minValues", "maxValues")) {
                    assertThat(isAllNull || !stats.has(side) || stats.path(side).has(column))
                            .as("%s of %s in %s", side, column, stats)
                            .isTrue();
                }
            }
        }
    }

    /** delta-rs would read the first commit's date as a timestamp, and fail. */
    @Test
    void aCheckpointFollowsAChangeOfAPartitionsType() throws IOException {
        data.spec(ITEM, """
        metadata: {schemaDrift: EVOLVE, sink: {partition: [day]}}
        attributes: [{name: id, type: long}, {name: day, type: date}]
        """);
        data.drop("shop/item_1.csv", "id,day\n1,2024-01-01\n").run();
        data.drop("shop/item_2.csv", "id,day\n2,2024-01-01 10:00:00\n").run();

        assertThat(data.files("datasets/shop.db/item/_delta_log")).contains("00000000000000000001.checkpoint.parquet");
        assertThat(data.rows(ITEM, "id")).containsExactly("1", "2");
    }

    @Test
    void statisticsHideNoRowAfterANewColumnAMergeOrCompaction() throws IOException {
        data.spec(ITEM, "attributes: [{name: id, type: long}, {name: price, type: double}]")
                .drop("shop/item_1.csv", "id,price\n1,1.5\n2,NaN\n")
                .run();
        data.drop("shop/item_2.csv", "id,price\n3,2.5\n").run();
        data.edit(DataDirectory.specPath(ITEM), "double}", "double}, {name: qty, type: long}")
                .drop("shop/item_3.csv", "id,price,qty\n4,Infinity,1\n")
                .run();
        assertThat(data.table(ITEM).liveFiles()).hasSize(3);
        assertEachColumnIsBoundedOrAllNull("id", "price", "qty");

        data.edit(
                        DataDirectory.specPath(ITEM),
                        "attributes",
                        "metadata: {writeStrategy: {type: UPSERT_BY_KEY, key: [id]}}\n  attributes")
                .drop("shop/item_4.csv", "id,price,qty\n3,-Infinity,2\n")
                .run();
        assertEachColumnIsBoundedOrAllNull("id", "price", "qty");
        data.run("maintain");
        assertEachColumnIsBoundedOrAllNull("id", "price", "qty");
        assertThat(rows(ITEM, "id, qty")).containsExactly("1|null", "2|null", "3|2", "4|1");
    }
}

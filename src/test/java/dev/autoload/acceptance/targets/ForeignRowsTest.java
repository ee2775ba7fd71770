package dev.autoload.acceptance.targets;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.support.DataDirectory;
import dev.autoload.support.DuckDb;
import dev.autoload.support.Warehouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A rebuild keeps rows that another program wrote. The databases' tests run these too. */
class ForeignRowsTest {
    private static final String ITEM = "shop.item";

    @TempDir
    Path root;

    Warehouse warehouse() {
        return Warehouse.DELTA;
    }

    @ParameterizedTest(name = "lineage {0}, _file {1}")
    @CsvSource({"true, NULL", "true, '''item_1.csv'''", "false,"})
    void aRowThatCameBetweenLoadsStopsARebuildUntilItIsForced(boolean lineage, String file) throws Exception {
        DataDirectory data = open(lineage).drop("shop/item_1.csv", "id,qty\n1,1\n");
        data.run();
        insert(file);
        data.drop("shop/item_2.csv", "id,qty\n2,2\n").run();

        assertThat(data.run(1, "rebuild", ITEM).err()).contains("--force");
        assertThat(warehouse().rows(root, ITEM, "id")).containsExactly("1", "2", "9");
        data.run("rebuild", ITEM, "--force");
        data.run("rebuild", ITEM);
        assertThat(warehouse().rows(root, ITEM, "id")).containsExactly("1", "2");
    }

    @Test
    void rowsThatWereLoadedAfterLineageWasSwitchedOffAreNotForeign() throws IOException {
        open(true).drop("shop/item_1.csv", "id,qty\n1,1\n").run();
        open(false).drop("shop/item_2.csv", "id,qty\n2,2\n").run();
        open(true).run("rebuild", ITEM);

        assertThat(warehouse().rows(root, ITEM, "_file")).containsExactly("item_1.csv", "item_2.csv");
    }

    private DataDirectory open(boolean lineage) throws IOException {
        return warehouse().open(root).spec(ITEM, "metadata: {lineage: " + lineage + "}\n" + LoadingContract.ID_AND_QTY);
    }

    /** Adds the row 9, with this SQL as its {@code _file} unless that is null. */
    private void insert(String file) throws IOException, SQLException {
        String row = "SELECT 9 AS id" + (file == null ? "" : ", CAST(" + file + " AS VARCHAR(99)) AS _file");
        if (warehouse() != Warehouse.DELTA) {
            warehouse().query(root, "INSERT INTO shop.item (id" + (file == null ? "" : ", _file") + ") " + row);
            return;
        }
        Path part = root.resolve("datasets/shop.db/item/other.parquet");
        DuckDb.execute("COPY (" + row.replace("9 AS id", "9::BIGINT AS id") + ") TO '" + part + "'");
        Files.writeString(
                part.resolveSibling("_delta_log/00000000000000000001.json"),
                "{\"add\":{\"path\":\"other.parquet\",\"partitionValues\":{},\"size\":" + Files.size(part)
                        + ",\"modificationTime\":0,\"dataChange\":true,\"stats\":\"{\\\"numRecords\\\":1}\"}}\n");
    }
}

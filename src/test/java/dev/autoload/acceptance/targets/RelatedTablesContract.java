package dev.autoload.acceptance.targets;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.support.DataDirectory;
import dev.autoload.support.Packed;
import dev.autoload.support.Warehouse;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tables of a database that foreign keys link. */
abstract class RelatedTablesContract {
    @TempDir
    Path root;

    DataDirectory data;

    abstract Warehouse warehouse();

    /** The child's name sorts first, so that the order of names would be the wrong one. */
    @BeforeEach
    void createTables() throws IOException {
        data = warehouse().open(root);
        data.spec(
                        "shop.customer",
                        "metadata: {writeStrategy: {type: SYNC, key: [id]}}\nattributes: [{name: id, type: long}, {name: name}]\n")
                .spec(
                        "shop.bill",
                        "metadata: {writeStrategy: {type: SYNC, key: [id]}}\nattributes: [{name: id, type: long}, {name: customer_id, type: long}]\n")
                .drop("shop/customer_20240101.csv", "id,name\n1,Ann\n2,Bo\n")
                .run();
        warehouse()
                .query(
                        root,
                        "CREATE TABLE shop.bill (id bigint PRIMARY KEY, customer_id bigint, FOREIGN KEY (customer_id) REFERENCES shop.customer (id))");
        data.drop("shop/bill_20240101.csv", "id,customer_id\n10,1\n20,2\n").run();
    }

    private List<String> bills() throws IOException {
        return warehouse()
                .query(root, "SELECT b.id, c.name FROM shop.bill b JOIN shop.customer c ON c.id = b.customer_id");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void parentsComeFirst(boolean isZipped) throws IOException {
        drop("id,name\n1,Anne\n2,Bo\n3,Cy\n", "id,customer_id\n10,1\n30,3\n", isZipped)
                .run();

        assertThat(bills()).containsExactly("10|Anne", "30|Cy");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void childrenGoFirst(boolean isZipped) throws IOException {
        drop("id,name\n1,Anne\n3,Cy\n", "id,customer_id\n10,1\n20,3\n30,3\n", isZipped);

        if (warehouse() == Warehouse.DUCKDB) {
            // DuckDB checks a key against the rows as they were before the transaction.
            assertThat(data.run(1).err()).contains("DuckDB cannot delete such a row");
            assertThat(bills()).containsExactly("10|Ann", "20|Bo");
        } else {
            data.run();
            assertThat(bills()).containsExactly("10|Anne", "20|Cy", "30|Cy");
            assertThat(warehouse().rows(root, "shop.customer", "id")).containsExactly("1", "3");
        }
    }

    private DataDirectory drop(String customers, String bills, boolean isZipped) throws IOException {
        return isZipped
                ? data.drop("shop/export_20240102.zip", Packed.zip("bill.csv", bills, "customer.csv", customers))
                : data.drop("shop/bill_20240102.csv", bills).drop("shop/customer_20240102.csv", customers);
    }

    @Test
    void anArchiveThatBreaksAReferenceChangesNoTable() throws IOException {
        data.drop(
                "shop/export_20240102.zip",
                Packed.zip(
                        "bill.csv",
                        "id,customer_id\n10,9\n",
                        "customer.csv",
                        "id,name\n1,Anne\n2,Bo\n",
                        "note.csv",
                        "id\n1\n"));

        assertThat(data.run(1).err()).contains("No member of its archive is loaded");

        assertThat(bills()).containsExactly("10|Ann", "20|Bo");
        data.run(2, "show", "shop.note");
    }

    @Test
    void aLooseFileThatBreaksAReferenceFailsAlone() throws IOException {
        data.drop("shop/bill_20240102.csv", "id,customer_id\n10,9\n")
                .drop("shop/customer_20240102.csv", "id,name\n1,Anne\n2,Bo\n")
                .run(1);

        assertThat(bills()).containsExactly("10|Anne", "20|Bo");
        assertThat(data.files("datasets/unresolved")).allMatch(file -> file.startsWith("shop/bill_20240102.csv"));
    }

    @Test
    void archivesWhoseDaysTakeTurnsLoadOneAfterTheOther() throws IOException {
        data.drop(
                        "shop/a.zip",
                        Packed.zip(
                                "sale_20240101.csv",
                                "id\n1\n",
                                "sale_20240103.csv",
                                "id\n3\n",
                                "visit_20240102.csv",
                                "id\n2\n"))
                .drop("shop/b.zip", Packed.zip("sale_20240102.csv", "id\n2\n", "visit_20240101.csv", "id\n1\n"))
                .run();

        assertThat(warehouse().rows(root, "shop.sale", "id")).containsExactly("1", "2", "3");
        assertThat(warehouse().rows(root, "shop.visit", "id")).containsExactly("1", "2");
    }
}

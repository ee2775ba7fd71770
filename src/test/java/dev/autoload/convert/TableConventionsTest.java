package dev.autoload.convert;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A decimal mark or an order of day and month that one file proved holds for the whole table. */
class TableConventionsTest {
    private Table table;

    @BeforeEach
    void createTable(@TempDir Path scratch) throws IOException {
        table = new Table(scratch);
    }

    @Test
    void aCommaHoldsForOtherAndForNewColumns() throws IOException {
        table.load("qty\tprice\n900\t2,50\n").load("qty\tprice\tweight\n1.250\t3\t2.000\n");

        assertThat(table.rows()).containsExactly("1250|3.0|2000");
    }

    @Test
    void aPointHoldsToo() throws IOException {
        table.load("qty,price,tax\n900,2.50,0.5\n").load("qty,price,tax\n\"1,250\",3,1\n");

        assertThat(table.rows()).containsExactly("1250|3.0|1.0");
        assertThat(table.document.text()).containsOnlyOnce("decimalMark");
    }

    @Test
    void itHoldsAmongTheFilesOfAFirstBatch() throws IOException {
        table.load(
                "qty\tprice\ta\tb\n1.250\t3\t2024-01-01\t03/04/2024\n", "qty\tprice\ta\tb\n900\t2,50\t25/04/2024\t\n");

        assertThat(table.rows()).containsExactly("1250|3.0|2024-01-01|2024-04-03", "900|2.5|2024-04-25|null");
    }

    @Test
    void aSpecThatDoesNotEvolveRemembersItsFirstComma() throws IOException {
        table.withSpec("", "{name: qty, type: double}, {name: price, type: double}")
                .load("qty\tprice\n900\t2,50\n")
                .load("qty\tprice\n1.250\t3\n");

        assertThat(table.rows()).containsExactly("1250.0|3.0");
    }

    @Test
    void aNewColumnOfPointsDoesNotOverruleTheTable() throws IOException {
        table.load("qty\tprice\n900\t2,50\n").load("qty\tprice\trelease\n1.250\t3\t1.2\n");

        assertThat(table.rows()).containsExactly("1250|3.0|1.2");
    }

    @Test
    void aTableThatHasBothMarksLeavesTheOtherColumnsInDoubt() throws IOException {
        table.load("qty\tprice\tlat\n900\t2,50\t48.1\n").load("qty\tprice\tlat\n1.250\t3\t48.2\n7\t1.250\t48.250\n");

        assertThat(table.rows()).containsExactly("7|1250.0|48.25");
        assertThat(table.rejects()).containsExactly("2 qty VALUE_WRONG_TYPE");
    }

    @Test
    void anOrderHoldsForOtherProvisionalAndNewColumns() throws IOException {
        table.load("a,b,c\n04/25/2024,2024-01-01,\n").load("a,b,c,d\n,03/04/2024,05/06/2024,07/08/2024\n");

        assertThat(table.rows()).containsExactly("null|2024-03-04|2024-05-06|2024-07-08");
    }

    @Test
    void aTableThatHasBothOrdersLeavesTheOtherColumnsInDoubt() throws IOException {
        table.load("a,b,c\n04/25/2024,25/04/2024,2024-01-01\n").load("a,b,c\n,,03/04/2024\n,,2024-01-02\n");

        assertThat(table.rejects()).containsExactly("2 c VALUE_WRONG_TYPE");
    }
}

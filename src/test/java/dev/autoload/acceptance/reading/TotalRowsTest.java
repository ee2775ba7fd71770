package dev.autoload.acceptance.reading;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.support.DataDirectory;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Totals and second headers through a load, a replay and a rebuild. */
class TotalRowsTest {
    private static final String REPLAY = "datasets/replay/shop/sale_2.replay.csv";

    private final DataDirectory data;

    TotalRowsTest(@TempDir Path folder) {
        data = new DataDirectory(folder);
    }

    @Test
    void totalsAreNotData() throws IOException {
        DataDirectory.Result result = data.drop("shop/a.csv", "region,amount\nNorth,10\nSouth,20\nEast,5\nTotal,35\n")
                .drop("shop/b.csv", "id,name,amount\n1,a,10\n2,b,20\n3,c,5\n,,35\n")
                .drop("shop/c.csv", "region,amount\nNord,10\nSüd,20\nOst,5\nGesamt,35\n")
                .drop(
                        "shop/d.csv",
                        "region,city,amount\nN,A,10\nN,B,14\nN Total,,24\nS,C,11\nS Total,,11\nGrand Total,,35\n")
                .drop("shop/firm.csv", "firm,amount\nShell,10\nTotal,20\nEni,5\n")
                .run();

        assertThat(result.all())
                .contains("is a total or a statistic of other rows")
                .doesNotContain("autoload replay");
        for (String table : List.of("a", "b", "c", "d", "firm")) {
            assertThat(data.rows("shop." + table, "amount").stream()
                            .mapToInt(Integer::parseInt)
                            .sum())
                    .as(table)
                    .isEqualTo(35);
        }
    }

    @Test
    void replayingAnotherRowDoesNotLoadTheTotal() throws IOException {
        data.drop("shop/sale_1.csv", "region,day,amount\nWest,2024-01-01,1\n").run();
        data.drop("shop/sale_2.csv", "region,day,amount\nNorth,2024-01-02,10\nSouth,soon,20\nTotal,,30.00\n")
                .run();

        // A spreadsheet saves the total in its own way.
        data.edit(REPLAY, "soon", "2024-01-02")
                .edit(REPLAY, "Total,,30.00", "\"Total\",,30")
                .run("replay");
        assertThat(data.rows("shop.sale", "region")).containsExactly("North", "South", "West");
        data.run("rebuild", "shop.sale");
        assertThat(data.rows("shop.sale", "region")).containsExactly("North", "South", "West");

        data.edit(REPLAY, "Total", "TotalEnergies").run("replay");
        assertThat(data.rows("shop.sale", "region")).contains("TotalEnergies");
    }

    @Test
    void rowsUnderASecondHeaderReplayOnlyByItsNames() throws IOException {
        data.drop("shop/sale_2.csv", "id,qty,price\n1,2,3\nid,price,qty\n4,6,5\n")
                .run();

        data.edit(REPLAY, "id,price,qty\n", "").run("replay");
        assertThat(data.rows("shop.sale", "id, qty, price")).containsExactly("1|2|3");

        data.edit(REPLAY, "id,qty,price\n", "id,price,qty\n").run("replay");
        assertThat(data.rows("shop.sale", "id, qty, price")).containsExactly("1|2|3", "4|5|6");
    }
}

package dev.autoload.acceptance.targets;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.spec.WriteStrategy.Type;
import dev.autoload.support.DataDirectory;
import dev.autoload.support.Seeds;
import dev.autoload.support.Warehouse;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WriteStrategyModelTest {
    private static final int FILES = 5;

    @RegisterExtension
    final Seeds seeds = new Seeds();

    Warehouse warehouse() {
        return Warehouse.DELTA;
    }

    @ParameterizedTest(name = "{1}")
    @CsvSource({
        "1, APPEND",
        "2, OVERWRITE",
        "3, UPSERT_BY_KEY",
        "4, UPSERT_BY_KEY_AND_TIMESTAMP",
        "5, OVERWRITE_BY_PARTITION",
        "6, DELETE_THEN_INSERT",
        "7, SCD2",
        "8, APPEND UPSERT_BY_KEY UPSERT_BY_KEY_AND_TIMESTAMP DELETE_THEN_INSERT OVERWRITE_BY_PARTITION"
    })
    void filesOneAtATimeTogetherOrRebuiltGiveTheModelsTable(int firstSeed, String names, @TempDir Path folder)
            throws IOException {
        List<Type> strategies =
                List.of(names.split(" ")).stream().map(Type::valueOf).toList();
        for (int seed : seeds.from(firstSeed, warehouse().equals(Warehouse.DELTA) ? Seeds.count(1, 3) : 1)) {
            check(
                    folder.resolve("seed" + seed),
                    strategies,
                    StrategyModel.randomFiles(new Random(seed), strategies, FILES));
        }
    }

    private void check(Path root, List<Type> strategies, List<StrategyModel.File> files) throws IOException {
        boolean keepsVersions = strategies.contains(Type.SCD2);
        DataDirectory singly =
                warehouse().open(root.resolve("singly")).spec("shop.stock", StrategyModel.spec(strategies));
        DataDirectory together =
                warehouse().open(root.resolve("together")).spec("shop.stock", StrategyModel.spec(strategies));
        StrategyModel model = new StrategyModel();

        for (StrategyModel.File file : files) {
            model.load(file);
            singly.drop("shop/" + file.name(), file.csv()).run();
            assertSame(singly, model, keepsVersions);
            together.drop("shop/" + file.name(), file.csv());
            // The others then meet rows that are stored already.
            if (file.equals(files.get(0))) {
                together.run();
            }
        }
        together.run();
        assertSame(together, model, keepsVersions);
        if (warehouse().equals(Warehouse.DELTA)) {
            assertThat(singly.table("shop.stock").commits()).isEqualTo(FILES);
        }

        String stored = "id, region, day, value, _file" + (keepsVersions ? ", sl_start_ts, sl_end_ts" : "");
        List<String> before = warehouse().rows(together.root(), "shop.stock", stored);
        together.run("rebuild", "shop.stock");
        assertSame(together, model, keepsVersions);
        assertThat(warehouse().rows(together.root(), "shop.stock", stored)).isEqualTo(before);
    }

    private void assertSame(DataDirectory data, StrategyModel model, boolean keepsVersions) throws IOException {
        List<String> expected = new ArrayList<>();
        model.currentRows().forEach(row -> expected.add(row + "|current"));
        model.closedRows().forEach(row -> expected.add(row + "|closed"));
        String state = keepsVersions
                ? "CASE WHEN sl_end_ts IS NULL AND sl_start_ts IS NOT NULL THEN 'current' WHEN sl_end_ts > sl_start_ts"
                        + " AND sl_end_ts = lead(sl_start_ts) OVER (PARTITION BY id ORDER BY sl_start_ts) THEN 'closed' END"
                : "'current'";
        assertThat(warehouse().rows(data.root(), "shop.stock", "id, region, day, value, " + state))
                .containsExactlyInAnyOrderElementsOf(expected);
        assertThat(warehouse().rows(data.root(), "audit.rejected", "error_code"))
                .hasSize(model.rejected())
                .allMatch("KEY_NULL"::equals);
    }
}

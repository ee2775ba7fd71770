package dev.autoload.feed;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.arrival.WaitingFilesFixture;
import dev.autoload.convert.FileResult;
import dev.autoload.convert.event.EventTally;
import dev.autoload.convert.reject.FileRejects;
import dev.autoload.format.delivery.Manifest;
import dev.autoload.spec.TableSpec;
import dev.autoload.support.Shipped;
import dev.autoload.target.TableDefinition;
import dev.autoload.type.DataType;
import dev.autoload.type.Field;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class AbsentColumnsTest extends WaitingFilesFixture {
    private TableSpec spec;

    @BeforeEach
    void writeSpec() throws IOException {
        data.spec("shop.item", """
            attributes:
              - {name: id, type: long}
              - {name: price, type: long}
              - {name: qty, type: long}
              - {name: doubled, type: long, script: price * 2 + id}
              - {name: total, type: long, script: price * qty}
            """);
        spec = rules().spec();
    }

    /** The stored table also has a column that the spec has dropped. */
    private Map<String, List<Integer>> absentWhenTheFileLacks(String... columns) throws IOException {
        List<Field> stored = new ArrayList<>(spec.schema().fields());
        stored.add(new Field("dropped", DataType.Scalar.LONG));
        FileResult result = new FileResult(
                null,
                false,
                0,
                0,
                0,
                0,
                EventTally.NONE,
                null,
                List.of(),
                List.of(),
                FileRejects.NONE,
                List.of(columns));
        return new AbsentColumns(spec, TableDefinition.plain(new DataType.Struct(stored)), List.of("id"))
                .of(List.of(Feed.toInfer(areas(), queue().get(0), spec)), List.of(result));
    }

    @Test
    void aScriptIsAbsentOnlyWhenAllOfItsInputsButTheKeyAre() throws IOException {
        data.drop("shop/item.csv", "id\n1\n");

        assertThat(absentWhenTheFileLacks("price")).containsOnlyKeys("price", "doubled", "dropped");
        assertThat(absentWhenTheFileLacks("price", "qty"))
                .containsOnlyKeys("price", "qty", "doubled", "total", "dropped");
    }

    @Test
    void aDeliveryStatesWholeRows() throws IOException {
        new Shipped(data).land(Manifest.Strategy.UPSERT_BY_KEY, "");

        assertThat(absentWhenTheFileLacks()).isEmpty();
    }
}

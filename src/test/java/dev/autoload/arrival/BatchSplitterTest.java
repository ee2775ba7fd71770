package dev.autoload.arrival;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.format.delivery.Manifest;
import dev.autoload.problem.ErrorCode;
import dev.autoload.spec.WriteStrategy.Type;
import dev.autoload.support.Shipped;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BatchSplitterTest extends WaitingFilesFixture {
    private static final String COLUMNS = "attributes: [{name: id, type: long}]\n";

    private List<Integer> batchSizes() throws IOException {
        List<Integer> sizes = new ArrayList<>();
        List<PlannedFile> rest = plan();
        while (!rest.isEmpty()) {
            int size = new BatchSplitter(ledger, areas())
                    .startOf(rest, rules(), Integer.MAX_VALUE)
                    .size();
            sizes.add(size);
            rest = rest.subList(size, rest.size());
        }
        return sizes;
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        comment: nothing that limits a batch         | [3]
        metadata: {maxFilesPerBatch: 2}              | [2, 1]
        metadata: {writeStrategy: {type: OVERWRITE}} | [1, 1, 1]
        postsql: [SELECT 1]                          | [1, 1, 1]
        """)
    void theSpecLimitsABatch(String setting, String sizes) throws IOException {
        data.spec("shop.item", COLUMNS + setting);
        for (int day = 1; day <= 3; day++) {
            data.drop("shop/item_2024010" + day + ".csv", "id\n" + day + "\n");
        }
        assertThat(batchSizes()).hasToString(sizes);
    }

    @Test
    void anExpiryEndsItsBatch() throws IOException {
        Shipped source = new Shipped(data);
        source.land(Manifest.Strategy.UPSERT_BY_KEY, "{'id':1}\n");
        source.expiring("qty", 5).land(Manifest.Strategy.UPSERT_BY_KEY, "{'id':2}\n");
        source.land(Manifest.Strategy.UPSERT_BY_KEY, "{'id':3}\n");

        assertThat(batchSizes()).containsExactly(2, 1);
    }

    @Test
    void aDeliveryAndAPlainFileShareNoBatch() throws IOException {
        new Shipped(data).keyless().land(Manifest.Strategy.APPEND, "{'id':1}\n");
        data.drop("shop/item_20240101.csv", "id\n2\n");

        assertThat(plan()).extracting(PlannedFile::strategy).containsOnly(Type.APPEND);
        assertThat(batchSizes()).containsExactly(1, 1);
    }

    @Test
    void refusesADeliveryThatALaterOneHasOvertaken() throws IOException {
        Shipped source = new Shipped(data);
        source.land(Manifest.Strategy.APPEND, "{'id':1}\n");
        source.land(Manifest.Strategy.APPEND, "{'id':2}\n");
        archive(plan().get(1).file());

        assertThat(new BatchSplitter(ledger, areas()).startOf(plan(), rules(), 1))
                .extracting(planned -> planned.hold().code())
                .containsExactly(ErrorCode.FILE_OUT_OF_ORDER);
    }
}

package dev.autoload.arrival;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.autoload.format.delivery.Manifest;
import dev.autoload.problem.AutoloadException;
import dev.autoload.spec.TableSpec;
import dev.autoload.spec.WriteStrategy.Type;
import dev.autoload.support.Shipped;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SourceDeliveryTest extends WaitingFilesFixture {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        UPSERT_BY_KEY | type: OVERWRITE                     | UPSERT_BY_KEY
        UPSERT_BY_KEY | type: DELETE_THEN_INSERT, key: [id] | UPSERT_BY_KEY
        UPSERT_BY_KEY | type: APPEND                        | APPEND
        OVERWRITE     | type: DELETE_THEN_INSERT, key: [id] | DELETE_THEN_INSERT
        CHANGES       | type: APPEND                        | CHANGES
        SNAPSHOT      | type: OVERWRITE                     | CHANGES
        """)
    void obeysTheSpecsStrategyUnlessThatWouldLoseRows(Manifest.Strategy sent, String stated, Type expected)
            throws IOException {
        data.spec("shop.item", "attributes: [{name: id, type: long}]\nmetadata: {writeStrategy: {" + stated + "}}");
        new Shipped(data).land(sent, "");

        assertThat(queue().get(0).kind().ownStrategy(rules().spec())).contains(expected);
    }

    @Test
    void expiresRowsOnlyUnderAStrategyThatRenewsTheirVersions() throws IOException {
        new Shipped(data).expiring("qty", 5).land(Manifest.Strategy.UPSERT_BY_KEY, "");
        InputKind delivery = queue().get(0).kind();

        assertThat(delivery.expiryUnder(Type.UPSERT_BY_KEY)).isEqualTo(new Manifest.Expiry("qty", 5));
        assertThat(delivery.noticesUnder(Type.UPSERT_BY_KEY)).isEmpty();
        assertThat(delivery.expiryUnder(Type.SCD2)).isNull();
        assertThat(delivery.noticesUnder(Type.SCD2).get(0).message()).endsWith("Rows of older versions stay.");
        assertThat(delivery.corrected().expiryUnder(Type.UPSERT_BY_KEY)).isNull();
    }

    @Test
    void aDamagedManifestIsRoutedAndFailsWhenItIsRead() throws IOException {
        data.drop("shop/item/1.delivery/manifest.json", "{");
        WaitingFile file = queue().get(0);
        TableSpec spec = rules().spec();

        assertThat(file.kind().sourceManifest()).isEmpty();
        assertThatThrownBy(() -> file.kind()
                        .reading(spec, file.lineageName(), null, false)
                        .layout()
                        .of(file.input(spec.metadata())))
                .isInstanceOf(AutoloadException.class);
    }
}

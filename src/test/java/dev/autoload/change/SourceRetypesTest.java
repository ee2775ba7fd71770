package dev.autoload.change;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.arrival.WaitingFilesFixture;
import dev.autoload.format.delivery.Manifest;
import dev.autoload.spec.write.SpecChange;
import dev.autoload.type.DataType;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class SourceRetypesTest extends WaitingFilesFixture {
    private static Manifest manifest(String key, DataType qty) {
        List<Manifest.Column> columns =
                List.of(new Manifest.Column("id", DataType.Scalar.LONG, null), new Manifest.Column("qty", qty, null));
        return new Manifest(
                "shop", "item", Manifest.Strategy.SNAPSHOT, List.of(key), null, null, null, columns, null, List.of());
    }

    /** The last delivery had the key {@code id}, and {@code qty} as a long. */
    private SourceRetypes under(String key, String qty) throws IOException {
        data.spec("shop.item", """
            metadata: {schemaDrift: EVOLVE}
            primaryKey: [%s]
            attributes: [{name: id, type: long}, {name: qty, type: %s}]
            """.formatted(key, qty));
        return new SourceRetypes(project().table(ITEM), manifest("id", DataType.Scalar.LONG));
    }

    @Test
    void aSnapshotBringsTheSourcesNewTypeAndKey() throws IOException {
        assertThat(under("id", "long").ofSnapshot(manifest("qty", DataType.Scalar.DATE)))
                .hasExactlyElementsOfTypes(SpecChange.Retype.class, SpecChange.Rekey.class);
    }

    @Test
    void whatTheUserHasChosenStays() throws IOException {
        assertThat(under("id, qty", "string").ofSnapshot(manifest("qty", DataType.Scalar.DATE)))
                .isEmpty();
    }

    @Test
    void eventsFitOnlyATypeThatTheColumnCanDriftTo() throws IOException {
        SourceRetypes retypes = under("id", "long");

        assertThat(retypes.misfit(manifest("id", new DataType.Decimal(20, 2)))).isEmpty();
        assertThat(retypes.misfit(manifest("id", DataType.Scalar.DATE)).orElseThrow())
                .contains("'qty' from long to date");
    }
}

package dev.autoload.directory;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.io.Location;
import dev.autoload.support.LedgerFixture;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class SpecStoreTest {
    private static final String PATH = "metadata/load/shop/order.sl.yml";
    private static final String FIRST =
            "version: 1\ntable: {name: order, pattern: 'order.*', attributes: [{name: a}]}\n";
    private static final String SECOND = FIRST.replace("name: a", "name: b");

    @RegisterExtension
    final LedgerFixture data = new LedgerFixture();

    @Test
    void seesAnEditMadeAfterTheCommandBegan() throws IOException {
        data.write(PATH, FIRST);
        assertThat(data.specs.document(LedgerFixture.ORDERS).text()).isEqualTo(FIRST);

        data.write(PATH, SECOND);
        assertThat(data.specs.document(LedgerFixture.ORDERS).text()).isEqualTo(SECOND);
    }

    @Test
    void replacingIsSafeToRepeat() throws IOException {
        assertThat(data.specs.replace(LedgerFixture.ORDERS, "", FIRST)).isTrue();
        assertThat(data.specs.replace(LedgerFixture.ORDERS, "", FIRST)).isTrue();

        assertThat(data.root.resolve(PATH).readText()).isEqualTo(FIRST);
    }

    @Test
    void aPersonsEditIsNotOverwritten() throws IOException {
        Location spec = data.write(PATH, FIRST + "# edited\n");

        assertThat(data.specs.replace(LedgerFixture.ORDERS, FIRST, SECOND)).isFalse();

        assertThat(spec.readText()).isEqualTo(FIRST + "# edited\n");
    }
}

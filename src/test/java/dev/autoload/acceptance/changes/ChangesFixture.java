package dev.autoload.acceptance.changes;

import dev.autoload.support.DataDirectory;
import dev.autoload.support.Debezium;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A data directory, and the events of the source table {@code item}. */
abstract class ChangesFixture {
    static final String ITEM = "shop.item";
    static final String KEYED = "qualifiedNames: false, keys: {item: [id]}";

    final Debezium item = Debezium.of("item");
    DataDirectory data;

    @BeforeEach
    void open(@TempDir Path root) {
        data = new DataDirectory(root);
    }

    DataDirectory changes(String block) throws IOException {
        return Debezium.configure(data, block);
    }
}

package dev.autoload.acceptance.corrections;

import dev.autoload.support.Server;
import dev.autoload.support.Warehouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;

@Tag("servers")
class ServerErasureTest {
    @Nested
    class InPostgres extends ErasureContract {
        @AutoClose
        private final Server server = Server.postgres(false);

        private final Warehouse warehouse = Warehouse.on(server);

        InPostgres() throws IOException, InterruptedException {}

        @Override
        Warehouse warehouse() {
            return warehouse;
        }

        @Override
        List<Path> filesElsewhere() throws IOException {
            warehouse.query(root, "CHECKPOINT");
            return filesUnder(warehouse.query(root, "SHOW data_directory").get(0), "base");
        }
    }

    @Nested
    class InMariaDb extends ErasureContract {
        @AutoClose
        private final Server server = Server.mariaDb();

        private final Warehouse warehouse = Warehouse.on(server);

        InMariaDb() throws IOException, InterruptedException {}

        @Override
        Warehouse warehouse() {
            return warehouse;
        }

        @Override
        List<Path> filesElsewhere() throws IOException {
            String audit = warehouse.schema(root, "audit");
            warehouse.query(root, "FLUSH TABLES " + audit + ".audit, " + audit + ".rejected FOR EXPORT");
            String files = warehouse.query(root, "SELECT @@datadir").get(0);
            return Stream.concat(
                            filesUnder(files, audit).stream(),
                            filesUnder(files, warehouse.schema(root, "shop")).stream())
                    .toList();
        }
    }

    private static List<Path> filesUnder(String dataDirectory, String folder) throws IOException {
        try (Stream<Path> all = Files.walk(Path.of(dataDirectory, folder))) {
            return all.filter(Files::isRegularFile).toList();
        }
    }
}

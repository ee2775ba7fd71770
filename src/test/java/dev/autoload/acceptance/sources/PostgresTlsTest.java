package dev.autoload.acceptance.sources;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.support.DataDirectory;
import dev.autoload.support.Server;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("servers")
class PostgresTlsTest {
    private static final String SETTINGS = "metadata/application.sl.yml";

    @Test
    void theLogIsReadUnderTheConnectionsTlsOptions(@TempDir Path root) throws Exception {
        try (SourceServer server = new SourceServer(Server.postgresWithOnlyTls(), true)) {
            SourceServer.Database db = server.newDatabase(root).source(LogContract.ALL);
            DataDirectory data = db.data();
            db.sql("CREATE TABLE t (id int PRIMARY KEY);\nINSERT INTO t VALUES (1)");

            data.edit(SETTINGS, "user:", "sslmode: disable, user:");
            assertThat(data.run(1, "extract", "shop").err()).contains("no encryption");

            data.edit(
                    SETTINGS,
                    "disable",
                    "verify-full, sslrootcert: '" + server.server().certificate() + "'");
            data.run("extract", "shop", "--no-load");
            db.sql("INSERT INTO t VALUES (2)");
            data.run("extract", "shop");
            assertThat(data.rows("shop.t", "id")).containsExactly("1", "2");
        }
    }
}

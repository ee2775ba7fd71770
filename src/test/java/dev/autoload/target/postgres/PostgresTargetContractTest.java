package dev.autoload.target.postgres;

import dev.autoload.support.Server;
import dev.autoload.target.sql.ServerTargetContract;
import java.io.IOException;
import org.junit.jupiter.api.Tag;

@Tag("servers")
class PostgresTargetContractTest extends ServerTargetContract {
    PostgresTargetContractTest() throws IOException, InterruptedException {
        super(Server.postgres(false), new PostgresDialect());
    }
}

package dev.autoload.target.mariadb;

import dev.autoload.support.Server;
import dev.autoload.target.sql.ServerTargetContract;
import java.io.IOException;
import org.junit.jupiter.api.Tag;

@Tag("servers")
class MariaDbTargetContractTest extends ServerTargetContract {
    MariaDbTargetContractTest() throws IOException, InterruptedException {
        super(Server.mariaDb(), new MariaDbDialect());
    }
}

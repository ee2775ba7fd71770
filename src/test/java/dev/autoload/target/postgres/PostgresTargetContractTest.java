package dev.autoload.target.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.spec.WriteStrategy;
import dev.autoload.support.Server;
import dev.autoload.target.sql.ServerTargetContract;
import java.io.IOException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("servers")
class PostgresTargetContractTest extends ServerTargetContract {
    PostgresTargetContractTest() throws IOException, InterruptedException {
        super(Server.postgres(false), new PostgresDialect());
    }

    @Test
    void aMergeRunsUnderTheRoleThatItsPresqlSets() throws IOException {
        table.append(ITEM, "1|a");
        String schema = "SCHEMA " + table.id().domain() + " TO merger";
        execute("CREATE ROLE merger", "GRANT ALL ON " + schema, "GRANT ALL ON ALL TABLES IN " + schema);
        table.change(ITEM)
                .presql("SET ROLE merger")
                .merging(WriteStrategy.Type.UPSERT_BY_KEY, "id")
                .file("1|b")
                .commit();

        assertThat(table.rows()).containsExactly("1|b");
    }
}

package dev.autoload.ledger;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.autoload.spec.TableId;
import java.io.IOException;
import java.time.Instant;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class DatabaseTest {
    private final Database database = Database.connect("jdbc:sqlite::memory:", "test");

    @AfterEach
    void close() {
        database.close();
    }

    @Test
    void aTableFillsTwoParametersAndAnArrayOneForEachElement() {
        Object[] more = {Outcome.LOADED, null, Instant.ofEpochMilli(7)};
        for (int use = 0; use < 2; use++) {
            assertThat(database.first(
                            "SELECT json_array(?, ?, ?, ?, ?, ?) AS all_values",
                            row -> row.text("all_values"),
                            new TableId("shop", "sale"),
                            more,
                            use))
                    .contains("[\"shop\",\"sale\",\"LOADED\",null,7," + use + "]");
        }
    }

    @Test
    void aFailureTakesBackTheTransactionsWithinItsOwn() {
        database.execute("CREATE TABLE t (n INTEGER)");

        assertThatThrownBy(() -> database.transaction(() -> {
                    database.transaction(() -> database.update("INSERT INTO t VALUES (1)"));
                    throw new IOException("full");
                }))
                .hasMessage("full");
        assertThat(database.number("SELECT count(*) FROM t")).isZero();
    }
}

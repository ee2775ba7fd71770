package dev.autoload.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.autoload.io.Location;
import dev.autoload.target.ResultReceiver;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Checks the guard that stands behind the parser, with statements that the command would never pass on. */
class DuckDbSessionTest {
    private static final long MEMORY_LIMIT_BYTES = 40_000_000;

    @TempDir
    Path folder;

    private DuckDbSession confinedTo(Path... files) throws SQLException {
        DuckDbSession session = DuckDbSession.open(Location.of(folder.resolve("spill")), MEMORY_LIMIT_BYTES);
        session.confineTo(List.of(files));
        return session;
    }

    @Test
    void opensOnlyTheAllowedFilesAndChangesNoSetting() throws IOException, SQLException {
        Path allowed = Files.writeString(folder.resolve("allowed.csv"), "a\n1\n");
        Path other = Files.writeString(folder.resolve("other.csv"), "a\n2\n");
        try (DuckDbSession session = confinedTo(allowed)) {
            session.execute("FROM read_text('" + allowed + "')");
            for (String statement : List.of(
                    "FROM read_text('" + other + "')",
                    "FROM read_text('" + folder + "/spill/../other.csv')",
                    "COPY (SELECT 1) TO '" + other + "'",
                    "ATTACH '" + folder + "/new.duckdb'")) {
                assertThatThrownBy(() -> session.execute(statement)).hasMessageContaining("disabled by configuration");
            }
            assertThatThrownBy(() -> session.execute("SET memory_limit = '1GB'"))
                    .hasMessageContaining("locked");
        }
        assertThat(other).hasContent("a\n2\n");
    }

    @Test
    void aSortThatExceedsTheMemoryLimitSpillsIntoItsFolder() throws IOException, SQLException {
        List<String> spilled = new ArrayList<>();
        try (DuckDbSession session = confinedTo()) {
            session.send("SELECT hash(range), range FROM range(4000000) ORDER BY 1", new ResultReceiver() {
                @Override
                public void start(List<Column> columns) throws IOException {
                    Location.of(folder.resolve("spill")).list().forEach(file -> spilled.add(file.name()));
                }

                @Override
                public boolean accept(List<@Nullable Object> row) {
                    return false;
                }
            });
        }
        assertThat(spilled).isNotEmpty();
        assertThat(folder).isEmptyDirectory();
    }
}

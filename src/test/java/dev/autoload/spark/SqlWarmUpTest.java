package dev.autoload.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.io.Location;
import dev.autoload.spec.project.Project;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SqlWarmUpTest {
    /** In the background a failure would go unseen. */
    @Test
    void itsQueryRuns(@TempDir Path folder) throws IOException {
        SparkEngine engine = new SparkEngine(
                Project.load(Location.of(folder), null, Map.of(), Map.of()).application());

        assertThat(SqlWarmUp.countGroups(engine, Location.of(folder))).isEqualTo(1);
    }
}

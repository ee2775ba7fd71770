package dev.autoload.target.delta;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.io.Location;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CommitWarmUpTest {
    /** In a run its failure goes unseen, and only costs time. */
    @Test
    void itReallyCommits(@TempDir Path folder) throws IOException {
        CommitWarmUp.commit(Location.of(folder));

        assertThat(DeltaLog.open(Location.of(folder)).lastNumber("warm-up")).isEqualTo(1);
    }
}

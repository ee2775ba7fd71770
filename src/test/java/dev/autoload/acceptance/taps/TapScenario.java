package dev.autoload.acceptance.taps;

import dev.autoload.support.DataDirectory;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a new data directory, whose one source is a {@link ScriptedTap}. */
abstract class TapScenario {
    @TempDir
    Path root;

    DataDirectory data;
    ScriptedTap tap;

    @BeforeEach
    void install() throws IOException {
        data = new DataDirectory(root);
        tap = new ScriptedTap(data);
    }
}

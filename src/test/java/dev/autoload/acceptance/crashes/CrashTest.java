package dev.autoload.acceptance.crashes;

import dev.autoload.support.CrashHarness;
import dev.autoload.support.CrashScenario;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

class CrashTest {
    @TestFactory
    List<DynamicTest> aRunAfterAnyCrashLeavesAllAsACleanRunDoes(@TempDir Path folder) throws Exception {
        return CrashHarness.tests(folder, CrashHarness.DELTA, List.of(CrashScenario.values()));
    }
}

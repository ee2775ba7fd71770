package dev.autoload.intake;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.intake.ReferenceTable.Sending;
import dev.autoload.spec.WriteStrategy.Type;
import dev.autoload.support.Seeds;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class PlannerModelTest {
    private static final int SEEDS = 500;
    private static final int RUNS = 8;

    @RegisterExtension
    final Seeds seeds = new Seeds();

    static List<Type> strategies() {
        return RandomFeed.STRATEGIES;
    }

    @ParameterizedTest
    @MethodSource("strategies")
    void whateverArrivesAndIsUnloadedTheLiveFilesAreTheReferencesInItsOrder(Type strategy, @TempDir Path root)
            throws IOException {
        Rules rules = PlannedTable.rules(root, new RandomFeed(0, "sale", strategy).spec());
        int firstSeed = RandomFeed.STRATEGIES.indexOf(strategy) * SEEDS;
        for (int seed : seeds.from(firstSeed, SEEDS)) {
            RandomFeed feed = new RandomFeed(seed, "sale", strategy);
            PlannedTable table = new PlannedTable(rules);
            for (int run = 0; run < RUNS; run++) {
                List<FileFacts> landed = feed.nextLanding().stream()
                        .flatMap(sending -> factsOf(sending, feed, table).stream())
                        .toList();
                assertThat(table.run(landed, Waiting.Attempt.FIRST)).noneMatch(Verdict.Held.class::isInstance);
                assertSame(table, feed);
                feed.nextUnload().ifPresent(sending -> table.unload(sending.name()));
                assertSame(table, feed);
            }
        }
    }

    private static List<FileFacts> factsOf(Sending sending, RandomFeed feed, PlannedTable table) {
        return RandomFeed.isArchive(sending)
                ? table.archive(
                        sending.name(),
                        IntStream.range(0, sending.files().size())
                                .boxed()
                                .flatMap(i -> Stream.of(
                                        feed.member(i), sending.files().get(i).toString()))
                                .toArray(String[]::new))
                : table.file(sending.name(), sending.files().get(0).toString());
    }

    private static void assertSame(PlannedTable table, RandomFeed feed) {
        assertThat(table.liveContents())
                .isEqualTo(feed.reference().live().stream()
                        .flatMap(sending -> sending.files().stream())
                        .map(Object::toString)
                        .toList());
    }
}

package dev.autoload.support;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.extension.TestExecutionExceptionHandler;

class SeedsTest {
    private String expectedMessage = "";

    /** Stands where Maven would, and takes the failure that the seeds pass on. Later extensions get it first. */
    @RegisterExtension
    @Order(1)
    final TestExecutionExceptionHandler reader =
            (context, failure) -> assertThat(failure).hasMessageStartingWith(expectedMessage);

    @RegisterExtension
    @Order(2)
    final Seeds seeds = new Seeds(null, null);

    @Test
    void theCommandLineChoosesOneSeedOrTheirNumber() {
        assertThat(seeds.from(5, 3)).containsExactly(5, 6, 7);
        assertThat(new Seeds(17, null).from(5, 3)).containsExactly(17);
        assertThat(new Seeds(17, null).one(5)).isEqualTo(17);
        assertThat(new Seeds(null, 2).from(5, 3)).containsExactly(5, 6);
    }

    @Test
    void aFailureNamesItsSeed() {
        expectedMessage =
                "Seed 3 failed. To repeat it: mvn test -Dquick -Dtest='SeedsTest#aFailureNamesItsSeed' -Dseed=3";
        for (int seed : seeds.first(5)) {
            assertThat(seed).isLessThan(3);
        }
    }

    @Test
    void aFailureAfterTheLoopNamesNoSeed() {
        expectedMessage = "The sum is 10";
        int sum = 0;
        for (int seed : seeds.first(5)) {
            sum += seed;
        }
        throw new AssertionError("The sum is " + sum);
    }
}

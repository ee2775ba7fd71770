package dev.autoload.support;

import java.util.Iterator;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.TestExecutionExceptionHandler;
import org.opentest4j.TestAbortedException;

/**
 * The seeds of a model or property test. A failure names its seed and the command that repeats it alone.
 *
 * <pre>
 * &#64;RegisterExtension
 * final Seeds seeds = new Seeds();
 *
 * for (int seed : seeds.first(500)) {
 *     Random random = new Random(seed);
 * </pre>
 *
 * <p>{@code -Dseed=17} runs only that seed, and {@code -Dseeds=5000} runs that many.
 */
public final class Seeds implements TestExecutionExceptionHandler {
    private final @Nullable Integer chosenSeed;
    private final @Nullable Integer chosenCount;
    private @Nullable Integer current;

    public Seeds() {
        this(Integer.getInteger("seed"), Integer.getInteger("seeds"));
    }

    Seeds(@Nullable Integer chosenSeed, @Nullable Integer chosenCount) {
        this.chosenSeed = chosenSeed;
        this.chosenCount = chosenCount;
    }

    /** Returns how many seeds a slow test runs: few in {@code mvn verify}, and more under {@code -Pservers}. */
    public static int count(int usually, int underServers) {
        return Boolean.getBoolean("moreSeeds") ? underServers : usually;
    }

    public Iterable<Integer> first(int count) {
        return from(0, count);
    }

    public Iterable<Integer> from(int first, int count) {
        int start = chosenSeed != null ? chosenSeed : first;
        int length = chosenSeed != null ? 1 : Objects.requireNonNullElse(chosenCount, count);
        return () -> new Iterator<>() {
            private int done;

            @Override
            public boolean hasNext() {
                // What fails after the loop is no one seed's fault.
                current = null;
                return done < length;
            }

            @Override
            public Integer next() {
                current = start + done++;
                return current;
            }
        };
    }

    /** Returns the seed of a test that draws all its cases from one generator. */
    public int one(int usually) {
        current = Objects.requireNonNullElse(chosenSeed, usually);
        return current;
    }

    /** Returns false when the command line chose the seeds. A check of what all seeds cover together needs true. */
    public boolean areUsual() {
        return chosenSeed == null && chosenCount == null;
    }

    @Override
    public void handleTestExecutionException(ExtensionContext context, Throwable failure) throws Throwable {
        Integer seed = current;
        current = null;
        if (seed == null || failure instanceof TestAbortedException) {
            throw failure;
        }
        Class<?> type = context.getRequiredTestClass();
        String test = type.getName().substring(type.getPackageName().length() + 1) + "#"
                + context.getRequiredTestMethod().getName();
        String profile = context.getTags().isEmpty() ? "" : " -Pservers";
        throw new AssertionError(
                "Seed %d failed. To repeat it: mvn test -Dquick%s -Dtest='%s' -Dseed=%d%n%s"
                        .formatted(seed, profile, test, seed, failure),
                failure);
    }
}

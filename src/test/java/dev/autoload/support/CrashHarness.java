package dev.autoload.support;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.ledger.Ledger;
import dev.autoload.progress.RunListener;
import dev.autoload.progress.RunListener.Step;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.DynamicTest;

/**
 * Halts a real process at each step that a scenario goes through, and for some steps again during the recovery. The
 * next run must then leave all as a clean run does. A sink proves itself by giving its own {@link Destination}.
 */
public final class CrashHarness {
    /** By the step of a first crash, the steps at which its recovery is halted. */
    private static final Map<Step, List<Step>> IN_RECOVERY = Map.of(
            Step.PREPARED, List.of(Step.UNDOING, Step.FILE_MOVED),
            Step.TARGET_COMMITTED, List.of(Step.COMMIT_RECORDED, Step.REPLAY_FILE_WRITTEN, Step.REJECTS_AUDITED));

    /** Where the tables are. */
    public interface Destination {
        /** Points a new data directory at tables that no other has; its folder's name is fit to name them. */
        void configure(Path root) throws IOException;

        /** These columns of each row of {@code domain.table}, joined by {@code |} and sorted. */
        List<String> rows(Path root, String table, String columns) throws IOException;

        /** Whether a copy of the directory has tables of its own, which saves preparing each anew. */
        default boolean isInDirectory() {
            return false;
        }
    }

    public static final Destination DELTA = new Destination() {
        @Override
        public void configure(Path root) {}

        @Override
        public List<String> rows(Path root, String table, String columns) throws IOException {
            return new DataDirectory(root).rows(table, columns);
        }

        @Override
        public boolean isInDirectory() {
            return true;
        }
    };

    private record Crash(
            CrashScenario scenario,
            Path root,
            Step step,
            @Nullable Step inRecovery) {}

    private final Path folder;
    private final Destination destination;
    private final Map<CrashScenario, Map<String, List<String>>> clean = new EnumMap<>(CrashScenario.class);
    private final List<Crash> crashes = new ArrayList<>();

    private CrashHarness(Path folder, Destination destination) {
        this.folder = folder;
        this.destination = destination;
    }

    /** For a {@code TestFactory}: a test for each crash. */
    public static List<DynamicTest> tests(Path folder, Destination destination, List<CrashScenario> scenarios)
            throws IOException, InterruptedException {
        CrashHarness harness = new CrashHarness(folder, destination);
        for (CrashScenario scenario : scenarios) {
            harness.plan(scenario);
        }
        List<Crash> crashes = harness.crashes;
        Halts.run(
                folder,
                crashes.stream()
                        .map(crash -> new Halts.Halt(
                                crash.root(), crash.step(), crash.scenario().command()))
                        .toList());
        Halts.run(
                folder,
                crashes.stream()
                        .flatMap(crash -> Stream.ofNullable(crash.inRecovery())
                                .map(step -> new Halts.Halt(crash.root(), step, List.of())))
                        .toList());
        return crashes.stream()
                .map(crash ->
                        DynamicTest.dynamicTest(crash.root().getFileName().toString(), () -> harness.check(crash)))
                .toList();
    }

    /** A clean run shows what is to be, and which steps there are. */
    private void plan(CrashScenario scenario) throws IOException {
        Path root = prepared(scenario, "clean");
        Set<Step> steps = Collections.synchronizedSet(EnumSet.noneOf(Step.class));
        new DataDirectory(root)
                .attempt(
                        new RunListener() {
                            @Override
                            public void reached(Step step) {
                                steps.add(step);
                            }
                        },
                        scenario.command().toArray(String[]::new));
        assertThat(destination.rows(root, CrashScenario.TABLE, "id, qty")).isEqualTo(scenario.rows());
        assertThat(steps).contains(Step.PREPARED, Step.TARGET_COMMITTED, Step.AUDITED);
        clean.put(scenario, stateOf(root));
        for (Step step : steps) {
            crashes.add(new Crash(scenario, prepared(scenario, step.name()), step, null));
            for (Step again : IN_RECOVERY.getOrDefault(step, List.of())) {
                if (again == Step.UNDOING || steps.contains(again)) {
                    crashes.add(new Crash(scenario, prepared(scenario, step + "_then_" + again), step, again));
                }
            }
        }
    }

    private Path prepared(CrashScenario scenario, String purpose) throws IOException {
        Path root = folder.resolve((scenario + "_" + purpose).toLowerCase(Locale.ROOT));
        Path model = destination.isInDirectory() ? folder.resolve(scenario.name()) : root;
        if (!Files.exists(model)) {
            destination.configure(Files.createDirectories(model));
            scenario.prepare(new DataDirectory(model));
        }
        if (!model.equals(root)) {
            copy(model, root);
        }
        return root;
    }

    public static void copy(Path from, Path to) throws IOException {
        try (Stream<Path> all = Files.walk(from)) {
            for (Path each : all.toList()) {
                Files.copy(each, to.resolve(from.relativize(each)), StandardCopyOption.COPY_ATTRIBUTES);
            }
        }
    }

    private void check(Crash crash) throws IOException {
        DataDirectory data = new DataDirectory(crash.root());
        // A second replay or rebuild after the commit would be work of its own, so then any run finishes the first.
        List<String> next = crash.step().compareTo(Step.TARGET_COMMITTED) < 0
                ? crash.scenario().command()
                : List.of();
        DataDirectory.Result result = data.attempt(RunListener.NONE, next.toArray(String[]::new));
        assertThat(stateOf(crash.root())).as("%s%n%s", crash, result.all()).isEqualTo(clean.get(crash.scenario()));
        if (crash.scenario() != CrashScenario.FAILED_FILE) {
            assertThat(result.exitCode()).as("%s%n%s", crash, result.all()).isZero();
        }
    }

    private Map<String, List<String>> stateOf(Path root) throws IOException {
        return stateOf(destination, root);
    }

    /** All but times and batch numbers, which a batch that is done again takes anew. */
    public static Map<String, List<String>> stateOf(Destination destination, Path root) throws IOException {
        DataDirectory data = new DataDirectory(root);
        Map<String, List<String>> state = new TreeMap<>();
        state.put("table", destination.rows(root, CrashScenario.TABLE, "id, qty, _file"));
        state.put(
                "audit",
                destination.rows(
                        root,
                        "audit.audit",
                        "file_name, file_hash, paths, step, outcome, countaccepted, countrejected, message"));
        state.put("rejected", destination.rows(root, "audit.rejected", "file_name, path, line, error_code, record"));
        for (String area : List.of(
                "incoming",
                "metadata/load",
                "datasets/stage",
                "datasets/ingesting",
                "datasets/archive",
                "datasets/replay",
                "datasets/unresolved",
                "datasets/.autoload/work")) {
            for (String file : data.files(area)) {
                state.put(
                        area + "/" + file.replaceFirst("corrections-\\d+", "corrections"),
                        Files.readAllLines(root.resolve(area).resolve(file), StandardCharsets.ISO_8859_1));
            }
        }
        state.put(
                "changes",
                data.files("datasets/changes").stream()
                        .map(file -> file.replaceFirst("/[^/]*\\.", "/*."))
                        .sorted()
                        .toList());
        try (Ledger ledger = Ledger.openForReading(root.resolve("datasets/.autoload"))) {
            state.put(
                    "pipelines",
                    ledger.pipelines().all().stream()
                            .map(pipeline -> pipeline.id() + " " + pipeline.state())
                            .toList());
            state.put(
                    "unfinished",
                    ledger.batches().unfinished().stream().map(Object::toString).toList());
        }
        return state;
    }
}

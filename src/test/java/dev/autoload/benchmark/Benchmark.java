package dev.autoload.benchmark;

import dev.autoload.benchmark.Contender.Autoload;
import dev.autoload.benchmark.Workload.Target;
import dev.autoload.benchmark.Workload.Trial;
import dev.autoload.io.Location;
import dev.autoload.problem.Words;
import dev.autoload.report.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "src/test/scripts/benchmark",
        showDefaultValues = true,
        description = {
            "Times whole processes in turn, checks that their rows and sums agree, and prints a Markdown table.",
            "Exits with 1 if a contender fails or loads other totals; a missed target is only reported.",
            "XLSX needs the Python package python-calamine. " + CalaminePeer.PYTHON_VARIABLE
                    + " names the Python to use, if it is not python3."
        },
        footer = {
            "%nExamples:",
            "  src/test/scripts/benchmark",
            "  src/test/scripts/benchmark csv json --runs 1 --scale 0.1"
        })
final class Benchmark implements Callable<Integer> {
    @Parameters(paramLabel = "WORKLOAD", description = "Any of these, in any case.")
    List<Workload> workloads = List.of(Workload.values());

    @Option(names = "--runs", paramLabel = "N", description = "Runs of each contender.")
    int runs = 3;

    @Option(
            names = "--scale",
            paramLabel = "FACTOR",
            description = "Multiplies the data. At 1, LARGE needs 20 GB of disk, and ALLKEYS 12 GB.")
    double scale = 1;

    @Option(names = "--work", paramLabel = "DIR", description = "Holds the cached data, the tables and the logs.")
    Path work = Contender.CHECKOUT.resolve("target/benchmark");

    @Option(names = "--help", usageHelp = true, description = "Shows this help.")
    boolean help;

    public static void main(String[] args) {
        Locale.setDefault(Locale.ROOT);
        System.exit(new CommandLine(new Benchmark())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(args));
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (runs < 1 || scale <= 0) {
            throw new CommandLine.ParameterException(new CommandLine(this), "--runs and --scale must be above 0.");
        }
        Path cache = work.toAbsolutePath().resolve("data");
        warmUp(cache);
        List<String> rows = new ArrayList<>();
        boolean failed = false;
        for (Workload workload : workloads) {
            try (Trial trial = workload.planner.plan(cache, scale)) {
                rows.addAll(rowsOf(trial, measure(trial)));
            } catch (IOException | SQLException failure) {
                System.err.println(workload + " failed: " + failure.getMessage());
                rows.add("| " + workload + " | | | | | | failed | | | |");
                failed = true;
            } finally {
                StartingFolder.deleteAll(cache);
            }
        }
        System.out.println(
                "| Work | Autoload | Beside | Its time | Ratio | Target | Met | Peak memory | Memory target | Its peak |");
        System.out.println("|---|--:|---|--:|--:|--:|---|--:|--:|--:|");
        rows.forEach(System.out::println);
        System.out.printf(
                "%nWhole processes, median of %s; %s, Java %s, %s %s.%n",
                Words.count(runs, "run"),
                Words.count(Runtime.getRuntime().availableProcessors(), "core"),
                System.getProperty("java.version"),
                System.getProperty("os.name"),
                System.getProperty("os.arch"));
        return failed ? 1 : 0;
    }

    // The first runs of a build make its class-data archive, which a user pays for once.
    private void warmUp(Path cache) throws IOException, InterruptedException {
        Autoload small = new Autoload("warm-up", Dataset.sales(cache, Sales.Form.CSV, 2, 100), Autoload.Start.NO_SPEC);
        for (int run = 0; run < 2; run++) {
            Path folder = emptied(folderOf(small));
            Measurement.of(small.prepare(folder), folder);
        }
    }

    private Map<Contender, Measurement> measure(Trial trial) throws IOException, InterruptedException, SQLException {
        Map<Contender, List<Measurement>> measured = new LinkedHashMap<>();
        measured.put(trial.ours(), new ArrayList<>());
        trial.targets().forEach(target -> measured.put(target.peer(), new ArrayList<>()));
        Map<Dataset, Totals> firstTotals = new HashMap<>();
        for (int run = 0; run < runs; run++) {
            for (Contender contender : measured.keySet()) {
                Path folder = run == 0 || contender.startsAfresh() ? emptied(folderOf(contender)) : folderOf(contender);
                List<String> command = contender.prepare(folder);
                contender.data().warm();
                Measurement measurement = Measurement.of(command, folder);
                System.err.printf("%s, %s: %.2f s%n", trial.work(), contender.name(), measurement.seconds());
                check(contender, contender.totals(folder), firstTotals);
                measured.get(contender).add(measurement);
            }
        }
        Map<Contender, Measurement> summaries = new HashMap<>();
        for (Contender contender : measured.keySet()) {
            summaries.put(contender, Measurement.summaryOf(measured.get(contender)));
            Location.of(folderOf(contender)).deleteTree();
        }
        return summaries;
    }

    private static void check(Contender contender, Totals loaded, Map<Dataset, Totals> firstTotals) throws IOException {
        Dataset data = contender.data();
        Totals expected = data.totals() != null ? data.totals() : firstTotals.computeIfAbsent(data, first -> loaded);
        if (loaded.rows() == 0 || !loaded.equals(expected)) {
            throw new IOException(contender.name() + " loaded " + loaded + " where " + expected + " was expected");
        }
    }

    private static List<String> rowsOf(Trial trial, Map<Contender, Measurement> measured) {
        Measurement ours = measured.get(trial.ours());
        Dataset data = trial.ours().data();
        List<String> rows = new ArrayList<>();
        for (Target target : trial.targets()) {
            Measurement peer = measured.get(target.peer());
            double ratio = ours.seconds() / peer.seconds();
            rows.add("| %s (%s) | %.2f s | %s | %.2f s | %.2f | %.2f | %s | %s | %.1f GB%s | %s |"
                    .formatted(
                            trial.work(),
                            data.size(),
                            ours.seconds(),
                            target.peer().name(),
                            peer.seconds(),
                            ratio,
                            target.ratio(),
                            ratio <= target.ratio() ? "yes" : "**no**",
                            memoryOf(ours),
                            trial.memoryTargetBytes() / 1e9,
                            ours.peakBytes() <= trial.memoryTargetBytes() ? "" : ", **missed**",
                            memoryOf(peer)));
        }
        return rows;
    }

    private static String memoryOf(Measurement measurement) {
        return measurement.peakBytes() == 0 ? "not known" : Text.bytes(measurement.peakBytes());
    }

    private Path folderOf(Contender contender) {
        return work.toAbsolutePath().resolve("runs").resolve(contender.name().replaceAll("\\W+", "-"));
    }

    private static Path emptied(Path folder) throws IOException {
        Location.of(folder).deleteTree();
        return Files.createDirectories(folder);
    }
}

package dev.autoload.support;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.cli.MainInProcess;
import dev.autoload.progress.RunListener;
import dev.autoload.report.Console;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A data directory that tests drive through the real command line, in their own process. */
public final class DataDirectory {
    /** What a command printed, and how it ended. */
    public record Result(int exitCode, String out, String err) {
        public String all() {
            return out + err;
        }
    }

    private final Path root;
    private final Map<String, String> environment = new HashMap<>();
    private Instant clock = Instant.now().minusSeconds(86_400);

    public DataDirectory(Path root) {
        this.root = root;
    }

    public Path root() {
        return root;
    }

    public DataDirectory with(String variable, String value) {
        environment.put(variable, value);
        return this;
    }

    /** Lands a file under incoming, a while ago and a second after the one before. */
    public DataDirectory drop(String path, String text) throws IOException {
        return drop(path, text.getBytes(StandardCharsets.UTF_8));
    }

    public DataDirectory drop(String path, byte[] bytes) throws IOException {
        Path file = root.resolve("incoming").resolve(path);
        Files.createDirectories(file.getParent());
        clock = clock.plusSeconds(1);
        Files.setLastModifiedTime(Files.write(file, bytes), FileTime.from(clock));
        return this;
    }

    public DataDirectory write(String path, String text) throws IOException {
        Files.createDirectories(root.resolve(path).getParent());
        Files.writeString(root.resolve(path), text);
        return this;
    }

    /** Writes the spec of {@code domain.table} from what goes under its {@code table} key. */
    public DataDirectory spec(String table, String body) throws IOException {
        String[] names = table.split("\\.");
        return write(specPath(table), "version: 1\ntable:\n  name: " + names[1] + "\n" + body.indent(2));
    }

    public static String specPath(String table) {
        return "metadata/load/" + table.replace('.', '/') + ".sl.yml";
    }

    public String read(String path) throws IOException {
        return Files.readString(root.resolve(path));
    }

    /** Replaces the first occurrence of a text that must be there. */
    public DataDirectory edit(String path, String from, String to) throws IOException {
        String text = read(path);
        assertThat(text).contains(from);
        int at = text.indexOf(from);
        return write(path, text.substring(0, at) + to + text.substring(at + from.length()));
    }

    /** The files under a folder, by their paths under it. */
    public List<String> files(String folder) throws IOException {
        Path top = root.resolve(folder);
        if (!Files.exists(top)) {
            return List.of();
        }
        try (Stream<Path> all = Files.walk(top)) {
            return all.filter(Files::isRegularFile)
                    .map(file -> top.relativize(file).toString())
                    .sorted()
                    .toList();
        }
    }

    /** Runs a command that must succeed. */
    public Result run(String... args) {
        return run(0, args);
    }

    public Result run(int exitCode, String... args) {
        Result result = attempt(RunListener.NONE, args);
        assertThat(result.exitCode())
                .as("autoload %s%n%s", String.join(" ", args), result.all())
                .isEqualTo(exitCode);
        return result;
    }

    public Result attempt(RunListener observer, String... args) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        Console console = new Console(
                new PrintWriter(out), new PrintWriter(err), Console.Screen.NONE, Console.Screen.NONE, 100, false);
        int exitCode = MainInProcess.run(console, root, environment, observer, List.of(args));
        return new Result(exitCode, out.toString(), err.toString());
    }

    /** The table {@code domain.table}, through a reader that shares no code with the product. */
    public DeltaReader table(String name) throws IOException {
        return new DeltaReader(root.resolve("datasets/" + name.replace(".", ".db/")));
    }

    /** These columns or expressions of each row, in DuckDB's SQL, joined by {@code |} and sorted. */
    public List<String> rows(String table, String columns) throws IOException {
        return table(table).rows(columns);
    }
}

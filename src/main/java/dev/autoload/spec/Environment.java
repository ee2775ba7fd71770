package dev.autoload.spec;

import dev.autoload.io.EditedText;
import dev.autoload.io.Location;
import dev.autoload.problem.Words;
import dev.autoload.spec.setting.Origin;
import dev.autoload.type.Names;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Holds the process's variables over those of the data directory's {@code .env}. */
public final class Environment {
    public static final String FILE = ".env";

    private static final Pattern LINE = Pattern.compile(
            "[ \\t]*(?:export[ \\t]+)?([A-Za-z_]\\w*)[ \\t]*=[ \\t]*"
                    + "(?:'([^']*+)'|\"((?:[^\"\\\\]++|\\\\.)*+)\"|(?![\"' \\t])([^\\r\\n]*?))"
                    + "(?:[ \\t]*|[ \\t]+#[^\\r\\n]*)(?:\\R|\\z)|[ \\t]*(?:#[^\\r\\n]*)?(?:\\R|\\z)",
            Pattern.DOTALL);
    private static final Pattern ESCAPE = Pattern.compile("\\\\([n\"\\\\$])");

    public record Value(String text, Origin origin) {
        @Override
        public String toString() {
            return origin.toString();
        }
    }

    private final Map<String, Value> values = new TreeMap<>();

    private Environment() {}

    public static Environment read(Location root, Map<String, String> process, SpecReport report) {
        Environment environment = new Environment();
        Location file = root.resolve(FILE);
        try {
            // Python's virtual environments are often folders of this name.
            if (file.localPath().filter(Files::isRegularFile).isPresent()) {
                environment.parse(EditedText.read(file.open(0)), report);
                environment.warnIfOpen(file.localPath().orElseThrow(), report);
            }
        } catch (IOException failure) {
            report.warn(
                    Origin.file(FILE, 1),
                    "The file cannot be read (" + Words.reason(failure) + "). Check its permissions.");
        }
        process.forEach((name, text) -> environment.values.put(name, new Value(text, Origin.variable(name))));
        return environment;
    }

    private void parse(String text, SpecReport report) {
        Matcher entry = LINE.matcher(text);
        int line = 1;
        for (int start = 0, end; start < text.length(); start = end) {
            if (!entry.region(start, text.length()).lookingAt()) {
                report.warn(Origin.file(FILE, line), "This line is not read. Write NAME=value, and close any quote.");
                end = text.indexOf('\n', start) < 0 ? text.length() : text.indexOf('\n', start) + 1;
            } else {
                end = entry.end();
                if (entry.group(1) != null) {
                    Origin origin = new Origin(Origin.Kind.FILE, FILE, line, List.of(entry.group(1)));
                    values.put(entry.group(1), new Value(valueOf(entry), origin));
                }
            }
            line += (int)
                    text.substring(start, end).chars().filter(c -> c == '\n').count();
        }
    }

    private static String valueOf(Matcher entry) {
        if (entry.group(3) == null) {
            return Objects.requireNonNullElse(entry.group(2), entry.group(4));
        }
        return ESCAPE.matcher(entry.group(3))
                .replaceAll(escape -> escape.group(1).equals("n") ? "\n" : Matcher.quoteReplacement(escape.group(1)));
    }

    private void warnIfOpen(Path file, SpecReport report) throws IOException {
        if (!Secrets.in(texts()).isEmpty()
                && Files.getPosixFilePermissions(file).contains(PosixFilePermission.OTHERS_READ)) {
            report.warn(Origin.file(FILE, 1), "The file holds secrets, and others can read it. Run: chmod 600 " + FILE);
        }
    }

    /** Returns the variable for a setting: {@code SL_} and the parts in upper snake case. */
    public static String nameOf(String... parts) {
        return Arrays.stream(parts)
                .map(part -> Names.snakeCase(part).toUpperCase(Locale.ROOT))
                .collect(Collectors.joining("_", "SL_", ""));
    }

    /** An empty variable counts as unset. */
    public Optional<Value> find(String name) {
        return Optional.ofNullable(values.get(name))
                .filter(value -> !value.text().isEmpty());
    }

    public Map<String, String> texts() {
        Map<String, String> texts = new TreeMap<>();
        values.forEach((name, value) -> texts.put(name, value.text()));
        return texts;
    }
}

package dev.autoload.acceptance.commands;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.support.DataDirectory;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Checks that the tutorials show what their commands really print, and that the manual's links lead somewhere. */
class ManualTest {
    /** Matches a block of commands, and the block of their output that follows it. */
    private static final Pattern STEP = Pattern.compile("```sh\n([^`]*)```\n\n```text\n(.*?)```", Pattern.DOTALL);

    /** Matches the call that ends a block of commands. A quoted argument may span lines. */
    private static final Pattern AUTOLOAD = Pattern.compile("(?ms)^autoload\\b(.*)\n\\z");

    private static final Pattern ARGUMENT = Pattern.compile("'[^']*'|\\S+");
    private static final Pattern NOTE = Pattern.compile("(?m)^note: .*");
    private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)#]*)#?([^)]*)\\)");

    @ParameterizedTest
    @ValueSource(strings = {"docs/tutorial.md", "docs/tutorial-shaping.md"})
    void tutorialPrintsWhatItShows(Path tutorial, @TempDir Path root) throws Exception {
        String page = Files.readString(tutorial);
        List<MatchResult> steps = STEP.matcher(page).results().toList();
        assertThat(steps)
                .as("every block of commands but the first, which sets the path, shows its output")
                .hasSize(page.split("```sh\n", -1).length - 2);

        DataDirectory data = new DataDirectory(root);
        for (MatchResult step : steps) {
            String commands = step.group(1);
            String shown = step.group(2);
            String printed = runInShell(data, AUTOLOAD.matcher(commands).replaceFirst(""));
            for (MatchResult call : AUTOLOAD.matcher(commands).results().toList()) {
                printed += data.run(shown.contains("error:") ? 1 : 0, arguments(call.group(1), root))
                        .all()
                        .replace(root + "/", "");
            }
            assertThat(withNotesSorted(withoutTimes(printed)))
                    .as("%s", commands)
                    .isEqualTo(withNotesSorted(withoutTimes(shown)));
        }
    }

    /** Returns what the commands printed. The files that they land are made older, so that no run waits for them. */
    private static String runInShell(DataDirectory data, String commands) throws Exception {
        ProcessBuilder builder = new ProcessBuilder("sh", "-ec", commands)
                .directory(data.root().toFile())
                .redirectErrorStream(true);
        builder.environment().put("SAMPLES", Path.of("samples").toAbsolutePath().toString());
        Process shell = builder.start();
        String printed = new String(shell.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(shell.waitFor()).as("%s", printed).isZero();
        for (String file : data.files("incoming")) {
            Files.setLastModifiedTime(
                    data.root().resolve("incoming").resolve(file),
                    FileTime.from(Instant.now().minusSeconds(5)));
        }
        return printed;
    }

    /** Makes paths under datasets/ absolute, because this process does not run in the data directory. */
    private static String[] arguments(String line, Path root) {
        return ARGUMENT.matcher(line)
                .results()
                .map(argument -> argument.group().replace("'", ""))
                .map(argument -> argument.startsWith("datasets/")
                        ? root.resolve(argument).toString()
                        : argument)
                .toArray(String[]::new);
    }

    /** Times differ from run to run, and with them the widths of a table's columns. */
    private static String withoutTimes(String output) {
        return output.replaceAll("\\d+\\.\\d s\\b|\\d+ \\w+ ago|just now", "TIME")
                .replaceAll(" +", " ");
    }

    /** Tables load in parallel, so the order of their notes differs from run to run. */
    private static String withNotesSorted(String output) {
        Iterator<String> notes =
                NOTE.matcher(output).results().map(MatchResult::group).sorted().iterator();
        return NOTE.matcher(output).replaceAll(note -> Matcher.quoteReplacement(notes.next()));
    }

    static List<Path> pages() throws IOException {
        try (Stream<Path> docs = Files.list(Path.of("docs"))) {
            return Stream.concat(Stream.of(Path.of("README.md"), Path.of("CHANGELOG.md")), docs)
                    .filter(file -> file.toString().endsWith(".md"))
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("pages")
    void linksLeadToFilesAndHeadings(Path page) throws IOException {
        for (MatchResult link : LINK.matcher(Files.readString(page)).results().toList()) {
            Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
            assertThat(target).exists();
            if (!link.group(2).isEmpty()) {
                assertThat(anchors(target)).as("headings of %s", target).contains(link.group(2));
            }
        }
    }

    private static List<String> anchors(Path page) throws IOException {
        return Files.readAllLines(page).stream()
                .filter(line -> line.startsWith("#"))
                .map(heading -> heading.replaceAll("^#+ |[^\\w -]", "")
                        .replace(' ', '-')
                        .toLowerCase(Locale.ROOT))
                .toList();
    }
}

package dev.autoload.acceptance.commands;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.support.DataDirectory;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Checks that the tutorial shows what its commands really print, and that the manual's links lead somewhere. */
class ManualTest {
    /** Matches a block of commands, and the block of their output that follows it. */
    private static final Pattern STEP = Pattern.compile("```sh\n([^`]*)```\n\n```text\n(.*?)```", Pattern.DOTALL);

    private static final Pattern AUTOLOAD = Pattern.compile("(?m)^autoload\\b(.*)\n\\z");
    private static final Pattern ARGUMENT = Pattern.compile("'[^']*'|\\S+");
    private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)#]*)#?([^)]*)\\)");

    @Test
    void tutorialPrintsWhatItShows(@TempDir Path root) throws Exception {
        String page = Files.readString(Path.of("docs/tutorial.md"));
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
                printed += data.run(shown.contains("error:") ? 1 : 0, arguments(call.group(1)))
                        .all();
            }
            assertThat(withoutTimes(printed)).as("%s", commands).isEqualTo(withoutTimes(shown));
        }
    }

    /** Returns what the commands printed. The files that they land are made older, so that no run waits for them. */
    private static String runInShell(DataDirectory data, String commands) throws Exception {
        Process shell = new ProcessBuilder("sh", "-ec", commands)
                .directory(data.root().toFile())
                .redirectErrorStream(true)
                .start();
        String printed = new String(shell.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(shell.waitFor()).as("%s", printed).isZero();
        for (String file : data.files("incoming")) {
            Files.setLastModifiedTime(
                    data.root().resolve("incoming").resolve(file),
                    FileTime.from(Instant.now().minusSeconds(5)));
        }
        return printed;
    }

    private static String[] arguments(String line) {
        return ARGUMENT.matcher(line)
                .results()
                .map(argument -> argument.group().replace("'", ""))
                .toArray(String[]::new);
    }

    /** Times differ from run to run, and with them the widths of a table's columns. */
    private static String withoutTimes(String output) {
        return output.replaceAll("\\d+\\.\\d s\\b|\\d+ \\w+ ago|just now", "TIME")
                .replaceAll(" +", " ");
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

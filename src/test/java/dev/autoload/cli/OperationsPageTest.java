package dev.autoload.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.problem.ErrorCode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class OperationsPageTest {
    private static final Path PAGE = Path.of("docs/operations.md");

    @Test
    void listsEveryErrorCode() throws IOException {
        String table = Arrays.stream(ErrorCode.values())
                .map(code -> "| `%s` | %s | %s |\n"
                        .formatted(code, code.owner().name().toLowerCase(Locale.ROOT), code.meaning()))
                .collect(Collectors.joining("", "| Code | Kind | Meaning |\n|---|---|---|\n", ""));
        String page = Files.readString(PAGE);
        String refreshed = page.replaceFirst(
                "(?s)(<!-- generated: codes -->\n).*?(<!-- end -->)", "$1" + Matcher.quoteReplacement(table) + "$2");
        if (Boolean.getBoolean("regenerate")) {
            Files.writeString(PAGE, refreshed);
        }

        assertThat(Files.readString(PAGE))
                .as("run this test with -Dregenerate")
                .contains(table)
                .isEqualTo(refreshed);
    }
}

package dev.autoload.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;

class PlainArgumentsTest {
    private static final List<String> WORDS =
            List.of("--root", "-q", "--quiet", "/srv/data", "status", "data", "-v", "@file", "", "--");

    @Test
    void whatItReadsPicocliReadsTheSame() {
        List<List<String>> lines = new ArrayList<>(List.of(List.of()));
        for (int i = 0; lines.get(i).size() < 3; i++) {
            for (String word : WORDS) {
                lines.add(Stream.concat(lines.get(i).stream(), Stream.of(word)).toList());
            }
        }
        int read = 0;
        for (List<String> args : lines) {
            GlobalOptions plain = new GlobalOptions();
            GlobalOptions general = new GlobalOptions();
            if (PlainArguments.read(args, plain)) {
                CommandLine line = new CommandLine(general).setExpandAtFiles(false);
                line.addSubcommand("status", CommandLine.Model.CommandSpec.create());
                assertThat(line.parseArgs(args.toArray(String[]::new)).hasSubcommand())
                        .isFalse();
                read++;
            }
            assertThat(plain).as("%s", args).usingRecursiveComparison().isEqualTo(general);
        }
        assertThat(read).isGreaterThan(20);
    }
}

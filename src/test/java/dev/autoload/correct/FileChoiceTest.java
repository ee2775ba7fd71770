package dev.autoload.correct;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.autoload.landing.Landed;
import dev.autoload.problem.AutoloadException;
import dev.autoload.spec.Application.Area;
import dev.autoload.support.LedgerFixture;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FileChoiceTest {
    @RegisterExtension
    final LedgerFixture data = new LedgerFixture();

    @BeforeEach
    void fillUnresolved() throws IOException {
        for (String path : List.of("shop/a.csv", "shop/b.csv", "bank/a.csv", "bank/2024/c.csv")) {
            data.write("datasets/unresolved/" + path, "1");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "b.csv, shop/b.csv",
        "c.csv, bank/2024/c.csv",
        "shop/a.csv, shop/a.csv",
        "datasets/unresolved/bank/a.csv, bank/a.csv",
        "unresolved/bank/a.csv, bank/a.csv"
    })
    void aFileIsNamedByAnyPathThatEndsInIt(String name, String file) throws IOException {
        assertThat(choose(name)).containsExactly(file);
    }

    @Test
    void noNameMeansAll() throws IOException {
        assertThat(choose()).hasSize(4);
    }

    @Test
    void theReasonsThatAShellPatternTakesAlongAreIgnored() throws IOException {
        assertThat(choose("b.csv", "b.csv.why.txt", "shop/b.csv")).containsExactly("shop/b.csv");
    }

    @ParameterizedTest
    @CsvSource({"a.csv, Several files", "d.csv, There is no file d.csv"})
    void aNameMustFitOneFile(String name, String message) {
        assertThatThrownBy(() -> choose(name))
                .isInstanceOf(AutoloadException.class)
                .hasMessageContaining(message);
    }

    private List<String> choose(String... names) throws IOException {
        FileChoice choice = new FileChoice(List.of(names), data.root.resolve("datasets"));
        return choice.among(data.areas, Area.UNRESOLVED).stream()
                .map(Landed::toString)
                .toList();
    }
}

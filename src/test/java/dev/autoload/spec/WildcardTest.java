package dev.autoload.spec;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WildcardTest {
    @ParameterizedTest
    @CsvSource({
        "*, a.b, true", "a?c, abc, true", "a?c, ac, false", "[a-c]x, bx, true", "[!a-c]x, bx, false", "[]]x, ]x, true",
        "a[, a[, true", "a\\*, a*, true", "a\\*, ab, false", "a.b, axb, false", "A, a, false", "[z-a], -, true"
    })
    void matchesAsTheShellDoes(String pattern, String name, boolean matches) {
        assertThat(Wildcard.of(pattern).matches(name)).isEqualTo(matches);
    }

    @Test
    void anEscapedNameMatchesOnlyItself() {
        Wildcard escaped = Wildcard.of(Wildcard.escape("a*[b]?\\"));
        assertThat(escaped.matches("a*[b]?\\")).isTrue();
        assertThat(escaped.matches("axb1\\")).isFalse();
    }
}

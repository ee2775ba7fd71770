package dev.autoload.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;

class ProgressBarTest {
    @Test
    void showsBytesAndTimeLeft() {
        assertThat(ProgressBar.line("shop.sale", 250_000_000, 1_000_000_000, Duration.ofSeconds(2)))
                .isEqualTo("shop.sale  " + "█".repeat(6) + "░".repeat(18) + "  250 MB of 1.0 GB, 6.0 s left");
    }

    @Test
    void startsAgainWhenTheFilesAreReadAgain() {
        assertThat(ProgressBar.line("shop.sale", 1_500, 1_000, Duration.ofSeconds(3)))
                .endsWith("500 B of 1.0 kB, 1.0 s left (pass 2)");
    }
}

package dev.autoload.progress;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.support.LedgerFixture;
import dev.autoload.target.CommitOutcome;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class TargetRetriesTest {
    @RegisterExtension
    final LedgerFixture data = new LedgerFixture();

    private int tries;

    @Test
    void aTargetThatStaysDownIsUnavailable() throws IOException {
        data.configure("retries: 1");

        assertThatThrownBy(() -> failWith(new IOException("Connection refused")))
                .isInstanceOfSatisfying(
                        AutoloadException.class,
                        failure -> assertThat(failure.code()).isEqualTo(ErrorCode.TARGET_UNAVAILABLE));
        assertThat(tries).isEqualTo(2);
    }

    @Test
    void aRefusalIsNotTriedAgain() {
        AutoloadException refusal = ErrorCode.SCRIPT_FAILED.exception("It failed.");

        assertThatThrownBy(() -> failWith(refusal)).isSameAs(refusal);
        assertThat(tries).isEqualTo(1);
    }

    private void failWith(Exception failure) throws IOException {
        new TargetRetries(data.specs.application(), RunListener.NONE).attempt(() -> {
            tries++;
            return new CommitOutcome.Unknown(failure).growthOrThrow();
        });
    }
}

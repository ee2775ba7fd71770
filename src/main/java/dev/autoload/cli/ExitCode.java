package dev.autoload.cli;

import dev.autoload.problem.ErrorCode;
import dev.autoload.progress.RunReport;
import java.util.List;

/** Lists the exit statuses that scripts rely on. */
final class ExitCode {
    static final int OK = 0;
    static final int FAILED = 1;
    static final int USAGE = 2;
    static final int LOCKED = 3;

    private ExitCode() {}

    static int of(List<RunReport.Failure> failures) {
        return failures.stream()
                .mapToInt(failure -> of(failure.problem().code()))
                .max()
                .orElse(OK);
    }

    static int of(ErrorCode code) {
        if (code == ErrorCode.LOCKED) {
            return LOCKED;
        }
        return code.owner() == ErrorCode.Owner.USER ? USAGE : FAILED;
    }
}

package dev.autoload.target;

import dev.autoload.problem.AutoloadException;
import java.io.IOException;

public sealed interface CommitOutcome {
    /** Returns by how many rows the table grew, or throws what went wrong. */
    long growthOrThrow() throws IOException;

    /** The change is in the table. The growth is negative when the table has fewer rows than before. */
    record Committed(long growth) implements CommitOutcome {
        @Override
        public long growthOrThrow() {
            return growth;
        }
    }

    /** Neither the rows nor the marker were committed, and another try would end the same way. */
    record Refused(AutoloadException reason) implements CommitOutcome {
        @Override
        public long growthOrThrow() {
            throw reason;
        }
    }

    /**
     * The change may or may not be in the table, and only the marker that {@link Target#describe} returns can tell.
     *
     * @param cause an {@code IOException} if another try may succeed, and otherwise an unchecked exception
     */
    record Unknown(Exception cause) implements CommitOutcome {
        @Override
        public long growthOrThrow() throws IOException {
            if (cause instanceof IOException passing) {
                throw passing;
            }
            throw (RuntimeException) cause;
        }
    }
}

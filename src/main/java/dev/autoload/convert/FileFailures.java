package dev.autoload.convert;

import dev.autoload.convert.reject.Reject;
import dev.autoload.convert.task.HeapGuard;
import dev.autoload.infer.ValueRules;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Problem;
import dev.autoload.problem.Words;
import dev.autoload.spec.MaxRejected;
import dev.autoload.spec.MetadataKeys;
import dev.autoload.spec.TableSpec;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

final class FileFailures {
    static final Problem NO_COLUMNS =
            ErrorCode.FILE_UNREADABLE.problem("The file's records have no columns, so no table can be made of it.");

    private static final int FEW_ROWS = 10;

    private FileFailures() {}

    /** Returns the problem that detection or a reader threw. Whatever is not the file's fault is thrown again. */
    static Problem of(RuntimeException thrown, ValueRules rules) throws IOException {
        if (thrown instanceof UncheckedIOException unchecked) {
            throw unchecked.getCause();
        }
        // Another file may have filled the heap, which the task finds out.
        if (HeapGuard.isLackOfMemory(thrown)) {
            throw thrown;
        }
        if (thrown instanceof AutoloadException known) {
            if (known.code().owner() != ErrorCode.Owner.DATA) {
                throw known;
            }
            return known.problem();
        }
        String detail = rules.secret() ? thrown.getClass().getName() : thrown.toString();
        return ErrorCode.FILE_UNREADABLE.problem("Reading the file failed unexpectedly (" + detail
                + "). If another program can open it, please report this; else ask for it to be sent again.");
    }

    /** Returns null when the file may load with so many rejects. */
    static @Nullable Problem ofRejects(FileResult result, TableSpec spec, boolean isOfStream) throws IOException {
        MaxRejected limit = spec.get(MetadataKeys.MAX_REJECTED);
        long footers = result.rejects().footers();
        long bad = result.rejected() - footers;
        // A stream is cut wherever it stands, so a piece of a few bad rows says nothing about the rest.
        boolean all = bad > (isOfStream ? FEW_ROWS : 0) && result.accepted() == 0;
        // Records of another kind do not count as bad rows, but a file with nothing else is the wrong file.
        long others = all ? 0 : result.rejects().otherRecords();
        if (!all && limit.allows(bad - others, result.read() - footers - others)) {
            return null;
        }
        Reject first =
                result.rejects().firstRecord().orElse(result.rejects().first(1).get(0));
        String example = " The first, on line " + first.id().line()
                + (first.column() == null ? "" : " in column '" + first.column() + "'") + ": " + first.reason();
        if (all) {
            return ErrorCode.FILE_ALL_REJECTED.problem(
                    "Every row was rejected (" + Words.count(result.rejected(), "row") + ")." + example
                            + " Correct the file or the spec, then retry the file.");
        }
        return ErrorCode.FILE_TOO_MANY_REJECTED.problem(
                "Of " + Words.count(result.read(), "row") + ", " + String.format(Locale.ROOT, "%,d", bad - others)
                        + " did not pass, and `maxRejected` is " + limit + "." + example
                        + " Correct the file or the spec, or load the good rows with `autoload retry --force`.");
    }
}

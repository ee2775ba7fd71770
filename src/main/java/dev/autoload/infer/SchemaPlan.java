package dev.autoload.infer;

import dev.autoload.problem.Notice;
import dev.autoload.problem.Problem;
import dev.autoload.spec.project.TableDocument;
import dev.autoload.spec.write.SpecChange;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Holds what a batch does to its table's spec, and how each of its files is to be read.
 *
 * @param files by index in the batch
 * @param reasons for inferred types that might surprise, by the final name of the column
 */
public record SchemaPlan(TableDocument document, Map<Integer, Verdict> files, Map<String, String> reasons) {
    /** A file has a plan or a failure, and both when it fails through the rows that this plan rejects. */
    public record Verdict(
            @Nullable FilePlan plan, @Nullable Problem failure, List<SpecChange> changes, List<Notice> notices) {
        static Verdict failed(Problem failure) {
            return new Verdict(null, failure, List.of(), List.of());
        }
    }
}

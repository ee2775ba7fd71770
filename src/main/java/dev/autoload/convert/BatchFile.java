package dev.autoload.convert;

import dev.autoload.convert.reject.RecordSelection;
import dev.autoload.format.Input;
import dev.autoload.infer.Binding;
import dev.autoload.infer.FilePlan;
import dev.autoload.infer.FolderColumn;
import dev.autoload.io.FileInfo;
import dev.autoload.spec.Attribute;
import dev.autoload.spec.LayoutFacts;
import dev.autoload.spec.SourceNames;
import java.io.IOException;
import java.io.Serializable;
import java.time.Instant;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Represents one file of a batch.
 *
 * @param lineageName what {@code _file} holds
 * @param facts how to read a replay file, in place of what the spec states
 * @param rejectsNullKeys whether a null in the spec's merge key rejects the row
 * @param filter records that fail it count as filtered, and are not checked
 * @param forced lifts holds, {@code maxRejected}, and the rule that a file whose rows are all rejected fails
 * @param own null for an ordinary file
 * @param retryName how {@code autoload retry} is to be told of the file, or of its archive
 * @param modified when the file or its archive was written; null if the input itself tells
 */
public record BatchFile(
        Input input,
        String lineageName,
        @Nullable String sheet,
        @Nullable LayoutFacts facts,
        boolean rejectsNullKeys,
        @Nullable RawTextFilter filter,
        RecordSelection selection,
        boolean forced,
        @Nullable SelfDescription own,
        String retryName,
        @Nullable Instant modified,
        GivenValues given)
        implements Serializable {
    /** Sees a record as the file has it. */
    public interface RawTextFilter extends Predicate<String>, Serializable {}

    /** Takes all of an ordinary file, under its own name. */
    public static BatchFile of(Input input, @Nullable String sheet) {
        return of(input, input.name(), sheet, null);
    }

    public static BatchFile of(Input input, String name, @Nullable String sheet, @Nullable LayoutFacts facts) {
        return new BatchFile(
                input, name, sheet, facts, false, null, RecordSelection.ALL, false, null, name, null, GivenValues.NONE);
    }

    BatchFile asForced() {
        return new BatchFile(
                input,
                lineageName,
                sheet,
                facts,
                rejectsNullKeys,
                filter,
                selection,
                true,
                own,
                retryName,
                modified,
                given);
    }

    BatchFile from(Input other) {
        return new BatchFile(
                other,
                lineageName,
                sheet,
                facts,
                rejectsNullKeys,
                filter,
                selection,
                forced,
                own,
                retryName,
                modified,
                given);
    }

    /** Returns none for change events and deliveries, whose folders are their writer's own. */
    List<FolderColumn> folders() {
        return own == null ? FolderColumn.in(lineageName) : List.of();
    }

    Instant lastWritten() throws IOException {
        return modified != null
                ? modified
                : input.location().stat().map(FileInfo::modified).orElseGet(Instant::now);
    }

    boolean isCorrection() {
        return selection instanceof RecordSelection.Corrections;
    }

    /** Returns the final names of the columns in which a null rejects the row. */
    List<String> requiredKey(FilePlan plan) {
        List<Attribute> attributes =
                plan.columns().stream().map(Binding::attribute).toList();
        List<String> ownKey = own == null ? List.of() : SourceNames.finalNames(attributes, own.key());
        return ownKey.isEmpty() && rejectsNullKeys ? plan.mergeKey() : ownKey;
    }
}

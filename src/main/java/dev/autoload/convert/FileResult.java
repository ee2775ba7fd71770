package dev.autoload.convert;

import dev.autoload.convert.event.EventTally;
import dev.autoload.convert.reject.FileRejects;
import dev.autoload.format.Layout;
import dev.autoload.format.ReplayForm;
import dev.autoload.ledger.Entries.SplitFigures;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Notice;
import dev.autoload.problem.Problem;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Holds what became of one file. Messages leave out its name.
 *
 * @param failure why none of its rows is in the parts. The counts of a file that failed through its rejects say how
 *     its rows fared; after any other failure they are 0.
 * @param noBytes whether the file was empty, which is no failure
 * @param layout null when the file was empty or none was found
 * @param absentColumns the final names of the stored top-level columns that no record of the file has, and that no
 *     script, default or folder fills. Empty for change events and deliveries.
 */
public record FileResult(
        @Nullable Problem failure,
        boolean noBytes,
        long read,
        long accepted,
        long rejected,
        long filtered,
        EventTally events,
        @Nullable Layout layout,
        List<Notice> notices,
        List<SplitFigures> splits,
        FileRejects rejects,
        List<String> absentColumns) {
    public FileResult {
        notices = List.copyOf(notices);
        splits = List.copyOf(splits);
        absentColumns = List.copyOf(absentColumns);
        if (read != accepted + rejected + filtered) {
            throw ErrorCode.COUNTS_DISAGREE.exception("Of " + read + " rows read, " + accepted + " were accepted, "
                    + rejected + " rejected and " + filtered + " filtered. Nothing was loaded; please report this.");
        }
    }

    public @Nullable ReplayForm replayForm() {
        return layout == null ? null : layout.replayForm();
    }

    FileResult with(@Nullable Problem other) {
        return new FileResult(
                other,
                noBytes,
                read,
                accepted,
                rejected,
                filtered,
                events,
                layout,
                notices,
                splits,
                rejects,
                absentColumns);
    }
}

package dev.autoload.convert;

import dev.autoload.convert.event.EventTally;
import dev.autoload.convert.reject.RejectLog;
import dev.autoload.format.RecordReader;
import dev.autoload.infer.ColumnEvidence;
import dev.autoload.ledger.Entries.SplitFigures;
import dev.autoload.problem.Problem;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * Holds what one reading of a split gave. Lines are counted from the split's start.
 *
 * @param failure what ended the reading, which is the file's fault only if the split's start is proved
 * @param ending null after a failure, and when only the head was read
 * @param judged whether every record was checked, and not only observed
 * @param refusedValues whether a record was rejected for one of its values, and not for its form
 * @param recordsOnLastLine how many started on the line that the next split goes on with
 */
record SplitOutcome(
        @Nullable Problem failure,
        RecordReader.@Nullable Ending ending,
        ColumnEvidence shown,
        boolean judged,
        boolean refusedValues,
        long accepted,
        long filtered,
        EventTally events,
        RejectLog.Written rejects,
        int recordsOnLastLine,
        SplitFigures figures)
        implements Serializable {}

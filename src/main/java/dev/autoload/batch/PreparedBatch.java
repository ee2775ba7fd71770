package dev.autoload.batch;

import java.io.IOException;
import java.util.OptionalLong;
import org.apache.commons.io.function.IOConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A batch that is ready to be committed, or to be shown.
 *
 * @param update null when the table stays as it is, as when all of the batch's files failed
 * @param records writes the batch's results to the ledger, in the transaction that comes before the commit
 * @param report tells the user of the results. It is given the number of rows by which the table grew, unless nothing
 *     was committed or the target's answer was lost.
 */
public record PreparedBatch(
        @Nullable TableUpdate update, IOConsumer<BatchRecords> records, IOConsumer<OptionalLong> report) {
    /** Reports the batch, and lets the command's next batch see the table as this one leaves it. */
    void conclude(OpenBatch batch, BatchReporter reporter, OptionalLong growth) throws IOException {
        if (update != null) {
            reporter.tellSpec(batch.table(), update.document());
            batch.table().advance(update.document(), update.change().definition(), batch.id());
        }
        report.accept(growth);
    }
}

package dev.autoload.convert;

import dev.autoload.convert.task.HeapGuard;
import dev.autoload.convert.task.Task;
import dev.autoload.format.HeapLimit;
import dev.autoload.format.Layout;
import dev.autoload.format.Split;
import dev.autoload.infer.FilePlan;
import dev.autoload.infer.ValueRules;
import dev.autoload.nested.FamilyWriter;
import dev.autoload.parquet.Part;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.LongConsumer;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/** Converts some splits, of one big file or of many small ones, into parts that they share. */
record ConvertTask(List<Piece> pieces, TaskOutput output, ValueRules rules) implements Task<ConvertTask.Result> {
    /**
     * @param plan null to gather evidence only
     * @param guessed whether the plan's types were inferred from less than the whole batch
     * @param sifts whether only the rows that the plan accepts give evidence
     * @param linesBefore how many lines the file has before the split; known only where rows get ids
     */
    record Piece(
            BatchFile file,
            int orderFile,
            Layout layout,
            Split split,
            @Nullable FilePlan plan,
            boolean guessed,
            boolean sifts,
            long linesBefore)
            implements Serializable {}

    record Result(List<SplitOutcome> outcomes, FamilyWriter.Parts parts) implements Serializable {}

    @Override
    public Result run(LongConsumer bytesDone) throws IOException {
        return runUpToDiskWait(bytesDone).get();
    }

    @Override
    public IOSupplier<Result> runUpToDiskWait(LongConsumer bytesDone) throws IOException {
        Optional<Result> together = HeapGuard.shared(() -> convert(pieces, bytesDone));
        Result result = together.isPresent() ? together.get() : convertEachAlone(bytesDone);
        return () -> {
            // Parts of the other shapes are written again before they reach a table.
            if (output.shape().isFinal()) {
                Part.sync(result.parts().all());
            }
            return result;
        };
    }

    /** Running out of memory does not tell which file was too much, so each piece is converted again by itself. */
    private Result convertEachAlone(LongConsumer bytesDone) throws IOException {
        List<SplitOutcome> outcomes = new ArrayList<>();
        List<FamilyWriter.Parts> parts = new ArrayList<>();
        for (Piece piece : pieces) {
            Optional<Result> own = HeapGuard.alone(() -> convert(List.of(piece), bytesDone));
            if (own.isPresent()) {
                outcomes.addAll(own.get().outcomes());
                parts.add(own.get().parts());
            } else {
                outcomes.add(new SplitPass(piece).outcome(HeapLimit.exceededBy("A record"), 0));
            }
        }
        return new Result(outcomes, FamilyWriter.Parts.together(parts));
    }

    private Result convert(List<Piece> some, LongConsumer bytesDone) throws IOException {
        List<SplitOutcome> outcomes = new ArrayList<>();
        try (PartRows rows = new PartRows(output)) {
            for (Piece piece : some) {
                if (Thread.currentThread().isInterrupted()) {
                    throw new InterruptedIOException("The conversion was interrupted");
                }
                outcomes.add(new SplitPass(piece, rows, bytesDone).run(rules, 0));
            }
            return new Result(outcomes, rows.finishUnsynced());
        }
    }
}

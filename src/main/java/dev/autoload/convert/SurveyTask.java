package dev.autoload.convert;

import dev.autoload.convert.task.HeapGuard;
import dev.autoload.convert.task.Task;
import dev.autoload.format.HeapLimit;
import dev.autoload.format.Input;
import dev.autoload.format.Layout;
import dev.autoload.format.ReadOptions;
import dev.autoload.format.Split;
import dev.autoload.format.detect.Formats;
import dev.autoload.format.unpivot.UnpivotedLayout;
import dev.autoload.infer.ColumnEvidence;
import dev.autoload.infer.ValueRules;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Problem;
import dev.autoload.spec.Unpivot;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Detects one file's layout, cuts it into splits, and reads its head for a first guess at its types. */
record SurveyTask(
        BatchFile file, ReadOptions options, ValueRules rules, Workload workload, boolean mayBeSplit, long headRecords)
        implements Task<SurveyTask.Survey> {
    /** With neither a failure nor a layout, the file has no bytes. */
    record Survey(
            @Nullable Problem failure, @Nullable Layout layout, long sizeBytes, List<Split> splits, ColumnEvidence head)
            implements Serializable {
        static Survey withoutLayout(@Nullable Problem failure) {
            return new Survey(failure, null, 0, List.of(), ColumnEvidence.nothing());
        }
    }

    @Override
    public Survey run(LongConsumer bytesDone) throws IOException {
        Optional<Survey> survey = HeapGuard.shared(this::survey);
        return (survey.isPresent() ? survey : HeapGuard.alone(this::survey))
                .orElseGet(() -> Survey.withoutLayout(HeapLimit.exceededBy("A record")));
    }

    private Survey survey() throws IOException {
        try {
            SelfDescription own = file.own();
            Input input = own == null ? file.input().heldIfSmall() : file.input();
            if (Formats.isEmpty(input)) {
                return Survey.withoutLayout(null);
            }
            Layout layout =
                    own == null ? Formats.detect(input, options) : own.layout().of(input);
            Unpivot unpivot = file.facts() == null ? rules.unpivot() : null;
            if (unpivot != null && own != null) {
                throw ErrorCode.SPEC_INVALID.exception(
                        unpivot.place()
                                + ": 'unpivot' cannot apply to a source's delivery, whose key is that of its own rows. Remove it.");
            }
            layout = unpivot == null ? layout : UnpivotedLayout.of(layout, unpivot, options);
            long size = layout.sizeBytes(input);
            // The id of a row follows from its line in the whole file.
            boolean knowsLines = file.given().idSeed() == null || LineCountTask.suits(file, layout);
            int count = mayBeSplit && knowsLines ? workload.splitCount(size) : 1;
            List<Split> splits = count > 1 ? layout.splits(input, count) : List.of(Split.WHOLE_FILE);
            ConvertTask.Piece head =
                    new ConvertTask.Piece(file.from(input), 0, layout, Split.WHOLE_FILE, null, false, false, 0);
            // What goes wrong in the head goes wrong again in the full pass, which judges it.
            ColumnEvidence shown = new SplitPass(head).run(rules, headRecords).shown();
            return new Survey(null, layout, size, splits, shown);
        } catch (RuntimeException thrown) {
            return Survey.withoutLayout(FileFailures.of(thrown, rules));
        }
    }
}

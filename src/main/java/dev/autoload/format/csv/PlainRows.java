package dev.autoload.format.csv;

import dev.autoload.format.Input;
import dev.autoload.format.Layout;
import dev.autoload.format.RecordReader;
import dev.autoload.format.ReplayForm;
import dev.autoload.format.Split;
import dev.autoload.format.text.TextEncoding;
import dev.autoload.format.text.TextReader;
import dev.autoload.format.text.TextWindow;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Notice;
import dev.autoload.problem.Problem;
import dev.autoload.spec.FileFormat;
import dev.autoload.spec.LayoutFacts;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Delimited text that a program wrote: every line that is not blank is a record, with as many fields as it has. Nothing
 * is taken for a header, a title or a footer.
 */
public record PlainRows(Dialect dialect, TextEncoding encoding) implements Layout {
    @Override
    public LayoutFacts facts() {
        return new LayoutFacts(
                FileFormat.DSV, encoding.name(), dialect.separator(), null, null, null, null, null, null, null);
    }

    @Override
    public List<Notice> notices() {
        return List.of();
    }

    @Override
    public List<Split> splits(Input input, int count) throws IOException {
        return encoding.splits(input, count);
    }

    @Override
    public RecordReader open(Input input, Split split) throws IOException {
        return new Rows(
                encoding.open(input, split.start()), split, input.limits().maxColumns());
    }

    @Override
    public ReplayForm replayForm() {
        return new ReplayForm("csv", "", "", new PlainRows(dialect, TextEncoding.UTF_8).facts());
    }

    private final class Rows extends TextReader {
        private final Tokenizer tokenizer;
        private final int maxColumns;

        Rows(TextWindow window, Split split, int maxColumns) {
            super(window, split, 0, 0);
            this.tokenizer = new Tokenizer(window, dialect, maxColumns);
            this.maxColumns = maxColumns;
        }

        @Override
        protected boolean readRecord() throws IOException {
            if (!tokenizer.next()) {
                return false;
            }
            line = lineEnds + 1;
            lineEnds += tokenizer.lineEnds();
            return true;
        }

        @Override
        protected boolean isEmpty() {
            return tokenizer.start() == tokenizer.end();
        }

        @Override
        protected boolean nextRow() throws IOException {
            while (window.offset() < split.end() && readRecord()) {
                if (!isEmpty()) {
                    fault = flaw();
                    if (fault == null) {
                        tokenizer.copyTo(record, tokenizer.fields().count());
                    }
                    return true;
                }
            }
            return false;
        }

        private @Nullable Problem flaw() {
            if (!tokenizer.isComplete()) {
                return ErrorCode.ROW_UNCLOSED_QUOTE.problem("A quote is opened and never closed.");
            }
            if (tokenizer.fields().count() > maxColumns) {
                return ErrorCode.ROW_TOO_MANY_FIELDS.problem("The row has more fields than `maxColumns` allows.");
            }
            return window.isText(tokenizer.start(), tokenizer.end()) ? null : encoding.badBytes();
        }

        @Override
        public String rawText() {
            return tokenizer.rawText();
        }
    }
}

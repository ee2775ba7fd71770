package dev.autoload.convert;

import dev.autoload.format.Input;
import dev.autoload.format.LayoutFacts;
import dev.autoload.problem.Problem;
import dev.autoload.spec.TableDocument;
import dev.autoload.spec.TableSpec;
import dev.autoload.type.DataType;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How one file would be read: by the reader and the parser that load it. Writes nothing. */
@SuppressWarnings("DoNotCallSuggester")
public final class Preview {
    /** The reason says why the column has its type, where that might surprise. */
    public record Column(
            String name,
            String source,
            DataType type,
            @Nullable String reason) {}

    public enum Values {
        /**
         * {@code String}, {@code Boolean}, {@code Long}, {@code Float}, {@code Double}, {@code BigDecimal},
         * {@code LocalDate}, {@code Instant}, {@code byte[]}, a {@code List}, or for a struct a {@code Map} in order.
         */
        TYPED,
        /** Each field's text, JSON where it is nested; null where the record has none. */
        RAW
    }

    @FunctionalInterface
    public interface RowVisitor {
        void accept(List<@Nullable Object> row) throws IOException;
    }

    /** A record as {@link #listRecords} finds it. */
    public record Listed(
            RecordId id, String rawText, @Nullable Problem fault) {}

    @FunctionalInterface
    public interface RecordVisitor {
        void accept(Listed record) throws IOException;
    }

    private Preview() {}

    /** Reads the whole file once. The document is that of the table which would take the file; it need have no spec. */
    public static Preview of(Input input, TableDocument document, @Nullable String sheet) throws IOException {
        throw new UnsupportedOperationException();
    }

    /** The records of a replay file, good and bad, with the ids that a {@link Selection} knows them by. */
    public static void listRecords(Input input, LayoutFacts facts, TableSpec spec, RecordVisitor visitor)
            throws IOException {
        throw new UnsupportedOperationException();
    }

    /** Why the file would fail, its counts, its notices and its first rejects. */
    public FileResult result() {
        throw new UnsupportedOperationException();
    }

    /** {@link LayoutFacts#NONE} when the layout was not found. */
    public LayoutFacts facts() {
        throw new UnsupportedOperationException();
    }

    /** Without scripts and ignored attributes. A file that would fail through its rejects still has columns and rows. */
    public List<Column> columns() {
        throw new UnsupportedOperationException();
    }

    /** Streams the first accepted rows, and every record rejected before the last of them. */
    public void readRows(long limit, Values values, RowVisitor rows, Rejects.Visitor rejects) throws IOException {
        throw new UnsupportedOperationException();
    }
}

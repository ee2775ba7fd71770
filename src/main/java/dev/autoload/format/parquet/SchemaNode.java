package dev.autoload.format.parquet;

import static dev.autoload.format.typed.TypedErrors.require;

import dev.autoload.format.typed.RecordBuilder;
import dev.autoload.type.DataType;
import dev.autoload.type.Field;
import dev.autoload.type.ValueKind;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.apache.parquet.VersionParser;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.impl.ColumnReaderImpl;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.io.api.PrimitiveConverter;
import org.jspecify.annotations.Nullable;

/**
 * A part of the schema, which puts its value together from the levels of the columns under it. The first column shows
 * the value's shape, and each of the others is checked against that, so damaged levels cannot shift values between rows.
 */
sealed interface SchemaNode {
    DataType type();

    Leaf firstLeaf();

    /** Adds the next value where the builder points. Its first entry must have this repetition level. */
    void read(RecordBuilder out, int repetition);

    /** Passes the entry that each column has for an absent value. */
    void skip(int repetition, int definition);

    /** A value that is null below this definition level. */
    record Optional(DataType type, Leaf firstLeaf, SchemaNode present, int definition) implements SchemaNode {
        @Override
        public void read(RecordBuilder out, int repetition) {
            if (firstLeaf.definition() >= definition) {
                present.read(out, repetition);
            } else {
                out.nothing();
                skip(repetition, definition - 1);
            }
        }

        @Override
        public void skip(int repetition, int level) {
            present.skip(repetition, level);
        }
    }

    /** A list that is empty below this definition level, and goes on at this repetition level. */
    record Repeated(DataType type, Leaf firstLeaf, SchemaNode element, int definition, int ownRepetition)
            implements SchemaNode {
        @Override
        public void read(RecordBuilder out, int repetition) {
            int list = out.container(ValueKind.ARRAY);
            if (firstLeaf.definition() < definition) {
                skip(repetition, definition - 1);
                return;
            }
            element.read(out.at(list, ""), repetition);
            while (!firstLeaf.isExhausted() && firstLeaf.repetition() == ownRepetition) {
                element.read(out.at(list, ""), ownRepetition);
            }
        }

        @Override
        public void skip(int repetition, int level) {
            element.skip(repetition, level);
        }
    }

    record Group(DataType.Struct type, Leaf firstLeaf, List<SchemaNode> fields) implements SchemaNode {
        @Override
        public void read(RecordBuilder out, int repetition) {
            readFields(out, out.container(ValueKind.OBJECT), repetition);
        }

        void readFields(RecordBuilder out, int object, int repetition) {
            List<Field> names = type.fields();
            for (int i = 0; i < fields.size(); i++) {
                SchemaNode field = fields.get(i);
                out.at(object, names.get(i).name());
                // This is the commonest field by far, so it is spared three calls through the interface.
                if (field instanceof Optional optional && optional.present() instanceof Leaf leaf) {
                    leaf.readOptional(out, repetition);
                } else {
                    field.read(out, repetition);
                }
            }
        }

        @Override
        public void skip(int repetition, int definition) {
            for (SchemaNode field : fields) {
                field.skip(repetition, definition);
            }
        }
    }

    /** A column, and how far it has been read. */
    final class Leaf implements SchemaNode {
        private final ColumnDescriptor descriptor;
        private final ScalarDecoder scalar;
        private @Nullable ColumnReader column;
        private long entriesLeft;

        Leaf(ColumnDescriptor descriptor, ScalarDecoder scalar) {
            this.descriptor = descriptor;
            this.scalar = scalar;
        }

        void open(PageReader pages, VersionParser.@Nullable ParsedVersion writer) {
            column = new ColumnReaderImpl(descriptor, pages, new PrimitiveConverter() {}, writer);
            entriesLeft = pages.getTotalValueCount();
        }

        ColumnDescriptor descriptor() {
            return descriptor;
        }

        boolean isExhausted() {
            return entriesLeft == 0;
        }

        int definition() {
            return column().getCurrentDefinitionLevel();
        }

        int repetition() {
            return column().getCurrentRepetitionLevel();
        }

        @Override
        public DataType type() {
            return scalar.type();
        }

        @Override
        public Leaf firstLeaf() {
            return this;
        }

        @Override
        public void read(RecordBuilder out, int repetition) {
            expect(repetition, descriptor.getMaxDefinitionLevel());
            scalar.transfer().accept(column(), out);
            column().consume();
        }

        @Override
        public void skip(int repetition, int definition) {
            expect(repetition, definition);
            column().consume();
        }

        /** Returns what the decoder makes of the next value, which is present. */
        Object take(int repetition, Function<ColumnReader, Object> decoder) {
            expect(repetition, descriptor.getMaxDefinitionLevel());
            Object value = decoder.apply(column());
            column().consume();
            return value;
        }

        void readOptional(RecordBuilder out, int repetition) {
            if (definition() == descriptor.getMaxDefinitionLevel()) {
                read(out, repetition);
            } else {
                out.nothing();
                skip(repetition, descriptor.getMaxDefinitionLevel() - 1);
            }
        }

        private void expect(int repetition, int definition) {
            require(
                    entriesLeft-- > 0 && repetition() == repetition && definition() == definition,
                    "columns that agree on the shape of a row");
        }

        private ColumnReader column() {
            return Objects.requireNonNull(column);
        }
    }
}

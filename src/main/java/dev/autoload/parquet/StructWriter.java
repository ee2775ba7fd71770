package dev.autoload.parquet;

import dev.autoload.type.DataType;
import dev.autoload.type.Field;
import java.util.List;

final class StructWriter extends ValueWriter {
    private final ValueWriter[] fields;
    private final ContainerBlock block;

    /** Adds the buffers of its leaves to {@code columns}, in schema order. */
    StructWriter(DataType.Struct type, Nesting nesting, List<ColumnBuffer> columns) {
        super(nesting);
        if (type.fields().isEmpty()) {
            throw new IllegalArgumentException("Parquet cannot store a struct with no fields: '" + nesting + "'");
        }
        int firstLeaf = columns.size();
        fields = new ValueWriter[type.fields().size()];
        for (int i = 0; i < fields.length; i++) {
            Field field = type.fields().get(i);
            fields[i] = writerOf(field.type(), nesting.field(field.name()), columns);
        }
        block = new ContainerBlock(nesting, columns.subList(firstLeaf, columns.size()));
    }

    static ValueWriter writerOf(DataType type, Nesting nesting, List<ColumnBuffer> columns) {
        if (type instanceof DataType.Struct struct) {
            return new StructWriter(struct, nesting, columns);
        }
        if (type instanceof DataType.ListOf list) {
            return new ListWriter(list, nesting, columns);
        }
        ColumnBuffer column = new ColumnBuffer(Leaf.of(type, nesting));
        columns.add(column);
        return new ScalarWriter(column, nesting);
    }

    @Override
    public void beginStruct() {
        claim();
    }

    @Override
    public ValueWriter field(int index) {
        return fields[index];
    }

    @Override
    public void endStruct() {
        for (ValueWriter field : fields) {
            field.settle();
        }
    }

    @Override
    public boolean beginContainers(int[] sizes) {
        block.begin();
        return true;
    }

    @Override
    public void endContainers(int[] sizes) {
        int structs = ContainerBlock.countInner(sizes);
        endRows(structs);
        if (structs < sizes.length) {
            block.end(sizes);
        }
        endedValues += sizes.length;
    }

    /** A field that was given nothing is null in all of the rows. */
    void endRows(int count) {
        for (ValueWriter field : fields) {
            field.endBlock(count);
        }
    }

    @Override
    void writeAbsent(int level) {
        for (ValueWriter field : fields) {
            field.writeAbsent(level);
        }
    }

    @Override
    void reset() {
        super.reset();
        for (ValueWriter field : fields) {
            field.reset();
        }
    }
}

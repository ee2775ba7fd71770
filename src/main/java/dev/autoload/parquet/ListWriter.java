package dev.autoload.parquet;

import dev.autoload.type.DataType;
import java.util.List;

/** A list in Parquet's standard form of three levels. */
final class ListWriter extends ValueWriter {
    private final DataType.ListOf type;
    private final ValueWriter element;
    private final ContainerBlock block;
    private boolean hasElements;
    private int elementRepetition;

    ListWriter(DataType.ListOf type, Nesting nesting, List<ColumnBuffer> columns) {
        super(nesting);
        this.type = type;
        int firstLeaf = columns.size();
        this.element = StructWriter.writerOf(type.element(), nesting.elementOf(this), columns);
        this.block = new ContainerBlock(nesting, columns.subList(firstLeaf, columns.size()));
    }

    DataType.ListOf type() {
        return type;
    }

    /** Returns the repetition half of the level with which the current element starts. */
    int elementRepetition() {
        return elementRepetition;
    }

    @Override
    public void beginList() {
        claim();
        hasElements = false;
    }

    @Override
    public ValueWriter nextElement() {
        if (hasElements) {
            element.settle();
            elementRepetition = element.nesting.repetition() << Nesting.REPETITION_SHIFT;
        } else {
            hasElements = true;
            elementRepetition = nesting.level(0);
        }
        return element;
    }

    @Override
    public void endList() {
        if (hasElements) {
            element.settle();
        } else {
            element.writeAbsent(nesting.level(nesting.definition()));
        }
    }

    @Override
    public boolean beginContainers(int[] sizes) {
        elementRepetition = 0;
        block.begin();
        return true;
    }

    @Override
    public ValueWriter elements() {
        return element;
    }

    @Override
    public void endContainers(int[] sizes) {
        element.endBlock(ContainerBlock.countInner(sizes));
        block.end(sizes);
        endedValues += sizes.length;
    }

    @Override
    void writeAbsent(int level) {
        element.writeAbsent(level);
    }

    @Override
    void reset() {
        super.reset();
        element.reset();
    }
}

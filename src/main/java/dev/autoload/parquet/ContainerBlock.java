package dev.autoload.parquet;

import java.util.List;

/**
 * Lets the leaves under a struct or a list be written a column at a time. They are first written as if each struct or
 * element were a row. Afterwards their levels are given the nulls, the empty lists and the repetitions.
 */
final class ContainerBlock {
    private final Nesting nesting;
    private final ColumnBuffer[] leaves;
    private final int[] firstLevels;

    ContainerBlock(Nesting nesting, List<ColumnBuffer> leaves) {
        this.nesting = nesting;
        this.leaves = leaves.toArray(new ColumnBuffer[0]);
        this.firstLevels = new int[this.leaves.length];
    }

    /** Counts the structs that are not null, or the elements of all lists. */
    static int countInner(int[] sizes) {
        int count = 0;
        for (int size : sizes) {
            count += Math.max(size, 0);
        }
        return count;
    }

    void begin() {
        for (int i = 0; i < leaves.length; i++) {
            firstLevels[i] = leaves[i].levelCount();
        }
    }

    /** Takes the sizes of {@link OutputCell#endContainers}. */
    void end(int[] sizes) {
        for (int i = 0; i < leaves.length; i++) {
            spread(leaves[i], leaves[i].takeLevels(firstLevels[i]), sizes);
        }
    }

    private void spread(ColumnBuffer leaf, int[] levels, int[] sizes) {
        int repeated = (nesting.repetition() + 1) << Nesting.REPETITION_SHIFT;
        int at = 0;
        for (int size : sizes) {
            if (size <= 0) {
                leaf.addLevel(size < 0 ? nesting.definition() - 1 : nesting.definition());
            }
            for (int element = 0; element < size; element++) {
                leaf.addLevel(levels[at++] | (element == 0 ? 0 : repeated));
                // An entry that has a repetition already continues a list inside this element.
                while (at < levels.length && levels[at] > Nesting.DEFINITION_MASK) {
                    leaf.addLevel(levels[at++]);
                }
            }
        }
    }
}

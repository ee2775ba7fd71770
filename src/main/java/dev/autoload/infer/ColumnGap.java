package dev.autoload.infer;

import java.util.ArrayList;
import java.util.List;

/** Between two columns that kept their order, a file lacks the columns that are gone, and has unknown ones that have come. */
record ColumnGap(List<TableColumn> gone, List<FileColumn> come) {
    /**
     * Finds where unknown columns stand in the place of missing ones, which is nowhere if the others have moved. A spec
     * gains its attributes at the end, wherever the file had them, so a few of its last ones may be out of order.
     */
    static List<ColumnGap> in(ColumnMatch match) {
        List<FileColumn> unknown = match.unknownInFile();
        if (unknown.isEmpty()) {
            return List.of();
        }
        List<ColumnGap> gaps = new ArrayList<>();
        List<TableColumn> gone = new ArrayList<>();
        int after = 0;
        for (int i = 0; i < match.targets().size(); i++) {
            FileColumn source = match.sourceOf(i);
            if (source == null) {
                gone.add(match.targets().get(i));
            } else if (source.folder() == null) {
                if (source.position() < after) {
                    break;
                }
                gaps.add(gap(gone, unknown, after, source.position()));
                gone.clear();
                after = source.position();
            }
        }
        int inOrder = gaps.size();
        gaps.add(gap(gone, unknown, after, Integer.MAX_VALUE));
        return inOrder < match.sharedCount() && inOrder * 2 <= match.sharedCount()
                ? List.of()
                : gaps.stream().filter(gap -> !gap.come().isEmpty()).toList();
    }

    // A blank name over no values is what a stray separator leaves.
    private static ColumnGap gap(List<TableColumn> gone, List<FileColumn> unknown, int after, int before) {
        if (gone.isEmpty()) {
            return new ColumnGap(List.of(), List.of());
        }
        List<FileColumn> come = unknown.stream()
                .filter(source -> source.position() > after && source.position() < before)
                .filter(source ->
                        !source.specName().isBlank() || !source.shown().holdsOnlyNulls())
                .toList();
        return new ColumnGap(List.copyOf(gone), come);
    }
}

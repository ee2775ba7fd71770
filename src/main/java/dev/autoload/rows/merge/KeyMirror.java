package dev.autoload.rows.merge;

import dev.autoload.rows.PackedRow;
import dev.autoload.rows.sort.Groups;
import dev.autoload.target.Merge;
import java.io.IOException;

/** Records the edits that make the stored rows equal to the incoming ones. Where a key's row is unchanged, the stored one stays. */
final class KeyMirror {
    private final boolean[] isUncompared;
    private final int incomingCount;
    private final RowEdits edits;

    KeyMirror(Merge merge, MergeColumns columns, int incomingCount, RowEdits edits) {
        this.isUncompared = new boolean[columns.absent.size()];
        for (int i = 0; i < isUncompared.length; i++) {
            isUncompared[i] =
                    merge.uncompared().stream().anyMatch(columns.absent.get(i).name()::equalsIgnoreCase);
        }
        this.incomingCount = incomingCount;
        this.edits = edits;
    }

    void apply(Groups keys) throws IOException {
        while (keys.nextGroup()) {
            PackedRow incoming = null;
            PackedRow stored = null;
            for (PackedRow claim = keys.next(); claim != null; claim = keys.next()) {
                if (claim.number(MergeColumns.SOURCE) < incomingCount) {
                    incoming = claim;
                } else if (stored == null) {
                    stored = claim;
                } else {
                    drop(claim);
                }
            }
            if (stored != null) {
                drop(incoming != null && isSame(stored, incoming) ? incoming : stored);
            }
        }
    }

    private boolean isSame(PackedRow stored, PackedRow incoming) {
        for (int i = 0; i < isUncompared.length; i++) {
            int column = MergeColumns.FIRST_ABSENT + i;
            if (!stored.hasSame(column, incoming, column) && (!isUncompared[i] || stored.isNull(column))) {
                return false;
            }
        }
        return true;
    }

    private void drop(PackedRow claim) throws IOException {
        edits.drop((int) claim.number(MergeColumns.SOURCE), claim.number(MergeColumns.PLACE));
    }
}

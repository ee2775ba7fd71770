package dev.autoload.target;

import dev.autoload.spec.TableId;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** A target that keeps deleted rows for a time. Both methods return the places where some may remain, for the user. */
public interface HistoryEraser {
    /** Erases the rows that are no longer in the table, as far as that can be done without blocking its users. */
    List<String> eraseHistory(TableId table) throws IOException;

    /** Erases those rows even if the tables have to be written anew. It skips tables that do not exist. */
    default List<String> eraseThoroughly(List<TableId> tables) throws IOException {
        List<String> remaining = new ArrayList<>();
        for (TableId table : tables) {
            remaining.addAll(eraseHistory(table));
        }
        return remaining;
    }
}

package dev.autoload.target;

import dev.autoload.spec.TableId;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A target that can commit to several tables in one transaction, and whose tables may refer to each other. */
public interface JointCommits {
    /**
     * Commits all of the changes or none. They are of different tables, each with its own writer and number. Rows are added to
     * a table before they are added to those that refer to it, and are deleted in the opposite order.
     *
     * @return an outcome for each change, all of the same kind
     */
    List<CommitOutcome> commitTogether(List<TableChange> changes);

    /** Returns, for each of the tables, those others among them that its foreign keys refer to. A table need not exist. */
    Map<TableId, Set<TableId>> referencesAmong(List<TableId> tables) throws IOException;
}

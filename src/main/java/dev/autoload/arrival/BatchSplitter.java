package dev.autoload.arrival;

import dev.autoload.intake.Rules;
import dev.autoload.landing.Areas;
import dev.autoload.ledger.Ledger;
import dev.autoload.spec.MetadataKeys;
import dev.autoload.spec.TableId;
import dev.autoload.spec.TableSpec;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Cuts a plan into commits. */
public record BatchSplitter(Ledger ledger, Areas areas) {
    /**
     * Returns the longest start of the plan for which one commit gives what a commit for each file would. It never
     * parts the files of a unit, nor a file from those that are held on its account.
     */
    public List<PlannedFile> startOf(List<PlannedFile> plan, Rules rules, int atMost) throws IOException {
        TableSpec spec = rules.spec();
        boolean eachAlone = !spec.expectations().isEmpty()
                || !spec.presql().isEmpty()
                || !spec.postsql().isEmpty();
        int limit = eachAlone ? 1 : Math.min(atMost, spec.get(MetadataKeys.MAX_FILES_PER_BATCH));
        return startWithin(plan, rules, limit);
    }

    /** Returns the longest start of the plan that one commit can apply, even if the spec has checks or statements for each file. */
    public List<PlannedFile> startAsOne(List<PlannedFile> plan, Rules rules) throws IOException {
        return startWithin(plan, rules, Integer.MAX_VALUE);
    }

    private List<PlannedFile> startWithin(List<PlannedFile> plan, Rules rules, int limit) throws IOException {
        TableSpec spec = rules.spec();
        List<PlannedFile> batch = new ArrayList<>();
        PlannedFile last = null;
        int loading = 0;
        for (PlannedFile planned : plan) {
            PlannedFile next = checked(planned, spec.id());
            boolean isNewUnit = next.loads() && (last == null || last.unit() != next.unit());
            if (isNewUnit
                    && !batch.isEmpty()
                    && (next.replacesPlannedFile()
                            || (last != null && (loading >= limit || !canFollow(last, next, rules))))) {
                break;
            }
            batch.add(next);
            loading += next.loads() ? 1 : 0;
            last = next.loads() ? next : last;
        }
        return batch;
    }

    private static boolean canFollow(PlannedFile last, PlannedFile next, Rules rules) {
        boolean mayStartOver =
                last.isLogSnapshot() && !rules.spec().attributes().isEmpty();
        return last.goesWith(next)
                && !last.strategy().overwrites()
                && !mayStartOver
                && !next.isLogSnapshot()
                && !last.file().isGap()
                && !next.file().isGap()
                && last.needsHistoryRewrite(rules) == next.needsHistoryRewrite(rules);
    }

    /** Applies the holds that depend on what earlier batches of this run have loaded. */
    public PlannedFile checked(PlannedFile planned, TableId table) throws IOException {
        PlannedFile file = new MendedParts(ledger, table).checked(planned);
        return file.loads() ? new DeliveryOrder(ledger, areas).checked(table, file) : file;
    }
}

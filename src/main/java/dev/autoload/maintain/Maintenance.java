package dev.autoload.maintain;

import dev.autoload.arrival.GrownFiles;
import dev.autoload.ledger.Ledger;
import dev.autoload.ledger.Retention;
import dev.autoload.progress.RunListener;
import dev.autoload.progress.RunReport;
import dev.autoload.spec.Application;
import dev.autoload.spec.ApplicationKeys;
import dev.autoload.spec.Scope;
import dev.autoload.spec.TableId;
import dev.autoload.target.UpkeepPlan;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import org.apache.commons.io.function.IOConsumer;

/** Compacts tables, and applies the retentions. Each step is safe to cut short and to repeat, and reports its failure. */
public record Maintenance(
        Application application,
        Ledger ledger,
        TableUpkeep tables,
        ArchiveRetention archive,
        GrownFiles grown,
        RunReport report,
        RunListener listener) {
    public List<Chore.Done> carryOut(Scope scope) {
        return run(scope, UpkeepPlan::carryOut, grown::restage);
    }

    /** Works out the same plans as {@link #carryOut}, and changes nothing. */
    public List<Chore.Done> plan(Scope scope) {
        return run(scope, plan -> {}, grown::announce);
    }

    // Each plan goes to the executor before the next is made, since compacting a table changes what is old in it.
    private List<Chore.Done> run(
            Scope scope, IOConsumer<UpkeepPlan> executor, Consumer<List<GrownFiles.Grown>> ifGrown) {
        ChoreRunner chores = new ChoreRunner(executor, application, report, listener);
        tables.run(scope, chores);
        chores.attempt("archive", () -> ifGrown.accept(grown.findAll(scope)));
        chores.cutoff(ApplicationKeys.RETENTION_ARCHIVE)
                .ifPresent(before -> chores.attempt("archive", () -> archive.expire(scope, before, chores)));
        chores.cutoff(ApplicationKeys.RETENTION_LEDGER)
                .ifPresent(before -> chores.attempt("ledger", () -> expireLedger(scope, before, chores)));
        return chores.done();
    }

    private void expireLedger(Scope scope, Instant before, ChoreRunner chores) throws IOException {
        Retention retention = ledger.retention();
        List<TableId> inScope = retention.tables().stream().filter(scope::has).toList();
        long records = inScope.stream()
                .mapToLong(table -> retention.countDetails(table, before))
                .sum();
        chores.executeAndCount("ledger", Chore.LEDGER_RECORDS, new UpkeepPlan(records, 0, () -> {
            for (TableId table : inScope) {
                retention.dropDetails(table, before);
            }
        }));
    }
}

package dev.autoload.correct;

import dev.autoload.archive.TableHistory;
import dev.autoload.batch.BatchExecutor;
import dev.autoload.batch.FileRemover;
import dev.autoload.feed.ArchiveFeeds;
import dev.autoload.intake.Loaded;
import dev.autoload.intake.Rules;
import dev.autoload.landing.DeliveryFolder;
import dev.autoload.landing.FileName;
import dev.autoload.ledger.Ledger;
import dev.autoload.ledger.LedgerFile;
import dev.autoload.ledger.TableAddress;
import dev.autoload.problem.ErrorCode;
import dev.autoload.progress.PipelineLog;
import dev.autoload.progress.RunReport;
import dev.autoload.spec.TableId;
import dev.autoload.table.OpenTable;
import dev.autoload.table.TableOpener;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** Takes a file's rows back out of its table, and brings back what it had displaced. */
public record Unload(
        TableOpener tables,
        Ledger ledger,
        ArchiveFeeds.Factory archive,
        FileRemover remover,
        BatchExecutor executor,
        PipelineLog log,
        RunReport report) {
    /** How much goes, of a name that may have been used for several files. */
    public enum Extent {
        LAST,
        ALL,
        /** Every file of the name, whether or not its rows are still in the table, since their copies are to be erased. */
        PURGE
    }

    /** Where the table is, and every file that it ever had of the name. */
    public record Unloaded(TableAddress address, List<LedgerFile> versions) {}

    public Unloaded run(TableId id, String fileName, Extent extent) throws IOException {
        boolean purges = extent == Extent.PURGE;
        Instant start = Instant.now();
        List<LedgerFile> versions = versionsOf(id, fileName);
        List<LedgerFile> live = versions.stream().filter(LedgerFile::isLive).toList();
        List<LedgerFile> chosen = live.stream()
                .filter(file -> extent != Extent.LAST
                        || file.deliveryId() == live.get(live.size() - 1).deliveryId())
                .toList();
        if (purges ? versions.isEmpty() : chosen.isEmpty()) {
            throw ErrorCode.USAGE.exception(
                    "No rows of %s are in %s. The files that are: autoload sql \"select distinct _file from %s\""
                            .formatted(fileName, id, id));
        }
        OpenTable table = tables.open(id);
        if (!chosen.isEmpty()) {
            tables.checkWritable(table);
            remover.remove(table, chosen, restorable(table, chosen, purges ? versions : List.of()));
        }
        if (chosen.size() < live.size()) {
            report.note(id, "That was the last " + fileName + ". Earlier ones stay; `--all` takes them out too.");
        }
        report.spent(id, Duration.between(start, Instant.now()));
        executor.auditAndArchive();
        return new Unloaded(table.address(), versions);
    }

    /** Finds the files by the name in {@code _file}, that of their archive, or a path that ends in either. */
    private List<LedgerFile> versionsOf(TableId id, String fileName) {
        for (String name = DeliveryFolder.fileMeantBy(fileName); ; name = name.substring(name.indexOf('/') + 1)) {
            List<LedgerFile> found =
                    ledger.files().everNamed(id, name, FileName.of(name).resendKey());
            if (!found.isEmpty() || !name.contains("/")) {
                return found;
            }
        }
    }

    /** Returns the displaced files that come back. One that retention has removed does not stop the unload. */
    private List<Loaded> restorable(OpenTable table, List<LedgerFile> unloaded, List<LedgerFile> erased)
            throws IOException {
        ArchiveFeeds feeds = archive.under(table.spec(), true);
        List<Loaded> found = new ArrayList<>();
        for (Loaded file : new TableHistory(ledger, Rules.of(table.document(), Instant.now())).restoredBy(unloaded)) {
            if (erased.stream().anyMatch(other -> other.id() == file.id())) {
                continue;
            }
            if (feeds.has(file)) {
                found.add(file.as(Loaded.State.LIVE));
            } else {
                log.warn(
                        table.id(),
                        "The rows of the earlier " + file.file().name()
                                + " cannot come back, since the archive no longer has it.");
            }
        }
        return found;
    }
}

package dev.autoload.table;

import dev.autoload.directory.SpecStore;
import dev.autoload.directory.Targets;
import dev.autoload.directory.WorkFolder;
import dev.autoload.ledger.Ledger;
import dev.autoload.ledger.Pipeline;
import dev.autoload.ledger.TableAddress;
import dev.autoload.problem.ErrorCode;
import dev.autoload.progress.PipelineLog;
import dev.autoload.progress.TargetRetries;
import dev.autoload.spec.TableId;
import dev.autoload.spec.TableSpec;
import dev.autoload.spec.project.TableDocument;
import dev.autoload.target.StoredTable;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Opens tables for a command, and notices those that were deleted or have come back. Threads may share it. */
public record TableOpener(
        SpecStore specs,
        Ledger ledger,
        Targets targets,
        TargetRetries retries,
        PipelineLog log,
        WorkFolder workFolder) {
    /** Throws when the spec is broken, an earlier batch is unfinished, or the target cannot be reached. */
    public OpenTable open(TableId id) throws IOException {
        return open(id, specs.document(id));
    }

    /** Opens the table under the given spec, which may have been inferred ahead of the first batch. */
    public OpenTable open(TableId id, TableDocument document) throws IOException {
        return open(id, document, deletedWarning(id));
    }

    public OpenTable openToRebuild(TableId id) throws IOException {
        return open(id, specs.document(id), "The table was deleted, so the rebuild starts a new one.");
    }

    /** Opens the table, and throws unless it can take another batch. */
    public OpenTable openToWrite(TableId id, TableDocument document) throws IOException {
        OpenTable table = open(id, document);
        checkWritable(table);
        return table;
    }

    public OpenTable openToWrite(TableId id) throws IOException {
        return openToWrite(id, specs.document(id));
    }

    private OpenTable open(TableId id, TableDocument document, String warningIfDeleted) throws IOException {
        String textOnDisk = SpecStore.textOf(document.location());
        TableAddress address = targets.addressOf(document.spec());
        TableFamily family =
                new TableFamily(targets.of(address), address.table(), ledger.writerOf(id), targets.jobs(), workFolder);
        if (log.hasUnfinishedBatch(id)) {
            throw ErrorCode.TARGET_UNAVAILABLE.exception("Its last batch could not be finished yet.");
        }
        StoredTable stored =
                retries.attempt(() -> family.describe(document.spec())).orElse(null);
        TableAddress recorded = ledger.pipelines().get(id).target();
        if (stored == null && address.equals(recorded)) {
            log.deleted(id, warningIfDeleted);
        } else if (stored != null && recorded == null) {
            log.found(id, address, stored.lastNumber());
        }
        return new OpenTable(ledger, id, address, family, document, textOnDisk, stored);
    }

    /** Returns whether the pipeline's table may still exist. If not, its files no longer count as loaded. */
    public boolean checkExists(TableId id, TableAddress address) throws IOException {
        boolean mayExist = targets.of(address).mayExist(address.table());
        if (!mayExist) {
            log.deleted(id, deletedWarning(id));
        }
        return mayExist;
    }

    private static String deletedWarning(TableId id) {
        return "The table was deleted, so its earlier files no longer count as duplicates. Nothing is reloaded unasked: "
                + OpenTable.rebuildCommand(id) + " brings it back from the archive.";
    }

    /** Returns whether the spec names the address and the columns that the pipeline's last batch committed. */
    public boolean isAsCommitted(Pipeline pipeline, TableSpec spec) {
        return targets.addressOf(spec).equals(pipeline.target())
                && ColumnShapes.of(spec).text().equals(pipeline.shape());
    }

    /** Throws when the pipeline's rows are in another place than the one that its spec names. */
    public void checkAddress(Pipeline pipeline, TableSpec spec) {
        TableAddress wanted = targets.addressOf(spec);
        if (pipeline.target() != null && !pipeline.target().equals(wanted)) {
            throw ErrorCode.SPEC_NO_LONGER_FITS.exception(
                    "Its rows are in %s, and the spec now names %s. Run %s to load them there."
                            .formatted(pipeline.target(), wanted, OpenTable.rebuildCommand(pipeline.id())));
        }
    }

    /** Throws unless the table holds exactly the batches that the ledger knows, and the spec still fits it. */
    public void checkWritable(OpenTable table) throws IOException {
        Pipeline pipeline = table.pipeline();
        checkAddress(pipeline, table.spec());
        StoredTable stored = table.stored();
        if (stored == null) {
            return;
        }
        table.checkNotAhead();
        if (stored.lastNumber() < pipeline.lastBatch()) {
            throw ErrorCode.TARGET_BEHIND_LEDGER.exception(
                    "The table lacks batch %d, which the ledger recorded; it may have been restored from a backup. Run %s."
                            .formatted(pipeline.lastBatch(), OpenTable.rebuildCommand(table.id())));
        }
        if (pipeline.target() == null && table.rowCount() > 0) {
            log.foundForeignRows(table.id());
        }
        if (table.document().exists()) {
            checkFit(table, stored, pipeline.shape() == null ? null : ColumnShapes.parse(pipeline.shape()));
        }
    }

    private void checkFit(OpenTable table, StoredTable stored, @Nullable ColumnShapes committed) throws IOException {
        List<String> misfits = SpecFit.misfits(table.spec(), stored.schema(), committed);
        if (misfits.isEmpty()) {
            return;
        }
        if (table.rowCount() > 0) {
            String path = specs.application().displayPath(table.document().location());
            throw ErrorCode.SPEC_NO_LONGER_FITS.exception(
                    "%s no longer fits the table: %s. Run %s to load the table anew under it, or undo the edit."
                            .formatted(
                                    path,
                                    String.join("; ", misfits),
                                    OpenTable.rebuildCommand(
                                            misfits.contains(SpecFit.OTHER_ROWS) ? "--infer " : "", table.id())));
        }
        table.replaceSchema();
    }
}

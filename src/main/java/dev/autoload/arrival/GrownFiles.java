package dev.autoload.arrival;

import dev.autoload.app.Workspace;
import dev.autoload.archive.ArchivedFiles;
import dev.autoload.io.FileInfo;
import dev.autoload.io.Hashes;
import dev.autoload.io.Location;
import dev.autoload.io.Moves;
import dev.autoload.landing.DeliveryFolder;
import dev.autoload.ledger.Deliveries;
import dev.autoload.ledger.Delivery;
import dev.autoload.ledger.FileIdentity;
import dev.autoload.ledger.LedgerFile;
import dev.autoload.ledger.Outcome;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Notice;
import dev.autoload.problem.Problem;
import dev.autoload.problem.Words;
import dev.autoload.progress.RunListener;
import dev.autoload.spec.Application.Area;
import dev.autoload.spec.Scope;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;

/**
 * Takes a file back to stage when its writer went on after it was archived. Its delivery then waits again, which makes
 * the file a resend of itself.
 */
public record GrownFiles(Workspace workspace, Scope scope) {
    /** An idle run checks only this many of the latest files for growth, so that it stays quick. */
    private static final int ALWAYS_WATCHED = 100;

    /** A run with work also checks every file for growth until it has been unchanged for this long. */
    private static final Duration LONGEST_PAUSE = Duration.ofHours(1);

    /** The archived files that a writer may still have open, each with the size at which it was loaded. */
    public Map<Location, Long> watched() {
        Map<Location, Long> sizes = new LinkedHashMap<>();
        recent(false).forEach(delivery -> sizes.put(ArchivedFiles.placeOf(workspace, delivery), delivery.sizeBytes()));
        return sizes;
    }

    private List<Delivery> recent(boolean hasWork) {
        Deliveries deliveries = workspace.ledger().deliveries();
        return watchedAmong(Stream.concat(
                        deliveries.lastWrittenInArchive(ALWAYS_WATCHED).stream(),
                        hasWork ? deliveries.freshInArchive(LONGEST_PAUSE).stream() : Stream.empty())
                .distinct());
    }

    /** Returns the deliveries in scope, or none if the archive is in a bucket, where no writer can follow its file. */
    private List<Delivery> watchedAmong(Stream<Delivery> deliveries) {
        return workspace.application().area(Area.ARCHIVE).localPath().isEmpty()
                ? List.of()
                : deliveries
                        .filter(delivery -> scope.hasDomain(delivery.domain()))
                        .toList();
    }

    public void restage(boolean hasWork) {
        restageGrownAmong(recent(hasWork));
    }

    /** Moves every archived file that has grown back to stage, however long ago it was loaded. */
    public void restageAll() {
        restageGrownAmong(watchedAmong(workspace.ledger().deliveries().stillInArchive().stream()));
    }

    private void restageGrownAmong(List<Delivery> deliveries) {
        for (Delivery delivery : deliveries) {
            try {
                restageIfGrown(delivery);
            } catch (IOException failure) {
                workspace
                        .report()
                        .fail(
                                labelOf(delivery),
                                new Problem(
                                        ErrorCode.IO_FAILED,
                                        Words.reason(failure)
                                                + ". The next run looks again whether the file has grown."));
            }
        }
    }

    /** The file moves before the ledger says so. After a crash in between, its first bytes identify it in stage. */
    private void restageIfGrown(Delivery delivery) throws IOException {
        Location archived = ArchivedFiles.placeOf(workspace, delivery);
        FileInfo found = archived.stat().orElse(null);
        if (found != null && found.sizeBytes() <= delivery.sizeBytes()) {
            return;
        }
        Location staged = workspace.areas().in(Area.STAGE, delivery.domain(), delivery.path());
        FileInfo file = found != null ? found : staged.stat().orElse(null);
        if (file == null || !isContinuedBy(delivery, file)) {
            return;
        }
        if (!workspace.isDryRun()) {
            if (found != null && !moveBack(delivery, archived, staged)) {
                return;
            }
            workspace.listener().reached(RunListener.Step.STAGED);
            workspace.ledger().deliveries().setState(delivery.id(), Delivery.State.WAITING);
        }
        workspace
                .report()
                .tell(
                        labelOf(delivery),
                        Notice.note("Its writer went on after it was archived, so it is loaded again as a resend."));
    }

    /** False while a later file of its name is on its way. */
    private boolean moveBack(Delivery delivery, Location archived, Location staged) throws IOException {
        if (Moves.isCutShort(archived, staged)) {
            archived.delete();
        } else if (staged.exists()
                || workspace
                        .areas()
                        .in(Area.INGESTING, delivery.domain(), delivery.path())
                        .exists()) {
            return false;
        } else {
            archived.moveTo(staged);
        }
        staged.parent().sync();
        return true;
    }

    /** Returns whether the file is the loaded one with more at its end. One that was unloaded, replaced or dismissed does not count. */
    public boolean isContinuedBy(Delivery delivery, FileInfo file) throws IOException {
        if (file.sizeBytes() <= delivery.sizeBytes() || DeliveryFolder.isManifest(delivery.path())) {
            return false;
        }
        List<LedgerFile> loaded = workspace.ledger().files().settledOf(delivery.id());
        if (loaded.isEmpty()) {
            return false;
        }
        LedgerFile last = loaded.get(loaded.size() - 1);
        if (last.ending() != null || last.outcome() == Outcome.DISMISSED) {
            return false;
        }
        FileIdentity identity = last.identity();
        // Of an archive the ledger has only the members' hashes, so there the place and the size have to do.
        return identity.member() == null
                ? hashOfStart(file.location(), delivery.sizeBytes()).equals(identity.hash())
                : file.location().equals(ArchivedFiles.placeOf(workspace, delivery));
    }

    private static String hashOfStart(Location file, long bytes) throws IOException {
        return Hashes.ofContent(out -> {
            try (InputStream in = file.open(0)) {
                IOUtils.copyLarge(in, out, 0, bytes);
            }
        });
    }

    private static String labelOf(Delivery delivery) {
        return delivery.domain() + "/" + delivery.path();
    }
}

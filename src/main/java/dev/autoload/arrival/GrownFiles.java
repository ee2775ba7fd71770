package dev.autoload.arrival;

import dev.autoload.archive.ArchivedFiles;
import dev.autoload.io.FileInfo;
import dev.autoload.io.Hashes;
import dev.autoload.io.Location;
import dev.autoload.io.Moves;
import dev.autoload.landing.Areas;
import dev.autoload.landing.DeliveryFolder;
import dev.autoload.ledger.Deliveries;
import dev.autoload.ledger.Delivery;
import dev.autoload.ledger.FileIdentity;
import dev.autoload.ledger.Ledger;
import dev.autoload.ledger.LedgerFile;
import dev.autoload.ledger.Outcome;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Notice;
import dev.autoload.problem.Words;
import dev.autoload.progress.RunListener;
import dev.autoload.progress.RunReport;
import dev.autoload.spec.Application.Area;
import dev.autoload.spec.Scope;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;

/** Takes a file back to stage if its writer went on after it was archived, which makes it a resend of itself. */
public record GrownFiles(Ledger ledger, Areas areas, RunReport report, RunListener listener) {
    /** A file that has grown. It is in stage already if a run was killed while it moved the file. */
    public record Grown(Delivery delivery, boolean isInStage) {}

    /** An idle run checks only this many of the latest files for growth, so that it stays quick. */
    private static final int ALWAYS_WATCHED = 100;

    /** A run with work also checks every file for growth until it has been unchanged for this long. */
    private static final Duration LONGEST_PAUSE = Duration.ofHours(1);

    /** Returns the archived files that a writer may still have open, each with the size at which it was loaded. */
    public Map<Location, Long> watched(Scope scope) {
        Map<Location, Long> sizes = new LinkedHashMap<>();
        inScope(recent(false), scope)
                .forEach(delivery -> sizes.put(ArchivedFiles.placeOf(areas, delivery), delivery.sizeBytes()));
        return sizes;
    }

    public List<Grown> findRecent(Scope scope, boolean hasWork) {
        return grownAmong(inScope(recent(hasWork), scope));
    }

    /** Returns every archived file that has grown, however long ago it was loaded. */
    public List<Grown> findAll(Scope scope) {
        return grownAmong(inScope(ledger.deliveries().stillInArchive().stream(), scope));
    }

    private Stream<Delivery> recent(boolean hasWork) {
        Deliveries deliveries = ledger.deliveries();
        return Stream.concat(
                        deliveries.lastWrittenInArchive(ALWAYS_WATCHED).stream(),
                        hasWork ? deliveries.freshInArchive(LONGEST_PAUSE).stream() : Stream.empty())
                .distinct();
    }

    /** Returns the deliveries in scope, or none if the archive is in a bucket, where no writer can follow its file. */
    private List<Delivery> inScope(Stream<Delivery> deliveries, Scope scope) {
        if (areas.application().area(Area.ARCHIVE).localPath().isEmpty()) {
            return List.of();
        }
        return deliveries.filter(each -> scope.hasDomain(each.domain())).toList();
    }

    private List<Grown> grownAmong(List<Delivery> deliveries) {
        List<Grown> grown = new ArrayList<>();
        for (Delivery delivery : deliveries) {
            try {
                Optional<FileInfo> archived =
                        ArchivedFiles.placeOf(areas, delivery).stat();
                Optional<FileInfo> file =
                        archived.isPresent() ? archived : placeInStage(delivery).stat();
                if (file.isPresent() && isContinuedBy(delivery, file.get())) {
                    grown.add(new Grown(delivery, archived.isEmpty()));
                }
            } catch (IOException failure) {
                fail(delivery, failure);
            }
        }
        return grown;
    }

    /** Moves the files to stage before the ledger says so. After a crash in between, their first bytes identify them. */
    public void restage(List<Grown> files) {
        for (Grown file : files) {
            try {
                if (file.isInStage() || moveBack(file.delivery())) {
                    listener.reached(RunListener.Step.STAGED);
                    ledger.deliveries().setState(file.delivery().id(), Delivery.State.WAITING);
                    announce(List.of(file));
                }
            } catch (IOException failure) {
                fail(file.delivery(), failure);
            }
        }
    }

    /** Reports the files, and moves none. */
    public void announce(List<Grown> files) {
        Notice notice = Notice.note("Its writer went on after it was archived, so it is loaded again as a resend.");
        files.forEach(file -> report.tell(labelOf(file.delivery()), notice));
    }

    private void fail(Delivery delivery, IOException failure) {
        String message = Words.reason(failure) + ". The next run looks again whether the file has grown.";
        report.fail(labelOf(delivery), ErrorCode.IO_FAILED.problem(message));
    }

    /** Returns false, and moves nothing, while a later file of the same name is on its way. */
    private boolean moveBack(Delivery delivery) throws IOException {
        Location archived = ArchivedFiles.placeOf(areas, delivery);
        Location staged = placeInStage(delivery);
        if (Moves.isCutShort(archived, staged)) {
            archived.delete();
        } else if (staged.exists()
                || areas.in(Area.INGESTING, delivery.domain(), delivery.path()).exists()) {
            return false;
        } else {
            archived.moveTo(staged);
        }
        staged.parent().sync();
        return true;
    }

    private Location placeInStage(Delivery delivery) {
        return areas.in(Area.STAGE, delivery.domain(), delivery.path());
    }

    /** Returns whether the file is the loaded one with more at its end, and not unloaded, replaced or dismissed. */
    public boolean isContinuedBy(Delivery delivery, FileInfo file) throws IOException {
        if (file.sizeBytes() <= delivery.sizeBytes() || DeliveryFolder.isManifest(delivery.path())) {
            return false;
        }
        List<LedgerFile> loaded = ledger.files().settledOf(delivery.id());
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
                : file.location().equals(ArchivedFiles.placeOf(areas, delivery));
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

package dev.autoload.arrival;

import dev.autoload.format.detect.Containers;
import dev.autoload.io.Location;
import dev.autoload.landing.Areas;
import dev.autoload.landing.DeliveryFolder;
import dev.autoload.landing.FileName;
import dev.autoload.landing.Landed;
import dev.autoload.landing.OpenForWriting;
import dev.autoload.landing.Readiness;
import dev.autoload.landing.Route;
import dev.autoload.landing.Scanner;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Words;
import dev.autoload.progress.RunListener;
import dev.autoload.progress.RunReport;
import dev.autoload.spec.Application.Area;
import dev.autoload.spec.Domain;
import dev.autoload.spec.MetadataKeys;
import dev.autoload.spec.Scope;
import dev.autoload.spec.TableId;
import dev.autoload.spec.project.Project;
import dev.autoload.spec.project.TableDocument;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Finds the files in incoming that are ready, and moves them to stage. */
public final class Stager {
    private final Project project;
    private final RunReport report;
    private final Areas areas;
    private final RoundLimits limits;
    private final Scope scope;
    private final ProjectCache cache;
    private final AckFiles markers;
    private final OpenForWriting openFiles = new OpenForWriting();
    private final Map<Landed, Optional<TableId>> tables = new HashMap<>();

    public Stager(Project project, RunReport report, Scope scope, RoundLimits limits) {
        this.project = project;
        this.report = report;
        this.areas = new Areas(project.application());
        this.limits = limits;
        this.scope = scope;
        this.cache = new ProjectCache(project);
        this.markers = new AckFiles(project);
    }

    /** Returns the files in incoming that are in scope and complete. The report says why others are left. */
    public List<Landed> ready() throws IOException {
        return settled(acknowledged());
    }

    /** Returns the files in stage that are in scope and not being written. */
    public List<Landed> staged() throws IOException {
        return settled(inStage());
    }

    /** Returns the files in incoming and stage that a run would look at now. It neither waits nor moves any. */
    public List<Landed> due() throws IOException {
        List<Landed> files = new ArrayList<>(acknowledged());
        files.addAll(inStage());
        files.removeIf(this::isSettling);
        return files.stream().filter(this::isClosed).toList();
    }

    private List<Landed> inStage() throws IOException {
        return areas.list(Area.STAGE).stream().filter(this::isInScope).toList();
    }

    private boolean isSettling(Landed file) {
        Duration age = Duration.between(file.info().modified(), Instant.now());
        return !age.isNegative() && age.toSeconds() < settleSeconds(file);
    }

    private List<Landed> acknowledged() throws IOException {
        Scanner.Scan scan = Scanner.scan(project);
        scan.skipped().forEach(notice -> report.tell("", notice));
        for (String reason : scan.unreadable()) {
            report.fail("incoming", ErrorCode.IO_FAILED.problem(reason + ". Its files wait."));
        }
        List<Landed> complete = new ArrayList<>();
        for (Landed file : scan.files()) {
            if (isInScope(file) && isAcknowledged(file)) {
                complete.add(file);
            }
        }
        return complete;
    }

    private List<Landed> settled(List<Landed> found) throws IOException {
        List<Landed> files = found.stream()
                .filter(file -> limits.waitsForFiles() || !isSettling(file))
                .toList();
        List<Landed> settled = Readiness.settled(files, this::settleSeconds);
        Set<Landed> changing = new LinkedHashSet<>(files);
        settled.forEach(changing::remove);
        changing.forEach(file -> note(file, "Changed within settleSeconds, so left for the next run."));
        return settled.stream().filter(this::isClosed).toList();
    }

    /** Returns whether no writer has the file open, and otherwise reports it as waiting. */
    private boolean isClosed(Landed file) {
        Optional<String> writer = openFiles.writerOf(file.location());
        writer.ifPresent(name -> note(file, "Waits, since " + name + " has it open for writing."));
        return writer.isEmpty();
    }

    /** Leaves out the files for which a spec would have to be inferred. */
    public List<Landed> withSpecs(List<Landed> files) {
        List<Landed> known = new ArrayList<>();
        for (Landed file : files) {
            if (holdsSeveral(file)
                    || documentOf(file).filter(TableDocument::exists).isPresent()) {
                known.add(file);
            } else {
                String advice = "Run `autoload infer` first, or plain `autoload`.";
                note(file, "No spec takes it, so it stays in incoming. " + advice);
            }
        }
        return known;
    }

    public boolean isInScope(Landed file) {
        return scope.hasDomain(file.domain())
                && (scope.tables().isEmpty()
                        || holdsSeveral(file)
                        || tableOf(file).filter(scope::has).isPresent());
    }

    /** Returns whether an earlier file with the name of one of these still waits in stage. */
    public boolean anyBlocked(List<Landed> files) throws IOException {
        return areas.requests().map(files, file -> placeInStage(file).exists()).contains(true);
    }

    /** Moves the files to stage, and returns those that it could move. */
    public List<Landed> stage(List<Landed> files, RunListener listener) throws IOException {
        Set<Landed> moved = ConcurrentHashMap.newKeySet();
        markers.remember();
        areas.requests().forEach(files, file -> {
            try {
                // The earlier file may yet have to come back to stage, and then neither could move.
                if (areas.in(Area.INGESTING, file.domain(), file.path()).exists()) {
                    note(file, "An earlier file of this name is still in ingesting, so this one stays in incoming.");
                } else if (placeInStage(file).exists()) {
                    note(file, "An earlier file of this name still waits in stage, so this one stays in incoming.");
                } else {
                    DeliveryFolder.move(file.location(), placeInStage(file));
                    moved.add(file);
                }
            } catch (NoSuchFileException gone) {
                note(file, "It vanished from incoming before it could be staged.");
            } catch (IOException failure) {
                String message = Words.reason(failure) + ". The file stays in incoming.";
                report.fail(file, ErrorCode.IO_FAILED.problem(message));
            }
        });
        List<Landed> staged = files.stream().filter(moved::contains).toList();
        listener.reached(RunListener.Step.STAGED);
        markers.removeThoseOf(staged);
        return staged;
    }

    private Location placeInStage(Landed file) {
        return areas.in(Area.STAGE, file.domain(), file.path());
    }

    private boolean isAcknowledged(Landed file) throws IOException {
        if (file.domain().isEmpty()) {
            return true;
        }
        Domain domain = cache.domain(file.domain());
        // A folder that cannot be a domain is its files' fault, and they go to unresolved.
        if (domain.problem() != null && domain.problem().code() != ErrorCode.FILE_NO_DOMAIN) {
            report.fail(domain.name(), domain.problem());
            return false;
        }
        Optional<String> ack = soundDocumentOf(file)
                .flatMap(document -> document.spec().metadata().find(MetadataKeys.ACK))
                .or(domain::ack)
                .filter(extension -> !extension.isEmpty());
        if (isMarker(file, domain)) {
            return false;
        }
        if (ack.isEmpty() || DeliveryFolder.isManifest(file.path())) {
            return true;
        }
        Optional<Location> marker = Readiness.marker(file, ack.get());
        marker.ifPresentOrElse(
                found -> markers.add(file, found), () -> note(file, "Waits for its ." + ack.get() + " marker."));
        return marker.isPresent();
    }

    private static boolean isMarker(Landed file, Domain domain) {
        List<String> acks = new ArrayList<>(domain.ack().stream().toList());
        domain.tables().forEach(table -> table.metadata().find(MetadataKeys.ACK).ifPresent(acks::add));
        return acks.stream().anyMatch(ack -> !ack.isEmpty() && file.path().endsWith("." + ack));
    }

    private int settleSeconds(Landed file) {
        if (DeliveryFolder.isManifest(file.path())) {
            return 0;
        }
        return soundDocumentOf(file)
                .map(document -> document.spec().metadata())
                .orElseGet(() -> file.domain().isEmpty()
                        ? project.application().tableDefaults()
                        : cache.domain(file.domain()).metadata())
                .get(MetadataKeys.SETTLE_SECONDS);
    }

    private boolean holdsSeveral(Landed file) {
        return cache.holdsChanges(file)
                || Containers.isContainer(file.path())
                || WaitingFile.isWorkbook(FileName.of(file.path()));
    }

    private Optional<TableDocument> soundDocumentOf(Landed file) {
        return documentOf(file).filter(document -> document.problem().isEmpty());
    }

    private Optional<TableDocument> documentOf(Landed file) {
        return tableOf(file).map(cache::document);
    }

    public Optional<TableId> tableOf(Landed file) {
        return tables.computeIfAbsent(file, unused -> {
            try {
                if (cache.holdsChanges(file)) {
                    return Optional.empty();
                }
                Route route = cache.router(file.domain()).route(file.path());
                return Optional.of(route.table());
            } catch (AutoloadException noTable) {
                return Optional.empty();
            }
        });
    }

    private void note(Landed file, String message) {
        report.note(file, message);
    }
}

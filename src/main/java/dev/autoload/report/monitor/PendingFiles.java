package dev.autoload.report.monitor;

import dev.autoload.format.detect.Containers;
import dev.autoload.io.Location;
import dev.autoload.landing.Areas;
import dev.autoload.landing.Landed;
import dev.autoload.landing.Readiness;
import dev.autoload.landing.Router;
import dev.autoload.landing.Scanner;
import dev.autoload.ledger.FileHistory;
import dev.autoload.ledger.FileHistory.Failure;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.Problem;
import dev.autoload.spec.Application.Area;
import dev.autoload.spec.TableId;
import dev.autoload.spec.project.Project;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Lists the waiting and the unresolved files, from the folders that they lie in. */
final class PendingFiles {
    private final Project project;
    private final FileHistory ledger;
    private final Areas areas;
    private final Scanner.Scan incoming;
    private final Map<String, Router> routers = new HashMap<>();

    PendingFiles(Project project, FileHistory ledger) {
        this.project = project;
        this.ledger = ledger;
        this.areas = new Areas(project.application());
        this.incoming = Scanner.scan(project);
    }

    /** Returns the folders of the landing zone that could not be listed. */
    List<String> unreadable() {
        return incoming.unreadable();
    }

    /** Lists the files in stage and then those in incoming, without those that a batch has taken. */
    List<PendingFile> waiting() throws IOException {
        Set<String> taken = new HashSet<>();
        ledger.pending().forEach(file -> taken.add(file.table().domain() + "/" + file.path()));
        List<PendingFile> files = new ArrayList<>();
        for (Landed file : areas.list(Area.STAGE)) {
            if (!taken.contains(file.domain() + "/" + file.path())) {
                files.add(describe(file, tableOf(file), "staged for the next run"));
            }
        }
        for (Landed file : incoming.files()) {
            Optional<String> ack = routerOf(file)
                    .flatMap(unused -> project.domain(file.domain()).ack().filter(extension -> !extension.isEmpty()));
            if (ack.isEmpty() || !file.path().endsWith("." + ack.get())) {
                boolean lacksMarker =
                        ack.isPresent() && Readiness.marker(file, ack.get()).isEmpty();
                String why = lacksMarker ? "its ." + ack.get() + " marker has not come" : "landed for the next run";
                files.add(describe(file, tableOf(file), why));
            }
        }
        return files;
    }

    List<PendingFile> unresolved() throws IOException {
        Map<String, Failure> failures = new HashMap<>();
        ledger.unresolved()
                .forEach(failure -> failures.put(failure.table().domain() + "/" + failure.unresolvedPath(), failure));
        List<PendingFile> files = new ArrayList<>();
        for (Landed file : areas.list(Area.UNRESOLVED)) {
            Failure failure = failures.get(file.domain() + "/" + file.path());
            files.add(
                    failure == null || failure.problem() == null
                            ? describe(file, new TableId(file.domain(), ""), writtenReason(file))
                            : describe(file, failure.table(), failure.problem().message()));
        }
        return files;
    }

    /** Returns, for each table that has any among these unresolved files, why the last of them failed. */
    Map<TableId, Problem> lastFailures(List<PendingFile> unresolved) {
        Set<String> paths = new HashSet<>();
        unresolved.forEach(file -> paths.add(file.table().domain() + "/" + file.path()));
        Map<TableId, Problem> problems = new HashMap<>();
        for (Failure failure : ledger.unresolved()) {
            if (failure.problem() != null
                    && paths.contains(failure.table().domain() + "/" + failure.unresolvedPath())) {
                problems.put(failure.table(), failure.problem());
            }
        }
        return problems;
    }

    private String writtenReason(Landed file) throws IOException {
        try {
            return areas.reasonFor(file.domain(), file.path())
                    .readText()
                    .strip()
                    .replaceAll("\\s*\\R\\s*", " ");
        } catch (NoSuchFileException none) {
            return "The ledger does not know why.";
        }
    }

    private PendingFile describe(Landed file, TableId table, String why) {
        Location location = file.location();
        return new PendingFile(
                table,
                file.path(),
                location.relativeTo(project.application().root()).orElse(location.toString()),
                file.info().sizeBytes(),
                file.info().modified(),
                project.application().redact(why));
    }

    private TableId tableOf(Landed file) {
        TableId none = new TableId(file.domain(), "");
        try {
            return routerOf(file)
                    .filter(router -> file.path().contains("/")
                            || !Containers.isContainer(file.path())
                            || router.hasPatternFor(Router.nameOf(file.path())))
                    .map(router -> router.route(file.path()).table())
                    .orElse(none);
        } catch (AutoloadException noTableTakesIt) {
            return none;
        }
    }

    private Optional<Router> routerOf(Landed file) {
        try {
            return Optional.of(routers.computeIfAbsent(file.domain(), domain -> Router.of(project, domain)));
        } catch (AutoloadException inNoDomain) {
            return Optional.empty();
        }
    }
}

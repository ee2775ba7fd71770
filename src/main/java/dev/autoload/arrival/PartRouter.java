package dev.autoload.arrival;

import dev.autoload.archive.TableHistory;
import dev.autoload.directory.WorkFolder;
import dev.autoload.format.Input;
import dev.autoload.format.detect.Containers;
import dev.autoload.format.detect.Extensions;
import dev.autoload.format.detect.Formats;
import dev.autoload.intake.FileFacts;
import dev.autoload.intake.Rules;
import dev.autoload.landing.DeliveryFolder;
import dev.autoload.landing.FileName;
import dev.autoload.landing.Landed;
import dev.autoload.landing.Route;
import dev.autoload.landing.Router;
import dev.autoload.ledger.Ledger;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.progress.RunReport;
import dev.autoload.spec.ChangeKeys;
import dev.autoload.spec.TableId;
import dev.autoload.spec.project.Project;
import dev.autoload.spec.project.TableDocument;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Opens archives, workbooks and files of change events, and tells which table takes each of the files in them. */
public final class PartRouter {
    private final Ledger ledger;
    private final RunReport report;
    private final WorkFolder workFolder;
    private final ProjectCache cache;
    private final FileRouter.NewTables newTables;
    private final Map<String, ChangeRouter> changeRouters = new HashMap<>();
    private final SheetRoutes sheetRoutes;

    PartRouter(
            Project project, Ledger ledger, WorkFolder workFolder, RunReport report, FileRouter.NewTables newTables) {
        this.ledger = ledger;
        this.workFolder = workFolder;
        this.cache = new ProjectCache(project);
        this.newTables = newTables;
        this.sheetRoutes = new SheetRoutes(ledger, cache);
        this.report = report;
    }

    /** Returns at least one entry, if only to say why no table takes the file. */
    public List<RoutedFile> of(Arrival arrival) throws IOException {
        WaitingFile whole = WaitingFile.whole(arrival);
        String path = arrival.landed().path();
        try {
            Router router = cache.router(arrival.landed().domain());
            if (DeliveryFolder.isManifest(path)) {
                return List.of(
                        routeOne(whole.asDelivery(SourceDelivery.read(arrival.location())), () -> router.route(path)));
            }
            if (Containers.isContainer(whole.name().withoutFolder())) {
                return members(whole, router);
            }
            return route(whole, router, router.goesByFolder(path), () -> router.route(path));
        } catch (AutoloadException refused) {
            return List.of(refusal(whole, refused));
        } catch (AccessDeniedException denied) {
            if (!arrival.location().toString().equals(denied.getFile())) {
                throw denied;
            }
            return List.of(RoutedFile.refused(whole, WaitingFile.unreadable(denied)));
        }
    }

    private List<RoutedFile> members(WaitingFile archive, Router router) throws IOException {
        String path = archive.landed().path();
        List<RoutedFile> routed = new ArrayList<>();
        for (Containers.Member member : Containers.unpack(inputOf(archive), workFolder.newPath("unpacked"))) {
            FileName own = FileName.of(member.path());
            boolean inFolder = router.goesByFolder(path);
            FileName name = (inFolder ? FileName.of(archive.name().resendKey() + "/" + member.path()) : own)
                    .inArchive(archive.name());
            routed.addAll(route(archive.member(member, name), router, inFolder, () -> router.routeMember(path, own)));
        }
        routed.addAll(gapsOf(archive, routed));
        return routed.isEmpty() ? List.of(RoutedFile.empty(archive)) : routed;
    }

    /** Returns the archive or workbook itself, once for each table that only an earlier version of it fed. */
    private List<RoutedFile> gapsOf(WaitingFile archive, List<RoutedFile> members) {
        Landed landed = archive.landed();
        if (cache.holdsChanges(landed) || members.stream().anyMatch(member -> member.problem() != null)) {
            return List.of();
        }
        Set<TableId> fed = members.stream()
                .flatMap(member -> Stream.ofNullable(member.table()))
                .collect(Collectors.toSet());
        FileFacts facts = archive.factsOfName();
        return cache.domain(landed.domain()).tables().stream()
                .filter(spec -> !fed.contains(spec.id()))
                .filter(spec -> !new TableHistory(ledger, new Rules(spec, true, Instant.now()))
                        .broughtBy(facts)
                        .isEmpty())
                .map(spec -> RoutedFile.to(spec.id(), archive))
                .toList();
    }

    private List<RoutedFile> route(WaitingFile file, Router router, boolean inFolder, Supplier<Route> routing)
            throws IOException {
        try {
            if (cache.holdsChanges(file.landed())) {
                return byEvents(file);
            }
            if (!WaitingFile.isWorkbook(file.name()) || file.sizeBytes() == 0) {
                return List.of(routeOne(file, routing));
            }
            List<RoutedFile> routed = sheets(file, router, inFolder ? routing.get() : null);
            if (file.member() == null) {
                routed.addAll(gapsOf(file, routed));
            }
            return routed.isEmpty() ? List.of(RoutedFile.empty(file)) : routed;
        } catch (AutoloadException refused) {
            return List.of(refusal(file, refused));
        }
    }

    private List<RoutedFile> sheets(WaitingFile workbook, Router router, @Nullable Route byFolder) throws IOException {
        List<String> sheets = Formats.sheets(inputOf(workbook));
        Map<String, Route> byName = new LinkedHashMap<>();
        List<RoutedFile> routed = new ArrayList<>();
        TableId whole = null;
        for (String sheet : sheets) {
            try {
                byName.put(sheet, router.routeSheet(workbook.name(), byFolder, sheet, sheets.size()));
                whole = router.routeWorkbook(workbook.name(), byFolder, sheet).table();
            } catch (AutoloadException refused) {
                routed.add(RoutedFile.refused(workbook.sheet(sheet), refused.problem()));
            }
        }
        if (whole != null) {
            Map<String, Route> routes = sheetRoutes.of(inputOf(workbook), whole, byName);
            routes.forEach((sheet, route) -> routed.add(routeOne(workbook.sheet(sheet), () -> route)));
        }
        return routed;
    }

    /** A change file that is not itself at fault waits, since in unresolved it would hold up its domain. */
    private RoutedFile refusal(WaitingFile file, AutoloadException refused) {
        if (refused.code().owner() != ErrorCode.Owner.DATA && cache.holdsChanges(file.landed())) {
            throw refused;
        }
        return RoutedFile.refused(file, refused.problem());
    }

    /** If one of the file's tables has no place, none is loaded. */
    private List<RoutedFile> byEvents(WaitingFile file) throws IOException {
        ChangeRouter router =
                changeRouters.computeIfAbsent(file.domain(), domain -> new ChangeRouter(ledger, report, cache, domain));
        List<RoutedFile> parts = router.partsOf(file);
        parts.stream().flatMap(part -> Stream.ofNullable(part.table())).forEach(this::refuseUnlessKnown);
        return parts;
    }

    private RoutedFile routeOne(WaitingFile file, Supplier<Route> routing) {
        try {
            Route route = routing.get();
            TableId table = route.table();
            boolean byPattern = cache.router(table.domain()).hasPatternFor(file.name())
                    || route.chosenBy() == Route.ChosenBy.PATTERN;
            if (!byPattern && !Formats.supports(file.name().withoutFolder())) {
                throw ErrorCode.FILE_UNSUPPORTED.exception("Autoload does not read files of this kind. It takes "
                        + Extensions.listed() + ", also compressed; a spec's `pattern` can take any name.");
            }
            refuseUnlessKnown(table);
            TableDocument document = cache.document(table);
            if (!file.kind().isSelfDescribed()
                    && document.problem().isEmpty()
                    && ChangeKeys.areIn(document.spec().metadata())) {
                throw ErrorCode.FILE_NO_TABLE.exception("The spec of " + table
                        + " has a `changes` block, and its domain has none. For files of change events,"
                        + " add `changes: {}` under `metadata` in the domain's _config.sl.yml.");
            }
            return RoutedFile.to(table, file);
        } catch (AutoloadException refused) {
            return RoutedFile.refused(file, refused.problem());
        }
    }

    private void refuseUnlessKnown(TableId table) {
        boolean infers = newTables == FileRouter.NewTables.INFER;
        if (infers && cache.domain(table.domain()).inferNewTables()) {
            return;
        }
        TableDocument document = cache.document(table);
        if (!document.exists() && document.problem().isEmpty()) {
            String why = infers ? "inferNewTables is false" : "`load` infers none";
            String message = "There is no spec for " + table + ", and " + why + ". Write one, or rename the file.";
            throw ErrorCode.FILE_NO_TABLE.exception(message);
        }
    }

    private Input inputOf(WaitingFile file) {
        return file.input(cache.domain(file.domain()).metadata());
    }
}

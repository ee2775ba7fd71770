package dev.autoload.arrival;

import dev.autoload.app.Workspace;
import dev.autoload.archive.TableHistory;
import dev.autoload.format.Input;
import dev.autoload.format.Limits;
import dev.autoload.format.detect.Containers;
import dev.autoload.format.detect.Extensions;
import dev.autoload.format.detect.Formats;
import dev.autoload.format.xlsx.XlsxFormat;
import dev.autoload.intake.FileFacts;
import dev.autoload.intake.Rules;
import dev.autoload.landing.DeliveryFolder;
import dev.autoload.landing.FileName;
import dev.autoload.landing.Landed;
import dev.autoload.landing.Route;
import dev.autoload.landing.Router;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Problem;
import dev.autoload.spec.ChangeKeys;
import dev.autoload.spec.TableId;
import dev.autoload.spec.project.TableDocument;
import dev.autoload.spec.setting.Settings;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Opens archives, workbooks and files of change events, and tells which table takes each of the files in them. */
final class ContainerFiles {
    /** With neither a table nor a problem, it holds nothing to load. */
    record Routed(
            WaitingFile file,
            @Nullable TableId table,
            @Nullable Problem problem) {}

    @FunctionalInterface
    private interface Routing {
        Route route();
    }

    private final Workspace workspace;
    private final Routers routers;
    private final FileRouter.NewTables newTables;
    private final ChangeParts changeParts;
    private final SheetRoutes sheetRoutes;

    ContainerFiles(Workspace workspace, FileRouter.NewTables newTables) {
        this.workspace = workspace;
        this.routers = new Routers(workspace.specs().project());
        this.newTables = newTables;
        this.sheetRoutes = new SheetRoutes(workspace, routers);
        this.changeParts = new ChangeParts(workspace, routers);
    }

    /** At least one, if only to say why no table takes the file. */
    List<Routed> of(Arrival arrival) throws IOException {
        WaitingFile whole = WaitingFile.whole(arrival);
        String path = arrival.landed().path();
        try {
            Router router = routers.of(arrival.landed().domain());
            if (DeliveryFolder.isManifest(path)) {
                return List.of(admit(whole.as(SourceDelivery.read(arrival.location())), () -> router.route(path)));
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
            return List.of(new Routed(whole, null, FileRouter.unreadable(denied)));
        }
    }

    private List<Routed> members(WaitingFile archive, Router router) throws IOException {
        String path = archive.arrival().landed().path();
        List<Containers.Member> members = Containers.unpack(
                inputOf(archive), workspace.workFolder().location().resolve("unpacked-" + UUID.randomUUID()));
        List<Routed> routed = new ArrayList<>();
        for (Containers.Member member : members) {
            FileName own = FileName.of(member.path());
            boolean inFolder = router.goesByFolder(path);
            FileName name = (inFolder ? FileName.of(archive.name().resendKey() + "/" + member.path()) : own)
                    .inArchive(archive.name());
            WaitingFile file = new WaitingFile(archive.arrival(), member, null, name, null);
            routed.addAll(route(file, router, inFolder, () -> router.routeMember(path, own)));
        }
        routed.addAll(gapsOf(archive, routed));
        return routed.isEmpty() ? List.of(new Routed(archive, null, null)) : routed;
    }

    /** The archive or workbook itself, for each table that an earlier version of it fed and that this one does not. */
    private List<Routed> gapsOf(WaitingFile archive, List<Routed> members) {
        Landed landed = archive.arrival().landed();
        if (ChangeQueue.holdsChanges(landed, routers)
                || members.stream().anyMatch(member -> member.problem() != null)) {
            return List.of();
        }
        Set<TableId> fed = members.stream()
                .flatMap(member -> Stream.ofNullable(member.table()))
                .collect(Collectors.toSet());
        FileFacts facts = archive.facts(archive.arrival().id(), archive.identity("", 0));
        return routers.domain(landed.domain()).tables().stream()
                .filter(spec -> !fed.contains(spec.id()))
                .filter(spec -> !new TableHistory(workspace, new Rules(spec, true, Instant.now()))
                        .broughtBy(facts)
                        .isEmpty())
                .map(spec -> new Routed(archive, spec.id(), null))
                .toList();
    }

    private List<Routed> route(WaitingFile file, Router router, boolean inFolder, Routing routing) throws IOException {
        try {
            if (ChangeQueue.holdsChanges(file.arrival().landed(), routers)) {
                return byEvents(file);
            }
            if (!FileRouter.isWorkbook(file.name()) || file.sizeBytes() == 0) {
                return List.of(admit(file, routing));
            }
            List<Routed> routed = sheets(file, router, inFolder ? routing.route() : null);
            if (file.member() == null) {
                routed.addAll(gapsOf(file, routed));
            }
            return routed.isEmpty() ? List.of(new Routed(file, null, null)) : routed;
        } catch (AutoloadException refused) {
            return List.of(refusal(file, refused));
        }
    }

    private List<Routed> sheets(WaitingFile workbook, Router router, @Nullable Route byFolder) throws IOException {
        List<String> sheets = XlsxFormat.sheets(inputOf(workbook));
        Map<String, Route> byName = new LinkedHashMap<>();
        List<Routed> routed = new ArrayList<>();
        TableId whole = null;
        for (String sheet : sheets) {
            try {
                byName.put(sheet, router.routeSheet(workbook.name(), byFolder, sheet, sheets.size()));
                whole = router.routeWorkbook(workbook.name(), byFolder, sheet).table();
            } catch (AutoloadException refused) {
                routed.add(new Routed(workbook.sheet(sheet), null, refused.problem()));
            }
        }
        if (whole != null) {
            Map<String, Route> routes = sheetRoutes.of(inputOf(workbook), whole, byName);
            routes.forEach((sheet, route) -> routed.add(admit(workbook.sheet(sheet), () -> route)));
        }
        return routed;
    }

    /** A change file that is not itself at fault waits, since in unresolved it would hold up its domain. */
    private Routed refusal(WaitingFile file, AutoloadException refused) {
        if (refused.code().owner() != ErrorCode.Owner.DATA
                && ChangeQueue.holdsChanges(file.arrival().landed(), routers)) {
            throw refused;
        }
        return new Routed(file, null, refused.problem());
    }

    /** If one of the file's tables has no place, none is loaded. */
    private List<Routed> byEvents(WaitingFile file) throws IOException {
        List<Routed> parts = changeParts.of(file, inputOf(file));
        parts.stream().flatMap(part -> Stream.ofNullable(part.table())).forEach(this::refuseUnlessKnown);
        return parts;
    }

    private Routed admit(WaitingFile file, Routing routing) {
        try {
            Route route = routing.route();
            TableId table = route.table();
            boolean byPattern =
                    routers.of(table.domain()).hasPatternFor(file.name()) || route.chosenBy() == Route.ChosenBy.PATTERN;
            if (!byPattern && !Formats.supports(file.name().withoutFolder())) {
                throw new AutoloadException(
                        ErrorCode.FILE_UNSUPPORTED,
                        "Autoload does not read files of this kind. It takes " + Extensions.listed()
                                + ", also compressed; a spec's `pattern` can take any name.");
            }
            refuseUnlessKnown(table);
            TableDocument document = routers.document(table);
            if (file.described() == null
                    && document.problem().isEmpty()
                    && ChangeKeys.areIn(document.spec().metadata())) {
                throw new AutoloadException(
                        ErrorCode.FILE_NO_TABLE,
                        "The spec of " + table
                                + " has a `changes` block, and its domain has none. For files of change events,"
                                + " add `changes: {}` under `metadata` in the domain's _config.sl.yml.");
            }
            return new Routed(file, table, null);
        } catch (AutoloadException refused) {
            return new Routed(file, null, refused.problem());
        }
    }

    private void refuseUnlessKnown(TableId table) {
        boolean mayInfer = newTables == FileRouter.NewTables.INFER
                && routers.domain(table.domain()).inferNewTables();
        if (!mayInfer
                && !routers.document(table).exists()
                && routers.document(table).problem().isEmpty()) {
            throw new AutoloadException(
                    ErrorCode.FILE_NO_TABLE,
                    "There is no spec for " + table + ", and "
                            + (newTables == FileRouter.NewTables.INFER
                                    ? "inferNewTables is false"
                                    : "`load` infers none")
                            + ". Write one, or rename the file.");
        }
    }

    private Input inputOf(WaitingFile file) {
        Settings settings = routers.domain(file.arrival().landed().domain()).metadata();
        return new Input(file.content(), file.name().withoutFolder(), Limits.of(settings));
    }
}

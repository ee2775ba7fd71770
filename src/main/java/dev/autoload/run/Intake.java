package dev.autoload.run;

import dev.autoload.format.Input;
import dev.autoload.format.Limits;
import dev.autoload.format.detect.Containers;
import dev.autoload.format.detect.Formats;
import dev.autoload.format.xlsx.XlsxFormat;
import dev.autoload.landing.DeliveryFolder;
import dev.autoload.landing.FileName;
import dev.autoload.landing.Landed;
import dev.autoload.landing.Route;
import dev.autoload.landing.Router;
import dev.autoload.ledger.Delivery;
import dev.autoload.ledger.FileIdentity;
import dev.autoload.ledger.LedgerFile;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Problem;
import dev.autoload.problem.Words;
import dev.autoload.spec.ChangeKeys;
import dev.autoload.spec.Settings;
import dev.autoload.spec.TableDocument;
import dev.autoload.spec.TableId;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Opens archives and workbooks, and sorts the files that wait by the table that takes them. It moves nothing. */
final class Intake {
    /** A file that no table takes. With no problem it is an archive or workbook that holds nothing. */
    record Refusal(Candidate file, @Nullable Problem problem) {}

    /** The queues are not in order yet. {@code finished} are arrivals whose files an earlier run has all settled. */
    record Sorted(Map<TableId, List<Candidate>> queues, List<Refusal> unrouted, List<Arrival> finished) {}

    enum NewTables {
        INFER,
        REFUSE
    }

    private record Routed(
            Candidate file,
            @Nullable TableId table,
            @Nullable Problem problem) {}

    @FunctionalInterface
    private interface Routing {
        Route route();
    }

    private final Workspace workspace;
    private final Routers routers;
    private final NewTables newTables;
    private final boolean forced;
    private final ChangeQueue changeQueue;
    private final ChangeParts changeParts;

    /** {@code forced} lifts the limits of the files that it takes in. */
    Intake(Workspace workspace, NewTables newTables, boolean forced) {
        this.forced = forced;
        this.workspace = workspace;
        this.routers = new Routers(workspace.project());
        this.newTables = newTables;
        this.changeQueue = new ChangeQueue(workspace, routers);
        this.changeParts = new ChangeParts(workspace, routers);
    }

    static boolean isWorkbook(FileName name) {
        return name.extension().equalsIgnoreCase(".xlsx") && name.compression().isEmpty();
    }

    Sorted sort(List<Landed> files) {
        Map<List<String>, Delivery> known = new HashMap<>();
        for (Delivery.State state : List.of(Delivery.State.WAITING, Delivery.State.OPEN)) {
            workspace
                    .ledger()
                    .deliveries()
                    .in(state)
                    .forEach(each -> known.put(List.of(each.domain(), each.path()), each));
        }
        Sorted sorted = new Sorted(new TreeMap<>(), new ArrayList<>(), new ArrayList<>());
        for (Landed file : changeQueue.ordered(files)) {
            Delivery earlier = known.get(List.of(file.domain(), file.path()));
            if (earlier != null && earlier.state() == Delivery.State.OPEN) {
                workspace
                        .report()
                        .fail(
                                file,
                                new Problem(
                                        ErrorCode.IO_FAILED,
                                        "It waits for an earlier file of its name to leave ingesting."));
                continue;
            }
            try {
                Arrival arrival = new Arrival(file, earlier, forced);
                if (changeQueue.admits(arrival)) {
                    add(arrival, sorted);
                }
            } catch (IOException | RuntimeException failure) {
                Problem problem = workspace.explain(failure);
                workspace.report().fail(file, new Problem(problem.code(), problem.message() + " The file waits."));
            }
        }
        changeQueue.report();
        return sorted;
    }

    private void add(Arrival arrival, Sorted sorted) throws IOException {
        Set<FileIdentity> settled = new HashSet<>();
        int settledCount = 0;
        Delivery earlier = arrival.earlier();
        if (earlier != null) {
            for (LedgerFile file : workspace.ledger().files().settledOf(earlier.id())) {
                settled.add(file.identity());
                settledCount++;
            }
        }
        List<Routed> open = new ArrayList<>();
        for (Routed routed : open(arrival)) {
            if (settled.isEmpty() || !settled.contains(routed.file().identify())) {
                open.add(routed);
            }
        }
        arrival.expect(settledCount + open.size());
        changeQueue.routed(
                arrival,
                open.stream()
                        .flatMap(routed -> Stream.ofNullable(routed.table()))
                        .toList());
        if (open.isEmpty()) {
            sorted.finished().add(arrival);
        }
        for (Routed routed : open) {
            if (routed.table() == null) {
                sorted.unrouted().add(new Refusal(routed.file(), routed.problem()));
                if (routed.problem() != null) {
                    changeQueue.refused(arrival.landed());
                }
            } else {
                sorted.queues()
                        .computeIfAbsent(routed.table(), unused -> new ArrayList<>())
                        .add(routed.file());
            }
        }
    }

    private List<Routed> open(Arrival arrival) throws IOException {
        Candidate whole = Candidate.whole(arrival);
        String path = arrival.landed().path();
        try {
            Router router = routers.of(arrival.landed().domain());
            if (DeliveryFolder.isManifest(path)) {
                return List.of(admit(whole.as(Delivered.read(arrival.location())), () -> router.route(path)));
            }
            if (Containers.isContainer(whole.name().withoutFolder())) {
                return members(whole, router);
            }
            return route(whole, router, path.contains("/"), () -> router.route(path));
        } catch (AutoloadException refused) {
            return List.of(refusal(whole, refused));
        } catch (AccessDeniedException denied) {
            if (!arrival.location().toString().equals(denied.getFile())) {
                throw denied;
            }
            return List.of(new Routed(whole, null, unreadable(denied)));
        }
    }

    static Problem unreadable(AccessDeniedException denied) {
        return new Problem(
                ErrorCode.FILE_UNREADABLE, Words.reason(denied) + ". Let the user who runs Autoload read the file.");
    }

    private List<Routed> members(Candidate archive, Router router) throws IOException {
        String path = archive.arrival().landed().path();
        List<Containers.Member> members =
                Containers.unpack(inputOf(archive), workspace.workFolder().resolve("unpacked-" + UUID.randomUUID()));
        Map<String, Long> namesakes = members.stream()
                .collect(Collectors.groupingBy(
                        member -> FileName.of(member.path()).table(), Collectors.counting()));
        List<Routed> routed = new ArrayList<>();
        for (Containers.Member member : members) {
            FileName own = FileName.of(member.path());
            boolean inFolder = path.contains("/");
            // Members that would overwrite each other are parts of one table; so are those of a table's folder.
            boolean isPart = inFolder || (!own.hasSuffix() && namesakes.getOrDefault(own.table(), 0L) > 1);
            FileName name = (inFolder ? FileName.of(archive.name().resendKey() + "/" + member.path()) : own)
                    .inArchive(archive.name());
            Candidate file = new Candidate(archive.arrival(), member, null, name, isPart || name.hasSuffix());
            routed.addAll(route(file, router, inFolder, () -> router.routeMember(path, own)));
        }
        return routed.isEmpty() ? List.of(new Routed(archive, null, null)) : routed;
    }

    private List<Routed> route(Candidate file, Router router, boolean inFolder, Routing routing) throws IOException {
        try {
            if (ChangeQueue.holdsChanges(file.arrival().landed(), routers)) {
                return byEvents(file);
            }
            if (!isWorkbook(file.name()) || file.sizeBytes() == 0) {
                return List.of(admit(file, routing));
            }
            List<String> sheets = XlsxFormat.sheets(inputOf(file));
            List<Routed> routed = new ArrayList<>();
            for (String sheet : sheets) {
                routed.add(admit(
                        new Candidate(file.arrival(), file.member(), sheet, file.name(), file.isOneOfMany()),
                        () -> router.routeSheet(file.name(), inFolder ? routing.route() : null, sheet, sheets.size())));
            }
            return routed.isEmpty() ? List.of(new Routed(file, null, null)) : routed;
        } catch (AutoloadException refused) {
            return List.of(refusal(file, refused));
        }
    }

    /** A change file that is not itself at fault waits, since in unresolved it would hold up its domain. */
    private Routed refusal(Candidate file, AutoloadException refused) {
        if (refused.code().owner() != ErrorCode.Owner.DATA
                && ChangeQueue.holdsChanges(file.arrival().landed(), routers)) {
            throw refused;
        }
        return new Routed(file, null, refused.problem());
    }

    /** If one of the file's tables has no place, none is loaded. */
    private List<Routed> byEvents(Candidate file) throws IOException {
        List<Routed> routed = new ArrayList<>();
        changeParts.of(file, inputOf(file)).forEach((table, part) -> {
            refuseUnlessKnown(table);
            routed.add(new Routed(part, table, null));
        });
        return routed.isEmpty() ? List.of(new Routed(file, null, null)) : routed;
    }

    private Routed admit(Candidate file, Routing routing) {
        try {
            Route route = routing.route();
            TableId table = route.table();
            boolean byPattern =
                    routers.of(table.domain()).hasPatternFor(file.name()) || route.chosenBy() == Route.ChosenBy.PATTERN;
            if (!byPattern && !Formats.supports(file.name().withoutFolder())) {
                throw new AutoloadException(
                        ErrorCode.FILE_UNSUPPORTED,
                        "Autoload does not read files of this kind. It takes csv, tsv, psv, dsv, txt, dat, json, jsonl, ndjson,"
                                + " xml, xlsx, parquet and avro, also compressed; a spec's `pattern` can take any name.");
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
        boolean mayInfer =
                newTables == NewTables.INFER && routers.domain(table.domain()).inferNewTables();
        if (!mayInfer
                && !routers.document(table).exists()
                && routers.document(table).problem().isEmpty()) {
            throw new AutoloadException(
                    ErrorCode.FILE_NO_TABLE,
                    "There is no spec for " + table + ", and "
                            + (newTables == NewTables.INFER ? "inferNewTables is false" : "`load` infers none")
                            + ". Write one, or rename the file.");
        }
    }

    private Input inputOf(Candidate file) {
        Settings settings = routers.domain(file.arrival().landed().domain()).metadata();
        return new Input(file.content(), file.name().withoutFolder(), Limits.of(settings));
    }
}

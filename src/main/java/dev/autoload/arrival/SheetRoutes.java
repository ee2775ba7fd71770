package dev.autoload.arrival;

import dev.autoload.format.Input;
import dev.autoload.format.ReadOptions;
import dev.autoload.format.ReadOptions.Placement;
import dev.autoload.format.workbook.WorkbookFormat;
import dev.autoload.intake.SheetMatch;
import dev.autoload.intake.SheetMatch.Sheet;
import dev.autoload.landing.FileName;
import dev.autoload.landing.Route;
import dev.autoload.landing.Router;
import dev.autoload.ledger.Ledger;
import dev.autoload.ledger.LedgerFile;
import dev.autoload.problem.AutoloadException;
import dev.autoload.spec.Attribute;
import dev.autoload.spec.LayoutFacts;
import dev.autoload.spec.MetadataKeys;
import dev.autoload.spec.TableId;
import dev.autoload.spec.TableSpec;
import dev.autoload.spec.project.TableDocument;
import dev.autoload.type.Names;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Routes the sheets of a run's workbooks, by what their tables took before. */
final class SheetRoutes {
    private final Ledger ledger;
    private final ProjectCache cache;

    /** Holds the last sheet of each table that a workbook feeds, by the table that the workbook's name points to. */
    private final Map<TableId, Map<TableId, Sheet>> lastSheets = new HashMap<>();

    SheetRoutes(Ledger ledger, ProjectCache cache) {
        this.ledger = ledger;
        this.cache = cache;
    }

    /** Corrects the routes that the sheets' names give. The workbook's own name points to the table {@code whole}. */
    Map<String, Route> of(Input workbook, TableId whole, Map<String, Route> byName) {
        Map<TableId, Sheet> known = lastSheets.computeIfAbsent(whole, this::loadedSheets);
        List<Sheet> earlier = List.copyOf(known.values());
        List<Sheet> sheets = new ArrayList<>();
        Set<TableId> taken = new HashSet<>();
        byName.forEach((name, route) -> {
            if (statedSheetOf(route.table()).filter(name::equals).isPresent()) {
                taken.add(route.table());
            } else {
                sheets.add(new Sheet(name, route.table(), once(() -> columnsOf(workbook, name, earlier))));
            }
        });
        List<Sheet> free =
                earlier.stream().filter(last -> !taken.contains(last.table())).toList();
        Map<String, TableId> tables = SheetMatch.of(sheets, free, taken);
        Map<String, Route> routes = new LinkedHashMap<>(byName);
        routes.replaceAll((name, route) -> new Route(tables.getOrDefault(name, route.table()), route.chosenBy()));
        for (Sheet sheet : sheets) {
            TableId table = tables.getOrDefault(sheet.name(), sheet.table());
            known.put(table, new Sheet(sheet.name(), table, sheet.columns()));
        }
        return routes;
    }

    private Optional<String> statedSheetOf(TableId table) {
        TableDocument document = cache.document(table);
        return document.problem().isEmpty() ? document.spec().metadata().find(MetadataKeys.SHEET) : Optional.empty();
    }

    private Map<TableId, Sheet> loadedSheets(TableId whole) {
        Map<TableId, Sheet> known = new TreeMap<>();
        for (TableSpec spec : cache.domain(whole.domain()).tables()) {
            boolean isOwn = spec.id().equals(whole);
            if (!isOwn && !spec.id().table().startsWith(whole.table() + "_")) {
                continue;
            }
            Optional<LedgerFile> last = ledger.files().lastLive(spec.id());
            String sheet = last.map(file -> file.identity().sheet()).orElse(null);
            // The table of another workbook, such as sale_item beside sale, is no sheet of this one.
            if (isOwn || (sheet != null && isOfWorkbook(last.orElseThrow(), whole))) {
                Supplier<Set<String>> columns = () -> keysOf(spec.attributes().stream()
                        .filter(attribute -> attribute.script() == null)
                        .map(Attribute::name));
                known.put(spec.id(), new Sheet(Objects.requireNonNullElse(sheet, ""), spec.id(), columns));
            }
        }
        return known;
    }

    private boolean isOfWorkbook(LedgerFile file, TableId whole) {
        String path = ledger.deliveries().get(file.deliveryId()).path();
        String member = file.identity().member();
        Router router = cache.router(whole.domain());
        try {
            return whole.equals(
                    (member == null ? router.route(path) : router.routeMember(path, FileName.of(member))).table());
        } catch (AutoloadException noLongerRouted) {
            return false;
        }
    }

    /** A table's {@code range} or {@code headerRows} counts if the sheet, read that way, has most of its columns. */
    private Set<String> columnsOf(Input workbook, String sheet, List<Sheet> earlier) {
        for (Sheet last : earlier) {
            TableDocument document = cache.document(last.table());
            Placement placement =
                    document.problem().isEmpty() ? Placement.of(document.spec().metadata()) : Placement.DETECTED;
            if (placement.isStated()) {
                Set<String> columns = read(workbook, sheet, placement);
                if (2 * columns.stream().filter(last.columns().get()::contains).count() > columns.size()) {
                    return columns;
                }
            }
        }
        return read(workbook, sheet, Placement.DETECTED);
    }

    /** Returns no columns for a sheet that cannot be read, which says why when it is loaded. */
    private static Set<String> read(Input workbook, String sheet, Placement placement) {
        ReadOptions options = ReadOptions.stating(LayoutFacts.ofSheet(sheet), ReadOptions.Detection.HEAD)
                .with(placement);
        try {
            return keysOf(WorkbookFormat.detect(workbook, options).columns().stream());
        } catch (IOException | AutoloadException unreadable) {
            return Set.of();
        }
    }

    private static Set<String> keysOf(Stream<String> names) {
        return names.map(Names::looseKey).collect(Collectors.toSet());
    }

    private static Supplier<Set<String>> once(Supplier<Set<String>> columns) {
        AtomicReference<@Nullable Set<String>> read = new AtomicReference<>();
        return () -> Objects.requireNonNull(read.updateAndGet(known -> known != null ? known : columns.get()));
    }
}

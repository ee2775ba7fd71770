package dev.autoload.landing;

import dev.autoload.landing.Route.ChosenBy;
import dev.autoload.problem.ErrorCode;
import dev.autoload.spec.Domain;
import dev.autoload.spec.MetadataKeys;
import dev.autoload.spec.TableId;
import dev.autoload.spec.project.Project;
import dev.autoload.type.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Tells which of a domain's tables takes a file. Where none does, it throws the reason. */
public final class Router {
    private record Known(
            TableId id,
            String looseName,
            @Nullable Pattern pattern,
            @Nullable String sheet) {
        Known(TableId id, @Nullable Pattern pattern, @Nullable String sheet) {
            this(id, Names.snakeCase(id.table()), pattern, sheet);
        }

        boolean matches(FileName file) {
            String plain = file.stem() + file.suffix() + file.extension();
            return pattern != null
                    && (pattern.matcher(file.withoutFolder()).matches()
                            || pattern.matcher(plain + file.compression()).matches()
                            || pattern.matcher(plain).matches()
                            || pattern.matcher(file.toString()).matches());
        }
    }

    private final Domain domain;
    private final List<Known> tables = new ArrayList<>();

    private Router(Domain domain) {
        this.domain = domain;
        for (var table : domain.tables()) {
            String sheet = table.metadata().find(MetadataKeys.SHEET).orElse(null);
            tables.add(new Known(table.id(), table.pattern(), sheet));
        }
        domain.brokenTables().forEach(table -> tables.add(new Known(table.id(), table.pattern(), null)));
    }

    public static Router of(Project project, String domain) {
        if (domain.isEmpty()) {
            throw ErrorCode.FILE_NO_DOMAIN.exception(
                    "It lies in no domain. Put it in a folder of incoming, such as incoming/sales/.");
        }
        if (project.application().isReservedDomain(domain)) {
            throw ErrorCode.FILE_NO_DOMAIN.exception(
                    "The domain '" + domain + "' is reserved. Put the file in a folder of another name.");
        }
        Domain found = project.domain(domain);
        if (found.problem() != null && found.problem().code() == ErrorCode.FILE_NO_DOMAIN) {
            throw found.problem().toException();
        }
        return new Router(found);
    }

    /** Returns a file's name, which in a table's folder is its path under that folder. */
    public static FileName nameOf(String path) {
        return FileName.of(isInTableFolder(path) ? path.substring(path.indexOf('/') + 1) : path);
    }

    /** A folder that is named by a date alone, or as {@code key=value}, says something about its files and names no table. */
    private static boolean isInTableFolder(String path) {
        int slash = path.indexOf('/');
        if (slash < 0 || DeliveryFolder.isManifest(path)) {
            return slash >= 0;
        }
        String folder = path.substring(0, slash);
        NameParts parts = NameParts.of(folder + ".folder");
        return folder.indexOf('=') < 1
                && (parts.period() == null || !parts.subject().isEmpty());
    }

    /** Returns whether the first folder of the path chooses the table. One that has a spec of its name always does. */
    public boolean goesByFolder(String path) {
        int slash = path.indexOf('/');
        return slash >= 0 && (isInTableFolder(path) || hasTable(path.substring(0, slash)));
    }

    /** Routes the file at this path under the domain's folder. A table that has no spec yet is a route too. */
    public Route route(String path) {
        return goesByFolder(path)
                ? byFolder(path.substring(0, path.indexOf('/')), nameOf(path))
                : byName(FileName.of(path), null);
    }

    /** Routes a member of the archive at this path. */
    public Route routeMember(String archivePath, FileName member) {
        if (goesByFolder(archivePath)) {
            return new Route(tableNamed(archivePath.substring(0, archivePath.indexOf('/'))), ChosenBy.FOLDER);
        }
        FileName archive = FileName.of(archivePath);
        return byName(!hasPatternFor(member) && hasPatternFor(archive) ? archive : member, null);
    }

    private boolean hasTable(String text) {
        return find(text).or(() -> find(Names.snakeCase(text))).isPresent();
    }

    /** Routes one of a workbook's sheets. Throws like {@link #route} when no table takes the workbook. */
    public Route routeSheet(FileName workbook, @Nullable Route byContainer, String sheet, int sheetCount) {
        String ending = "_" + orElse(Names.snakeCase(sheet), "sheet");
        Route whole = routeWorkbook(workbook, byContainer, sheet);
        Optional<Known> spec = find(whole.table().table());
        TableId ownTable = tableNamed(whole.table().table() + ending);
        boolean named = spec.filter(table -> sheet.equals(table.sheet())).isPresent();
        boolean alone =
                sheetCount == 1 && (spec.isPresent() || find(ownTable.table()).isEmpty());
        return named || alone ? whole : new Route(ownTable, whole.chosenBy());
    }

    /** Returns where the sheet would go if it were the workbook's only one. */
    public Route routeWorkbook(FileName workbook, @Nullable Route byContainer, String sheet) {
        return byContainer != null && byContainer.chosenBy() == ChosenBy.FOLDER ? byContainer : byName(workbook, sheet);
    }

    public boolean hasPatternFor(FileName file) {
        return tables.stream().anyMatch(table -> table.matches(file));
    }

    private Route byFolder(String folder, FileName file) {
        TableId table = tableNamed(folder);
        if (!DeliveryFolder.isManifest(file.toString())) {
            refuseUnlessPatternFits(table, file);
        }
        return new Route(table, ChosenBy.FOLDER);
    }

    private Route byName(FileName file, @Nullable String sheet) {
        // A table may have a date in its own name, so the longer reading goes first where it names one.
        String subject = NameParts.of(file.withoutFolder()).subject();
        boolean namesTable = !subject.equals(file.stem()) && hasTable(file.stem());
        TableId conventional = tableNamed(namesTable ? file.stem() : subject);
        List<Known> matching =
                tables.stream().filter(table -> table.matches(file)).toList();
        List<Known> ofSheet = matching.stream()
                .filter(table -> sheet != null && sheet.equals(table.sheet()))
                .toList();
        List<TableId> candidates =
                (ofSheet.isEmpty() ? matching : ofSheet).stream().map(Known::id).toList();
        if (candidates.size() == 1 || candidates.contains(conventional)) {
            return new Route(candidates.size() == 1 ? candidates.get(0) : conventional, ChosenBy.PATTERN);
        }
        if (!candidates.isEmpty()) {
            throw ErrorCode.FILE_NO_TABLE.exception(
                    "Its name matches the patterns of " + candidates + ". Narrow them so that only one does.");
        }
        refuseUnlessPatternFits(conventional, file);
        return new Route(conventional, ChosenBy.NAME);
    }

    private void refuseUnlessPatternFits(TableId id, FileName file) {
        Optional<Known> other = find(id.table()).filter(table -> table.pattern() != null && !table.matches(file));
        if (other.isPresent()) {
            throw ErrorCode.FILE_NO_TABLE.exception(
                    "Its name points to %s, whose pattern '%s' it does not match. Rename the file or widen the pattern."
                            .formatted(id, other.get().pattern()));
        }
    }

    private TableId tableNamed(String text) {
        String name = orElse(Names.snakeCase(text), orElse(Names.snakeCase(domain.name()), "data"));
        return find(text).or(() -> find(name)).map(Known::id).orElseGet(() -> new TableId(domain.name(), name));
    }

    private Optional<Known> find(String name) {
        return tables.stream()
                .filter(table -> table.id().table().equals(name))
                .findFirst()
                .or(() -> tables.stream()
                        .filter(table -> table.looseName().equals(name))
                        .findFirst());
    }

    private static String orElse(String name, String whenEmpty) {
        return name.isEmpty() ? whenEmpty : name;
    }
}

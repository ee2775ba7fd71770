package dev.autoload.target;

import dev.autoload.io.FileInfo;
import dev.autoload.io.Location;
import dev.autoload.spec.Application;
import dev.autoload.spec.TableId;
import java.io.IOException;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Finds the data directory's own tables, which lie at {@code datasets/<domain>.db/<table>}. */
public record LocalTables(Application application) {
    private static final String DOMAIN_ENDING = ".db";

    public Location folderOf(TableId table) {
        return folderOf(table.domain()).resolve(table.table());
    }

    private Location folderOf(String domain) {
        return application.datasets().resolve(domain + DOMAIN_ENDING);
    }

    public List<String> domains() throws IOException {
        return application.datasets().list().stream()
                .filter(child -> child.kind() != FileInfo.Kind.FILE)
                .map(FileInfo::name)
                .filter(name -> name.endsWith(DOMAIN_ENDING))
                .map(name -> name.substring(0, name.length() - DOMAIN_ENDING.length()))
                .toList();
    }

    public List<TableId> all() throws IOException {
        List<TableId> tables = new ArrayList<>();
        for (String domain : domains()) {
            tables.addAll(in(domain));
        }
        return tables;
    }

    public List<TableId> in(String domain) throws IOException {
        List<TableId> tables = new ArrayList<>();
        for (FileInfo child : folderOf(domain).list()) {
            if (child.kind() != FileInfo.Kind.FILE && hasCommit(child.location())) {
                tables.add(new TableId(domain, child.name()));
            }
        }
        return tables;
    }

    // A load that creates a table makes its folders before it commits.
    private static boolean hasCommit(Location table) throws IOException {
        Location log = table.resolve("_delta_log");
        return log.resolve("0".repeat(20) + ".json").exists()
                || log.list().stream().anyMatch(file -> file.name().endsWith(".json"));
    }

    /** Returns the table of this name, or else the only one whose name differs in case alone. */
    public Optional<TableId> find(TableId wanted) throws IOException {
        Optional<String> domain = spelling(wanted.domain(), domains());
        if (domain.isEmpty()) {
            return Optional.empty();
        }
        return spelling(
                        wanted.table(),
                        in(domain.get()).stream().map(TableId::table).toList())
                .map(table -> new TableId(domain.get(), table));
    }

    /** Returns how the name is spelt among the known ones. Some file systems store accents decomposed. */
    public static Optional<String> spelling(String name, List<String> known) {
        if (known.contains(name)) {
            return Optional.of(name);
        }
        List<String> alike = known.stream()
                .filter(other -> composed(other).equalsIgnoreCase(composed(name)))
                .toList();
        return alike.size() == 1 ? Optional.of(alike.get(0)) : Optional.empty();
    }

    private static String composed(String name) {
        return Normalizer.normalize(name, Normalizer.Form.NFC);
    }
}

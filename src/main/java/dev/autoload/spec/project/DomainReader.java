package dev.autoload.spec.project;

import dev.autoload.io.HadoopSettings;
import dev.autoload.io.Location;
import dev.autoload.spec.Application;
import dev.autoload.spec.BlockReader;
import dev.autoload.spec.Domain;
import dev.autoload.spec.MetadataKeys;
import dev.autoload.spec.SpecReport;
import dev.autoload.spec.TableKeys;
import dev.autoload.spec.read.ProjectContext;
import dev.autoload.spec.read.ProjectFolders;
import dev.autoload.spec.read.SpecFile;
import dev.autoload.spec.setting.Origin;
import dev.autoload.spec.setting.Section;
import dev.autoload.spec.setting.Setting;
import dev.autoload.spec.setting.Settings;
import dev.autoload.spec.setting.ValueType;
import dev.autoload.spec.yaml.YamlNode;
import java.util.ArrayList;
import java.util.List;

/** Reads one folder under {@code metadata/load}: its {@code _config.sl.yml} and its tables. */
public record DomainReader(ProjectContext context, Location folder) {
    /** The domain is still without its tables, which have yet to be checked against all others. */
    record Read(Domain domain, Origin origin, SpecReport report, List<TableDocument> tables) {}

    static final String CONFIG = "_config" + SpecFile.EXTENSION;

    public static final Section SECTION = new Section("a domain");
    private static final Setting<String> NAME = SECTION.optional(
            "name",
            ValueType.NAME,
            "The domain's name, and that of its folder in each area. Unset, it is this folder's.");
    private static final Setting<String> RENAME = SECTION.optional(
            "rename", ValueType.NAME, "The name of the schema that holds its tables, if that is to differ.");
    private static final Setting<YamlNode> METADATA = SECTION.optional(
            "metadata", ValueType.block(() -> MetadataKeys.SECTION), "Metadata keys for all of its tables.");
    static final Setting<Boolean> INFER_NEW_TABLES =
            SECTION.flag("inferNewTables", true, "`false` sends a file that no table takes to `unresolved`.");

    static {
        SECTION.text("comment", "Free text.");
        SECTION.list("tags", "Labels for the domain.");
        SECTION.add(
                "tables",
                ValueType.blockList(() -> TableKeys.TABLE),
                List.of(),
                "Tables that have no file of their own, as in old Starlake projects.");
        SECTION.ignore("the connection decides the database", "database project");
        SECTION.ignore("every spec in the folder is read", "tableRefs schemaRefs");
    }

    Read read() {
        Application application = context.application();
        Location root = application.root();
        SpecReport unscoped = SpecReport.ofApplication();
        SpecFile config = SpecFile.read(folder.resolve(CONFIG), root, context.variables(), unscoped);
        BlockReader reader = new BlockReader(config.path(), unscoped);
        Settings stated = config.body(unscoped, "load")
                .map(body -> reader.read(SECTION, body))
                .orElse(Settings.NONE);
        Settings metadata = application.tableDefaults().overriddenBy(reader.read(stated, METADATA));
        Location directory = ProjectFolders.resolve(root, metadata, MetadataKeys.DIRECTORY, unscoped)
                .map(place -> place.configuredBy(HadoopSettings.among(application.sparkProperties())))
                .orElse(null);
        Origin origin = stated.states(NAME) ? stated.origin(NAME) : Origin.file(context.pathOf(folder), 0);
        String name = stated.find(NAME).orElse(folder.name());
        for (Setting<String> key : List.of(NAME, RENAME)) {
            String used = stated.find(key).orElse(name);
            if (application.isReservedDomain(used) && (key == NAME || stated.states(key))) {
                unscoped.error(
                        key == NAME ? origin : stated.origin(key),
                        "The domain name '" + used + "' is kept for Autoload's own tables. Choose another.");
            }
        }
        List<Location> files = SpecFile.specsIn(folder, root, unscoped);
        SpecReport report = new SpecReport(name, null);
        report.adopt(unscoped);
        Domain domain = new Domain(
                name,
                stated.find(RENAME).orElse(name),
                folder,
                metadata,
                directory,
                stated.get(INFER_NEW_TABLES),
                List.of(),
                List.of(),
                report.problem().orElse(null));

        List<TableDocument> tables = new ArrayList<>();
        for (YamlNode block : config.tables()) {
            tables.add(TableDocument.read(context, domain, config, block, SpecReport.ofApplication()));
        }
        files.stream()
                .filter(file -> !file.name().equals(CONFIG))
                .forEach(file -> tables.addAll(tablesIn(file, domain)));
        return new Read(domain, origin, report, tables);
    }

    private List<TableDocument> tablesIn(Location location, Domain domain) {
        SpecReport ofFile = SpecReport.ofApplication();
        SpecFile file = SpecFile.read(location, context.application().root(), context.variables(), ofFile);
        file.body(ofFile, "table", "tables");
        if (!file.tables().isEmpty()) {
            return file.tables().stream()
                    .map(block -> TableDocument.read(context, domain, file, block, ofFile))
                    .toList();
        }
        if (ofFile.problem().isEmpty()) {
            ofFile.error(
                    Origin.file(file.path(), 1),
                    "The file holds no table. Delete it to have the spec inferred, or add 'table:' and its keys.");
        }
        return List.of(TableDocument.unreadable(context, domain, file, ofFile));
    }
}

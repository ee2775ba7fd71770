package dev.autoload.spec.project;

import dev.autoload.io.FileInfo;
import dev.autoload.io.Location;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Problem;
import dev.autoload.problem.Suggestions;
import dev.autoload.problem.Words;
import dev.autoload.spec.Application;
import dev.autoload.spec.Domain;
import dev.autoload.spec.Environment;
import dev.autoload.spec.Finding;
import dev.autoload.spec.SpecReport;
import dev.autoload.spec.SqlExpression;
import dev.autoload.spec.TableId;
import dev.autoload.spec.TableSpec;
import dev.autoload.spec.read.ApplicationReader;
import dev.autoload.spec.read.ProjectContext;
import dev.autoload.spec.read.SourceSpecReader;
import dev.autoload.spec.read.SpecFile;
import dev.autoload.spec.read.TriedSettings;
import dev.autoload.spec.setting.Origin;
import dev.autoload.spec.setting.Settings;
import dev.autoload.spec.setting.SpecNames;
import dev.autoload.spec.source.SourceSpec;
import dev.autoload.spec.write.SpecWriter;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Holds a data directory's settings and specs as they were when loaded. Load it again to see edits. */
public final class Project {
    public record SupportFile(Location location, String text) {}

    private static final int MOST_PLACES_NAMED = 3;

    private final ProjectContext context;
    private final List<Domain> domains = new ArrayList<>();
    private final List<TableDocument> tables;
    private final Map<TableId, TableDocument> tablesByFoldedId = new HashMap<>();
    private final List<Finding> findings;
    private final List<SourceSpec> sources;

    private Project(
            ProjectContext context, SpecReport ofApplication, List<DomainReader.Read> read, List<SourceSpec> sources) {
        this.sources = List.copyOf(sources);
        this.context = context;
        this.tables = TableCollisions.marked(
                read.stream().flatMap(domain -> domain.tables().stream()).toList());
        tables.forEach(table -> tablesByFoldedId.putIfAbsent(TableCollisions.folded(table.id()), table));
        List<Finding> all = new ArrayList<>(ofApplication.findings());
        for (DomainReader.Read domain : read) {
            all.addAll(domain.report().findings());
            domains.add(withTables(domain.domain()));
        }
        domains.sort(Comparator.comparing(Domain::name));
        tables.forEach(table -> all.addAll(table.reading().findings()));
        this.findings = condensed(all);
    }

    private Project(Project original, TableDocument edited) {
        this.context = original.context;
        this.sources = original.sources;
        this.findings = original.findings;
        this.tables = original.tables.stream()
                .map(table -> table.id().equals(edited.id()) ? edited : table)
                .toList();
        tables.forEach(table -> tablesByFoldedId.putIfAbsent(TableCollisions.folded(table.id()), table));
        original.domains.forEach(domain -> domains.add(withTables(domain)));
    }

    /**
     * Reads everything under {@code metadata}. Mistakes in files become {@link #findings}, never exceptions.
     *
     * @param env from {@code --env}; null leaves the choice to {@code SL_ENV} and the files
     * @param options variables that beat those of the env files
     */
    public static Project load(
            Location root, @Nullable String env, Map<String, String> options, Map<String, String> processEnvironment) {
        return load(root, env, options, processEnvironment, Settings.NONE);
    }

    /** Reads the project as if every table's metadata had the tried settings. */
    public static Project load(
            Location root,
            @Nullable String env,
            Map<String, String> options,
            Map<String, String> processEnvironment,
            Settings tried) {
        SpecReport report = SpecReport.ofApplication();
        Environment environment = Environment.read(root, processEnvironment, report);
        ProjectContext plain = new ApplicationReader(root, env, options, environment, report).read();
        List<SourceSpec> sources = SourceSpecReader.readAll(plain, environment, report);
        Set<String> secrets = sources.stream()
                .flatMap(source -> SettingInForce.secretsOf(source).stream())
                .collect(Collectors.toSet());
        ProjectContext context = new ProjectContext(
                plain.application().withSourceSecrets(secrets),
                plain.variables(),
                plain.types(),
                plain.macros(),
                tried);
        Map<String, DomainReader.Read> domains = new LinkedHashMap<>();
        for (FileInfo entry : SpecFile.list(loadFolder(context), root, report)) {
            if (entry.name().matches(".*\\.ya?ml")) {
                report.warn(
                        Origin.file(context.pathOf(entry.location()), 1),
                        "This file is not read. A domain is a folder here, with its settings in " + DomainReader.CONFIG
                                + ".");
            } else if (entry.kind() == FileInfo.Kind.FOLDER
                    || (entry.kind() == FileInfo.Kind.LINK && !entry.name().contains("."))) {
                DomainReader.Read domain = new DomainReader(context, entry.location()).read();
                DomainReader.Read namesake =
                        domains.putIfAbsent(SpecNames.folded(domain.domain().name()), domain);
                if (namesake != null) {
                    report.error(
                            domain.origin(),
                            "The domain '" + domain.domain().name() + "' is also at "
                                    + namesake.origin().place() + ". Merge the two, or give one another name.");
                }
            }
        }
        return new Project(context, report, List.copyOf(domains.values()), sources);
    }

    public Application application() {
        return context.application();
    }

    /** Returns the errors that hold back everything. */
    public Optional<Problem> problem() {
        return Finding.problemOf(
                findings.stream().filter(finding -> finding.domain() == null).toList());
    }

    /** Returns those that have a folder under {@code metadata/load}, by name. */
    public List<Domain> domains() {
        return List.copyOf(domains);
    }

    /** Finds a domain by its name or else its folder, in any case. Failing that, returns a new one. */
    public Domain domain(String name) {
        return domains.stream()
                .filter(domain -> domain.name().equalsIgnoreCase(name))
                .findFirst()
                .or(() -> domains.stream()
                        .filter(domain -> domain.folder().name().equalsIgnoreCase(name))
                        .findFirst())
                .orElseGet(() -> newDomain(name));
    }

    /** Returns the table of this name in any case, even one that has no spec yet, or a broken one. */
    public TableDocument table(TableId id) {
        Domain domain = domain(id.domain());
        TableDocument known = tablesByFoldedId.get(TableCollisions.folded(new TableId(domain.name(), id.table())));
        return known != null
                ? (TriedSettings.reshape(context.tried()) ? known.toInferAnew() : known)
                : TableCollisions.markedAmong(TableDocument.absent(context, domain, id.table()), tables);
    }

    /** Returns this project as if the edited spec had been written, for a dry run. */
    public Project with(TableDocument edited) {
        return new Project(this, edited);
    }

    public TableDocument blankTable(TableId id) {
        return TableDocument.absent(context, domain(id.domain()), table(id).id().table());
    }

    /** Returns the sources in the order of their names, broken ones included. */
    public List<SourceSpec> sources() {
        return sources;
    }

    /** Returns the source of this name in any case, broken or not. Throws when there is none. */
    public SourceSpec source(String name) {
        List<String> names = sources.stream().map(SourceSpec::name).toList();
        String file = context.pathOf(application().metadata()) + "/sources/<source>" + SpecFile.EXTENSION;
        return Stream.concat(
                        sources.stream().filter(source -> source.name().equals(name)),
                        sources.stream().filter(source -> source.name().equalsIgnoreCase(name)))
                .findFirst()
                .orElseThrow(() -> ErrorCode.USAGE.exception("There is no source '" + name + "'. A source is a file "
                        + file + "." + Suggestions.offer(name, names)));
    }

    /** Returns errors and warnings, by file and line. Each source has its own. */
    public List<Finding> findings() {
        return findings;
    }

    public List<SqlExpression> expressions() {
        return tables.stream()
                .flatMap(table -> table.reading().expressions().stream())
                .toList();
    }

    /**
     * Returns what to write beside a domain's new spec, as the disk is now: its {@code _config.sl.yml} if that is
     * missing, and the JSON Schema that specs point editors at, if that is missing or of another release.
     */
    public List<SupportFile> supportFiles(String domainName) {
        Domain domain = domain(domainName);
        List<SupportFile> files = new ArrayList<>();
        Location config = domain.folder().resolve(DomainReader.CONFIG);
        Location copy = application().metadata().resolve(SpecWriter.SCHEMA_FILE);
        try (InputStream resource =
                Objects.requireNonNull(TableSpec.class.getResourceAsStream(SpecWriter.SCHEMA_FILE))) {
            if (!config.exists()) {
                files.add(new SupportFile(config, SpecWriter.config(domain.name())));
            }
            String schema = new String(resource.readAllBytes(), StandardCharsets.UTF_8);
            if (!copy.exists() || !copy.readText().equals(schema)) {
                files.add(new SupportFile(copy, schema));
            }
        } catch (IOException failure) {
            throw ErrorCode.IO_FAILED.exception(
                    context.pathOf(copy) + " cannot be read (" + Words.reason(failure) + "). Check its permissions.",
                    failure);
        }
        return files;
    }

    private static Location loadFolder(ProjectContext context) {
        return context.application().metadata().resolve("load");
    }

    private Domain newDomain(String name) {
        boolean valid = SpecNames.isFolder(name) && !application().isReservedDomain(name);
        Problem problem = valid
                ? null
                : ErrorCode.FILE_NO_DOMAIN.problem("'" + name + "' cannot be the name of a domain. Choose another.");
        Location folder = loadFolder(context).resolve(valid ? name : SpecNames.tidy(name));
        Settings metadata = application().tableDefaults();
        return new Domain(name, name, folder, metadata, null, true, List.of(), List.of(), problem);
    }

    private Domain withTables(Domain domain) {
        List<TableSpec> sound = new ArrayList<>();
        List<Domain.BrokenTable> broken = new ArrayList<>();
        tables.stream()
                .filter(table -> table.id().domain().equals(domain.name()))
                .sorted(Comparator.comparing(TableDocument::id))
                .forEach(table -> table.problem()
                        .ifPresentOrElse(
                                problem -> broken.add(new Domain.BrokenTable(
                                        table.id(), table.reading().spec().pattern(), problem)),
                                () -> sound.add(table.spec())));
        return domain.withTables(sound, broken);
    }

    /** Tells each ignored key once, with its places, and a warning that several tables inherit once too. */
    private static List<Finding> condensed(List<Finding> findings) {
        Map<String, List<Finding>> alike = new LinkedHashMap<>();
        for (Finding finding : findings.stream().sorted(Finding.BY_PLACE).toList()) {
            String scope = finding.isError() ? finding.domain() + "/" + finding.table() : "";
            String key = finding.isIgnoredKey() ? finding.message() : scope + finding;
            alike.computeIfAbsent(key, unseen -> new ArrayList<>()).add(finding);
        }
        return alike.values().stream().map(Project::toldOnce).toList();
    }

    private static Finding toldOnce(List<Finding> alike) {
        Finding first = alike.get(0);
        List<String> others = alike.stream()
                .map(finding -> finding.origin().place())
                .distinct()
                .skip(1)
                .toList();
        String named = others.stream().limit(MOST_PLACES_NAMED).collect(Collectors.joining(", "));
        String more = others.size() > MOST_PLACES_NAMED ? " and " + (others.size() - MOST_PLACES_NAMED) + " more" : "";
        return others.isEmpty() ? first : first.withMessage(first.message() + " Also at " + named + more + ".");
    }
}

package dev.autoload.spec.read;

import dev.autoload.io.FileInfo;
import dev.autoload.io.Location;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Suggestions;
import dev.autoload.spec.Application;
import dev.autoload.spec.ApplicationKeys;
import dev.autoload.spec.BlockReader;
import dev.autoload.spec.Connection;
import dev.autoload.spec.Environment;
import dev.autoload.spec.MaxRejected;
import dev.autoload.spec.MetadataKeys;
import dev.autoload.spec.SpecReport;
import dev.autoload.spec.setting.Origin;
import dev.autoload.spec.setting.Setting;
import dev.autoload.spec.setting.Settings;
import dev.autoload.spec.yaml.Variables;
import dev.autoload.spec.yaml.YamlNode;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads {@code application.sl.yml}, the env files and the named types: all that tables are read against. */
public final class ApplicationReader {
    private static final String FILE_NAME = "application" + SpecFile.EXTENSION;

    /** Holds one reading of the env files and the application, which depend on each other. */
    private record Pass(EnvFiles.Env env, Settings settings, BlockReader reader) {}

    private final Location root;
    private final @Nullable String requestedEnv;
    private final Location home;
    private final Environment environment;
    private final EnvFiles envFiles;
    private final SpecReport report;

    public ApplicationReader(
            Location root,
            @Nullable String env,
            Map<String, String> options,
            Environment environment,
            SpecReport report) {
        Map<String, String> process = environment.texts();
        this.environment = environment;
        this.root = root;
        this.requestedEnv = env;
        this.report = report;
        this.home = Optional.ofNullable(process.get("SL_METADATA"))
                .filter(path -> !path.isEmpty())
                .flatMap(path -> ProjectFolders.onDisk(root, path, "metadata", Origin.variable("SL_METADATA"), report))
                .orElse(root.resolve("metadata"));
        this.envFiles = new EnvFiles(root, home, process, options, Instant.now());
    }

    public ProjectContext read() {
        SpecReport provisional = SpecReport.ofApplication();
        Settings fromProcess =
                withVariables(Settings.NONE, envFiles.process(), new BlockReader(FILE_NAME, provisional));
        Map<String, String> presumedPaths =
                ProjectFolders.of(root, home, fromProcess, provisional).variables();
        Pass pass = pass(null, presumedPaths);
        String statedEnv = pass.settings().find(ApplicationKeys.ENV).orElse(null);
        if (statedEnv != null && pass.env().name() == null) {
            pass = pass(statedEnv, presumedPaths);
        }
        ProjectFolders folders = ProjectFolders.of(root, metadataFolder(pass.settings()), pass.settings(), report);
        if (!folders.variables().equals(presumedPaths)) {
            pass = pass(statedEnv, folders.variables());
        }
        report.adopt(pass.reader().report());
        BlockReader reader = new BlockReader(pass.reader().file(), report);
        Settings settings = pass.settings();
        Application application = new Application(
                root,
                pass.env().name(),
                settings,
                tableDefaults(settings, reader),
                folders.metadata(),
                folders.datasets(),
                folders.stateDir(),
                folders.areas(),
                folders.incomingFolders(),
                connections(settings, reader),
                sparkProperties(settings),
                Set.of());
        for (Setting<String> reference : List.of(
                ApplicationKeys.CONNECTION_REF,
                ApplicationKeys.LOAD_CONNECTION_REF,
                ApplicationKeys.AUDIT_CONNECTION_REF)) {
            checkConnection(application, settings, reference, report);
        }
        refuseHocon();
        Variables variables = pass.env().variables().overriddenBy(folders.variables());
        Macros macros =
                new Macros(root, List.of(folders.metadata().resolve("expectations"), folders.macros()), variables);
        return new ProjectContext(
                application, variables, TypeCatalog.read(root, folders.types(), report), macros, Settings.NONE);
    }

    private Pass pass(@Nullable String fallbackEnv, Map<String, String> paths) {
        SpecReport findings = SpecReport.ofApplication();
        EnvFiles.Env env = envFiles.read(requestedEnv, fallbackEnv, paths, findings);
        SpecFile file =
                SpecFile.read(home.resolve(FILE_NAME), root, env.variables().overriddenBy(paths), findings);
        BlockReader reader = new BlockReader(file.path(), findings);
        Settings stated = file.body(findings, "application")
                .map(body -> reader.read(ApplicationKeys.SECTION, body))
                .orElse(Settings.NONE);
        return new Pass(env, withVariables(stated, env.variables().values(), reader), reader);
    }

    private static Settings withVariables(Settings stated, Map<String, String> variables, BlockReader reader) {
        Settings settings = stated;
        for (Setting<?> setting : ApplicationKeys.SECTION.settings()) {
            for (String variable : setting.variables()) {
                String value = variables.get(variable);
                if (value != null && !settings.states(setting)) {
                    settings = reader.with(settings, setting, value, Origin.variable(variable));
                }
            }
        }
        return settings;
    }

    private Location metadataFolder(Settings settings) {
        Origin origin = settings.origin(ApplicationKeys.METADATA);
        return settings.find(ApplicationKeys.METADATA).orElse(null) instanceof YamlNode.Scalar path
                ? ProjectFolders.onDisk(root, path.text(), "metadata", origin, report)
                        .orElse(home)
                : home;
    }

    private static Settings tableDefaults(Settings settings, BlockReader reader) {
        Settings synonyms = synonym(Settings.NONE, MetadataKeys.EMPTY_IS_NULL, settings, ApplicationKeys.EMPTY_IS_NULL);
        synonyms = synonym(synonyms, MetadataKeys.FILE_ORDER, settings, ApplicationKeys.LOAD_STRATEGY);
        if (settings.get(ApplicationKeys.REJECT_ALL_ON_ERROR)) {
            Origin origin = settings.origin(ApplicationKeys.REJECT_ALL_ON_ERROR);
            synonyms = synonyms.with(MetadataKeys.MAX_REJECTED, new MaxRejected(0L, null), origin);
        }
        boolean isFolder = settings.find(ApplicationKeys.METADATA).orElse(null) instanceof YamlNode.Scalar;
        return isFolder ? synonyms : synonyms.overriddenBy(reader.read(settings, ApplicationKeys.METADATA));
    }

    private static <T> Settings synonym(Settings metadata, Setting<T> key, Settings application, Setting<T> synonym) {
        return application
                .find(synonym)
                .map(value -> metadata.with(key, value, application.origin(synonym)))
                .orElse(metadata);
    }

    private Map<String, Connection> connections(Settings settings, BlockReader reader) {
        Map<String, Connection> connections = new LinkedHashMap<>();
        YamlNode.Mapping declared = settings.find(ApplicationKeys.CONNECTIONS).orElse(YamlNode.Mapping.EMPTY);
        declared.entries().forEach(entry -> connections.put(entry.name(), connection(entry, reader)));
        return connections;
    }

    private Connection connection(YamlNode.Entry entry, BlockReader reader) {
        String name = entry.name();
        Settings stated = reader.read(Connection.SECTION, entry.value());
        Origin origin = reader.origin(entry.key());
        Map<String, String> options = new LinkedHashMap<>(stated.get(Connection.OPTIONS));
        Map<String, Origin> overridden = new HashMap<>();
        for (String option : Stream.concat(options.keySet().stream(), Stream.of("url", "user", "password"))
                .toList()) {
            environment.find(Environment.nameOf("connection", name, option)).ifPresent(value -> {
                options.put(option, value.text());
                overridden.put(option, value.origin());
            });
        }
        Set<String> unset = new LinkedHashSet<>();
        if (entry.value() instanceof YamlNode.Mapping block && block.get("type").isPresent()) {
            for (YamlNode.Entry option :
                    block.mapping("options").orElse(YamlNode.Mapping.EMPTY).entries()) {
                if (option.value() instanceof YamlNode.Scalar value && !overridden.containsKey(option.name())) {
                    unset.addAll(value.unset());
                }
            }
        } else {
            report.error(origin, "The connection '" + name + "' needs a type, such as jdbc or fs.");
        }
        String type = stated.find(Connection.TYPE).orElse("");
        return new Connection(name, type, options, List.copyOf(unset), origin, overridden);
    }

    static void checkConnection(
            Application application, Settings settings, Setting<String> reference, SpecReport report) {
        settings.find(reference).ifPresent(name -> {
            Connection connection = application.connections().get(name);
            if (connection == null) {
                String advice = application.connections().isEmpty()
                        ? " Declare it under 'connections'."
                        : Suggestions.offer(name, application.connections().keySet());
                report.error(
                        settings.origin(reference),
                        "'" + reference + "' names '" + name + "', which is not a connection of " + FILE_NAME + "."
                                + advice);
            } else if (!connection.unsetVariables().isEmpty()) {
                report.warn(
                        connection.origin(),
                        "The connection '" + name + "' uses variables that have no value: "
                                + String.join(", ", connection.unsetVariables())
                                + ". Set them in the environment or an env file.");
            }
        });
    }

    static Map<String, String> statedSparkProperties(Settings settings) {
        Map<String, String> properties = new LinkedHashMap<>();
        settings.get(ApplicationKeys.HADOOP).forEach((name, value) -> properties.put("spark.hadoop." + name, value));
        settings.get(ApplicationKeys.SPARK)
                .forEach((name, value) -> properties.put(name.startsWith("spark.") ? name : "spark." + name, value));
        return properties;
    }

    private Map<String, String> sparkProperties(Settings settings) {
        Map<String, String> properties = statedSparkProperties(settings);
        String catalog = properties.remove("spark.localCatalog");
        if (catalog != null && !catalog.equalsIgnoreCase("delta")) {
            Origin origin = settings.origin(ApplicationKeys.SPARK);
            report.ignored(origin, "spark.localCatalog", "local tables are always Delta tables");
        }
        return properties;
    }

    /** Loading without these settings could fill the wrong target. */
    private void refuseHocon() {
        List<String> names =
                SpecFile.list(home, root, report).stream().map(FileInfo::name).toList();
        if (names.contains("application.conf") && !names.contains(FILE_NAME)) {
            report.error(
                    ErrorCode.NOT_SUPPORTED,
                    Origin.file(SpecFile.pathOf(home.resolve("application.conf"), root), 1),
                    "Autoload does not read HOCON. Put these settings into " + FILE_NAME + ".");
        }
    }
}

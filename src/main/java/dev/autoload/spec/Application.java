package dev.autoload.spec;

import dev.autoload.io.Location;
import dev.autoload.problem.ErrorCode;
import dev.autoload.spec.setting.Origin;
import dev.autoload.spec.setting.Setting;
import dev.autoload.spec.setting.Settings;
import java.nio.file.Path;
import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Holds the project's global settings, with folders resolved.
 *
 * @param env the name of the env file in force
 * @param settings read with {@link ApplicationKeys}
 * @param tableDefaults the metadata that every domain inherits
 * @param metadata the folder of the specs
 * @param incomingFolders the landing zones, each with a folder for each domain; they need not exist
 * @param sparkProperties under their full names, which start with {@code spark.}
 * @param sourceSecrets those in the settings of sources
 */
public record Application(
        Location root,
        @Nullable String env,
        Settings settings,
        Settings tableDefaults,
        Location metadata,
        Location datasets,
        Location stateDir,
        Map<Area, Location> areas,
        List<Location> incomingFolders,
        Map<String, Connection> connections,
        Map<String, String> sparkProperties,
        Set<String> sourceSecrets) {
    /** Names the folders that files pass through. Each has a folder for each domain. */
    public enum Area {
        STAGE,
        INGESTING,
        ARCHIVE,
        UNRESOLVED,
        REPLAY
    }

    public Application {
        areas = Collections.unmodifiableMap(new EnumMap<>(areas));
        incomingFolders = List.copyOf(incomingFolders);
        connections = Collections.unmodifiableMap(new LinkedHashMap<>(connections));
        sparkProperties = Collections.unmodifiableMap(new LinkedHashMap<>(sparkProperties));
        sourceSecrets = Set.copyOf(sourceSecrets);
    }

    public Application withSourceSecrets(Set<String> secrets) {
        return new Application(
                root,
                env,
                settings,
                tableDefaults,
                metadata,
                datasets,
                stateDir,
                areas,
                incomingFolders,
                connections,
                sparkProperties,
                secrets);
    }

    /** Returns where sources write: the zone that is set, else the one beside tables that are in a store. */
    public Location landingZone() {
        boolean isAtRoot = incomingFolders.size() <= 2 && datasets.localPath().isPresent();
        return incomingFolders.get(isAtRoot ? 0 : incomingFolders.size() - 1);
    }

    public <T> T get(Setting<T> setting) {
        return settings.get(setting);
    }

    public Location area(Area area) {
        return Objects.requireNonNull(areas.get(area));
    }

    public Connection connectionOf(TableSpec table) {
        return connection(table.connectionName());
    }

    /** Returns the connection that a table gets when it is inferred in this domain, or in a domain with no settings. */
    public Connection connectionOfNewTable(@Nullable Domain domain) {
        return connection(connectionChoice(domain == null ? Settings.NONE : domain.metadata())
                .map(Choice::name)
                .orElse(null));
    }

    public record Choice(String name, Origin origin) {
        static Optional<Choice> of(Settings settings, Setting<String> key) {
            return settings.find(key).map(name -> new Choice(name, settings.origin(key)));
        }
    }

    public Optional<Choice> connectionChoice(Settings tableMetadata) {
        return Choice.of(tableMetadata, MetadataKeys.SINK_CONNECTION)
                .or(() -> Choice.of(settings, ApplicationKeys.LOAD_CONNECTION_REF))
                .or(() -> Choice.of(settings, ApplicationKeys.CONNECTION_REF));
    }

    public Connection auditConnection() {
        return connection(settings.find(ApplicationKeys.AUDIT_CONNECTION_REF)
                .or(() -> settings.find(ApplicationKeys.CONNECTION_REF))
                .orElse(null));
    }

    private Connection connection(@Nullable String name) {
        Connection found = name == null ? Connection.LOCAL : connections.get(name);
        if (found == null) {
            throw ErrorCode.SPEC_INVALID.exception("There is no connection '" + name + "'. Run autoload validate.");
        }
        return found;
    }

    /** Returns whether the name is kept for the audit tables or {@code information_schema}. */
    public boolean isReservedDomain(String name) {
        return Stream.of("audit", "information_schema", get(ApplicationKeys.AUDIT_DOMAIN))
                .anyMatch(name::equalsIgnoreCase);
    }

    /** Returns the values that no output, log or ledger may hold. */
    public Set<String> secrets() {
        Set<String> secrets = new LinkedHashSet<>(Secrets.in(sparkProperties));
        connections.values().forEach(connection -> secrets.addAll(connection.secrets()));
        secrets.addAll(sourceSecrets);
        return secrets;
    }

    /** Returns the state folder, which must be on a local disk to hold the ledger and the lock. */
    public Path localStateDir() {
        return stateDir.localPath()
                .orElseThrow(() -> ErrorCode.SPEC_INVALID.exception(
                        "The ledger needs a local disk. Set stateDir in metadata/application.sl.yml."));
    }

    /** Returns the path relative to the data directory, for messages. */
    public String displayPath(Location location) {
        return location.relativeTo(root).orElse(location.toString());
    }

    public String redact(String text) {
        return Secrets.redact(text, secrets());
    }

    @Override
    public String toString() {
        return "Application at " + root;
    }
}

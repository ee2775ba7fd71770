package dev.autoload.spec.setting;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The keys that one kind of block may hold. Filled once, by the class that declares them. */
public final class Section {
    private final String title;
    private final Map<String, Setting<?>> settings = new LinkedHashMap<>();
    private final Map<String, String> ignored = new LinkedHashMap<>();

    /** The title completes "is not a key of". */
    public Section(String title) {
        this.title = title;
    }

    public <T> Setting<T> add(
            String name, ValueType<T> type, @Nullable T defaultValue, String description, String... variables) {
        Setting<T> setting = new Setting<>(name, type, defaultValue, description, List.of(variables));
        settings.put(name, setting);
        return setting;
    }

    /** Declares Starlake keys that have no effect here, whatever they hold. */
    public void ignore(String reason, String names) {
        for (String name : names.split(" ")) {
            ignored.put(name, reason);
        }
    }

    public String title() {
        return title;
    }

    public List<Setting<?>> settings() {
        return List.copyOf(settings.values());
    }

    public Optional<Setting<?>> setting(String name) {
        return Optional.ofNullable(settings.get(name));
    }

    /** Why each ignored key has no effect. */
    public Map<String, String> ignored() {
        return Collections.unmodifiableMap(ignored);
    }

    /** The next part of each key that starts with the prefix, which is empty or ends in a dot. */
    public Set<String> keysUnder(String prefix) {
        return Stream.concat(settings.keySet().stream(), ignored.keySet().stream())
                .filter(name -> name.startsWith(prefix))
                .map(name -> name.substring(prefix.length()).split("\\.")[0])
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    public void include(Section other) {
        settings.putAll(other.settings);
    }
}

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

/** Holds the keys that one kind of block may have. The class that declares them fills it once. */
public final class Section {
    private final String title;
    private final Map<String, Setting<?>> settings = new LinkedHashMap<>();
    private final Map<String, String> ignored = new LinkedHashMap<>();

    public Section(String title) {
        this.title = title;
    }

    public <T> Setting<T> add(
            String name, ValueType<T> type, @Nullable T defaultValue, String description, String... variables) {
        Setting<T> setting = new Setting<>(name, type, defaultValue, description, List.of(variables));
        settings.put(name, setting);
        return setting;
    }

    /** Declares a key that has no default. */
    public <T> Setting<T> optional(String name, ValueType<T> type, String description, String... variables) {
        return add(name, type, null, description, variables);
    }

    public Setting<Boolean> flag(String name, boolean defaultValue, String description, String... variables) {
        return add(name, ValueType.BOOLEAN, defaultValue, description, variables);
    }

    /** Declares a key that takes any constant of its default's enum. */
    public <E extends Enum<E>> Setting<E> choice(String name, E defaultValue, String description) {
        return add(name, ValueType.choice(defaultValue.getDeclaringClass()), defaultValue, description);
    }

    /** Declares a list of texts that is empty by default. */
    public Setting<List<String>> list(String name, String description) {
        return add(name, ValueType.TEXT_LIST, List.of(), description);
    }

    /** Declares a map of texts that is empty by default. */
    public Setting<Map<String, String>> map(String name, String description) {
        return add(name, ValueType.TEXT_MAP, Map.of(), description);
    }

    /** Declares a text that has no default. */
    public Setting<String> text(String name, String description, String... variables) {
        return optional(name, ValueType.TEXT, description, variables);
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

    public Map<String, String> ignored() {
        return Collections.unmodifiableMap(ignored);
    }

    /** Returns the next part of each key that starts with the prefix, which is empty or ends in a dot. */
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

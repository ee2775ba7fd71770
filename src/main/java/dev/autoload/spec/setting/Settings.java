package dev.autoload.spec.setting;

import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** Holds the values that files and variables state for a block of keys, each with its origin. */
public final class Settings implements Serializable {
    public static final Settings NONE = new Settings(Map.of());

    /** Names the one block whose keys are inherited one by one. */
    public static final String MERGED_BLOCK = "changes";

    private final Map<String, Stated> stated;

    private record Stated(Object value, Origin origin) implements Serializable {}

    private Settings(Map<String, Stated> stated) {
        this.stated = stated;
    }

    /** Returns the stated value, else the default. A setting that has no default is read with {@link #find}. */
    public <T> T get(Setting<T> setting) {
        return find(setting)
                .or(setting::defaultValue)
                .orElseThrow(() -> new IllegalArgumentException(setting + " has no default"));
    }

    /** Returns the value only if a file or a variable states it. */
    @SuppressWarnings("unchecked") // Only `with` adds values, each under its own setting.
    public <T> Optional<T> find(Setting<T> setting) {
        Stated found = stated.get(setting.name());
        return found == null ? Optional.empty() : Optional.of((T) found.value());
    }

    public Origin origin(Setting<?> setting) {
        Stated found = stated.get(setting.name());
        return found == null ? Origin.DEFAULT : found.origin();
    }

    public boolean states(Setting<?> setting) {
        return stated.containsKey(setting.name());
    }

    /** Returns whether the key, or any key of the block that holds it, is stated. */
    public boolean statesBlockOf(Setting<?> setting) {
        return stated.keySet().stream().anyMatch(name -> blockOf(name).equals(blockOf(setting.name())));
    }

    public <T> Settings with(Setting<T> setting, T value, Origin origin) {
        Map<String, Stated> changed = new LinkedHashMap<>(stated);
        changed.put(setting.name(), new Stated(value, origin));
        return new Settings(changed);
    }

    /** Lays more specific settings over these. Every block but {@code changes} is replaced whole. */
    public Settings overriddenBy(Settings specific) {
        Map<String, Stated> merged = new LinkedHashMap<>(stated);
        for (String name : specific.stated.keySet()) {
            merged.keySet().removeIf(inherited -> blockOf(inherited).equals(blockOf(name)));
        }
        merged.putAll(specific.stated);
        return new Settings(merged);
    }

    private static String blockOf(String name) {
        int dot = name.indexOf('.');
        return dot < 0 || name.startsWith(MERGED_BLOCK + ".") ? name : name.substring(0, dot);
    }
}

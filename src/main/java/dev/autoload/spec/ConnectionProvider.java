package dev.autoload.spec;

import java.util.List;
import java.util.ServiceLoader;

/**
 * Serves some connections, and is found by {@link ServiceLoader}. This is the part of a target's provider that the
 * settings need, since they are read before any target is opened.
 */
public interface ConnectionProvider {
    /** Returns, in lower case, the words that it adds to those that a connection's {@code type} may be. */
    default List<String> addedTypes() {
        return List.of();
    }
}

package dev.autoload.target;

import dev.autoload.spec.Application;
import dev.autoload.spec.Connection;
import dev.autoload.spec.ConnectionProvider;

/**
 * Opens the targets of one kind. A provider is listed in {@code META-INF/services/dev.autoload.spec.ConnectionProvider}.
 * Every run creates the providers, so one must not load its driver before {@link #open}.
 */
public interface TargetProvider extends ConnectionProvider {
    /**
     * Describes a connection that the provider serves, for the message about one that none serves. Providers with the
     * same kind are listed together, as in "one of type jdbc whose url starts with jdbc:a:, or jdbc:b:".
     */
    record Hint(String kind, String detail) {}

    Hint hint();

    boolean serves(Application application, Connection connection);

    /** Connects to nothing yet. The caller closes the target. */
    Target open(Application application, Connection connection, RowEngine engine);
}

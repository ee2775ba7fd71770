package dev.autoload.target.delta;

import dev.autoload.spec.Application;
import dev.autoload.spec.Connection;
import dev.autoload.target.LocalTables;
import dev.autoload.target.RowEngine;
import dev.autoload.target.Target;
import dev.autoload.target.TargetProvider;

/** Serves the connections whose tables lie in the data directory. */
public final class DeltaProvider implements TargetProvider {
    @Override
    public Hint hint() {
        return new Hint("one of type fs with no url,", "for local Delta tables");
    }

    @Override
    public boolean serves(Application application, Connection connection) {
        return connection.isLocalDelta();
    }

    @Override
    public Target open(Application application, Connection connection, RowEngine engine) {
        return new DeltaTarget(new LocalTables(application), engine);
    }
}

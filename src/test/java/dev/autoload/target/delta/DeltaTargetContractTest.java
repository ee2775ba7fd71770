package dev.autoload.target.delta;

import dev.autoload.spec.Connection;
import dev.autoload.target.FileUpkeep;
import dev.autoload.target.HistoryEraser;
import dev.autoload.target.RowExpiry;
import dev.autoload.target.StatementRunner;
import dev.autoload.target.TargetContract;
import dev.autoload.target.ValueLimits;
import java.util.Set;

class DeltaTargetContractTest extends TargetContract {
    @Override
    protected Connection connection() {
        return Connection.LOCAL;
    }

    @Override
    protected Set<Class<?>> abilities() {
        return Set.of(ValueLimits.class, StatementRunner.class, FileUpkeep.class, RowExpiry.class, HistoryEraser.class);
    }
}

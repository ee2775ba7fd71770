package dev.autoload.arrival;

import dev.autoload.spec.TableSpec;
import dev.autoload.spec.WriteStrategy.Type;

// BRIDGE
public interface SelfDescribed extends InputKind {
    default Type strategyUnder(TableSpec spec) {
        return ownStrategy(spec).orElseThrow();
    }

    @Override
    SelfDescribed corrected();
}

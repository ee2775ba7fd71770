package dev.autoload.cli;

import dev.autoload.app.Workspace;
import dev.autoload.arrival.RoundLimits;
import dev.autoload.load.Loader;
import dev.autoload.spec.Scope;
import picocli.CommandLine.Mixin;

/** Runs a command on the files that wait, which can be limited to some domains and tables. */
abstract class ScopedCommand extends WritingCommand {
    @Mixin
    private final ScopeOptions limits = new ScopeOptions();

    final Scope scope() {
        return limits.scope(top().limits());
    }

    final Loader loader(Workspace workspace) {
        Loader.Options options = new Loader.Options(scope(), limits.parallel(top().limits()), RoundLimits.TO_THE_END);
        return workspace.services().loader(options);
    }

    final ScopeOptions limits() {
        return limits;
    }
}

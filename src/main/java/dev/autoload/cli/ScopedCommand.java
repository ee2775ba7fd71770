package dev.autoload.cli;

import dev.autoload.app.Workspace;
import dev.autoload.load.Loader;
import dev.autoload.spec.Scope;
import picocli.CommandLine.Mixin;

/** A command on the files that wait, which can be limited to some domains and tables. */
abstract class ScopedCommand extends WritingCommand {
    @Mixin
    private final ScopeOptions limits = new ScopeOptions();

    final Scope scope() {
        return limits.scope(top().limits());
    }

    final Loader loader(Workspace workspace) {
        return new Loader(workspace, scope(), limits.parallel(top().limits()));
    }

    final ScopeOptions limits() {
        return limits;
    }
}

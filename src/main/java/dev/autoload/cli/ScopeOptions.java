package dev.autoload.cli;

import dev.autoload.spec.Scope;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

final class ScopeOptions {
    @Option(names = "--domains", paramLabel = "NAME", split = ",", order = 1, description = "Only these domains.")
    private List<String> domains = new ArrayList<>();

    @Option(
            names = "--tables",
            paramLabel = "NAME",
            split = ",",
            order = 2,
            description = "Only these tables, as TABLE or DOMAIN.TABLE.")
    private List<String> tables = new ArrayList<>();

    @Option(
            names = "--parallel",
            paramLabel = "N",
            order = 3,
            description = "Loads this many tables at once; each table's files stay in order.")
    private @Nullable Integer parallel;

    /** Returns the scope. A limit that is not given here is taken from those before the command's name. */
    Scope scope(ScopeOptions before) {
        return new Scope(domains.isEmpty() ? before.domains : domains, tables.isEmpty() ? before.tables : tables);
    }

    @Nullable
    Integer parallel(ScopeOptions before) {
        Integer count = parallel == null ? before.parallel : parallel;
        if (count != null && count < 1) {
            throw BaseCommand.usage("--parallel takes a number from 1 on.");
        }
        return count;
    }
}

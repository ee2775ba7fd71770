package dev.autoload.spec;

import java.util.List;
import java.util.function.Predicate;

/** Limits a command to domains and tables. An empty list is no limit, and a table may have its domain. */
public record Scope(List<String> domains, List<String> tables) {
    public static final Scope ALL = new Scope(List.of(), List.of());

    public Scope {
        domains = List.copyOf(domains);
        tables = List.copyOf(tables);
    }

    public boolean hasDomain(String domain) {
        return domains.isEmpty() || domains.stream().anyMatch(domain::equalsIgnoreCase);
    }

    public boolean has(TableId table) {
        Predicate<String> isIt =
                name -> name.equalsIgnoreCase(table.table()) || name.equalsIgnoreCase(table.toString());
        return hasDomain(table.domain()) && (tables.isEmpty() || tables.stream().anyMatch(isIt));
    }
}

package dev.autoload.change.memory;

import dev.autoload.format.change.SourceTable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Spells source tables as the ledger and the memory of change tables store them, and reads them back. */
public final class SourceTableNames {
    private SourceTableNames() {}

    /** Joins the parts that are known with dots. An empty part stands for a missing database before a schema. */
    public static String spell(SourceTable table) {
        List<String> parts = new ArrayList<>();
        if (table.database() != null || table.schema() != null) {
            parts.add(Objects.requireNonNullElse(table.database(), ""));
        }
        parts.addAll(Stream.ofNullable(table.schema()).toList());
        parts.add(table.table());
        return parts.stream()
                .map(part -> part.replace("%", "%25").replace(".", "%2E").replace(",", "%2C"))
                .collect(Collectors.joining("."));
    }

    public static SourceTable parse(String spelt) {
        List<String> parts = Arrays.stream(spelt.split("\\.", -1))
                .map(part -> part.replace("%2C", ",").replace("%2E", ".").replace("%25", "%"))
                .toList();
        return new SourceTable(
                parts.size() > 1 && !parts.get(0).isEmpty() ? parts.get(0) : null,
                parts.size() > 2 ? parts.get(1) : null,
                parts.get(parts.size() - 1));
    }
}

package dev.autoload.source.jdbc;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Describes one column, as a query of the catalog gives it.
 *
 * @param table without its columns and key
 * @param keyPlace from 1 in the primary key; 0 outside it
 */
record CatalogRow(CatalogTable table, CatalogColumn column, int keyPlace) {
    static List<CatalogTable> gather(List<CatalogRow> rows) {
        Map<CatalogTable, List<CatalogRow>> byTable = rows.stream()
                .collect(Collectors.groupingBy(CatalogRow::table, LinkedHashMap::new, Collectors.toList()));
        List<CatalogTable> tables = new ArrayList<>();
        byTable.forEach((table, own) -> tables.add(new CatalogTable(
                table.schema(),
                table.name(),
                table.kind(),
                table.isInDefaultSchema(),
                table.comment(),
                own.stream().map(CatalogRow::column).toList(),
                own.stream()
                        .filter(row -> row.keyPlace > 0)
                        .sorted(Comparator.comparingInt(CatalogRow::keyPlace))
                        .map(row -> row.column.name())
                        .toList())));
        return tables;
    }
}

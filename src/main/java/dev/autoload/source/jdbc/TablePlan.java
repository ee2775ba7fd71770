package dev.autoload.source.jdbc;

import dev.autoload.format.delivery.Manifest;
import dev.autoload.source.Extraction;
import dev.autoload.source.OpenDelivery;
import dev.autoload.source.Shipment;
import dev.autoload.spec.setting.Settings;
import dev.autoload.spec.source.SourceKeys;
import dev.autoload.type.DataType;
import dev.autoload.type.Field;
import java.io.IOException;
import java.util.List;

/**
 * A selected table, with its rules applied and checked.
 *
 * @param target the table that it lands in
 * @param columns the selected ones, in order
 * @param key among {@code columns}; empty when it has none
 * @param rules read with {@link SourceKeys}
 */
public record TablePlan(
        CatalogTable table,
        String target,
        SourceKeys.Method method,
        List<Column> columns,
        List<String> key,
        List<CatalogColumn> cursor,
        Settings rules) {
    /** @param type what it lands as: the source's, unless a rule says otherwise */
    public record Column(CatalogColumn source, DataType type) {
        public String name() {
            return source.name();
        }
    }

    public TablePlan {
        columns = List.copyOf(columns);
        key = List.copyOf(key);
        cursor = List.copyOf(cursor);
    }

    /** Returns the name by which the state and the manifests know the table. */
    public String name() {
        return table.toString();
    }

    /** A delivery that has the table's columns, key and comment. */
    public OpenDelivery open(Shipment shipment, Manifest.Strategy strategy) throws IOException {
        OpenDelivery delivery = shipment.open(name(), target, strategy);
        delivery.setColumns(columns.stream()
                .map(column -> new Manifest.Column(
                        column.name(), column.type(), column.source().comment()))
                .toList());
        delivery.setKey(key);
        delivery.setComment(table.comment());
        return delivery;
    }

    DataType.Struct schema() {
        return new DataType.Struct(columns.stream()
                .map(column -> new Field(column.name(), column.type()))
                .toList());
    }

    /** Whether {@code --tables} lets this run read it. */
    public boolean isWantedBy(Extraction extraction) {
        return extraction.wants(table.names(), target);
    }

    /** A name for the mark of a delete that none of the columns has. */
    String deleteColumn() {
        String name = "_autoload_deleted";
        while (table.column(name).isPresent()) {
            name += "_";
        }
        return name;
    }

    /** Where the key's columns are among {@link #columns}. */
    public int[] keyPlaces() {
        return key.stream()
                .mapToInt(columns.stream().map(Column::name).toList()::indexOf)
                .toArray();
    }

    /** Of the table's member in the state and in the notes. */
    List<String> statePath() {
        return List.of("tables", name());
    }
}

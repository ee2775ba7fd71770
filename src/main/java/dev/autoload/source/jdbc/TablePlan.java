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
 * Describes a selected table, with its rules applied and checked.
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
    /** Pairs a source's column with the type that it lands as, which is its own unless a rule says otherwise. */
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

    /** Opens a delivery that has the table's columns, key and comment. */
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

    /** Tells whether {@code --tables} lets this run read it. */
    public boolean isWantedBy(Extraction extraction) {
        return extraction.wants(table.names(), target);
    }

    /** Returns a name for the column that marks deletes, which none of the table's columns has. */
    String deleteColumn() {
        String name = "_autoload_deleted";
        while (table.column(name).isPresent()) {
            name += "_";
        }
        return name;
    }

    /** Returns where the key's columns are among {@link #columns}. */
    public int[] keyPlaces() {
        return key.stream()
                .mapToInt(columns.stream().map(Column::name).toList()::indexOf)
                .toArray();
    }

    /** Returns the path of the table's member in the state and in the notes. */
    List<String> statePath() {
        return List.of("tables", name());
    }
}

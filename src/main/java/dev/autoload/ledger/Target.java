package dev.autoload.ledger;

import dev.autoload.spec.TableId;

/** Where a pipeline's rows are: a connection by name, or {@link #LOCAL}, and the table's name there. */
public record Target(String connection, TableId table) {
    public static final String LOCAL = "";

    @Override
    public String toString() {
        return connection.equals(LOCAL) ? table.toString() : table + " in " + connection;
    }
}

package dev.autoload.ledger;

import dev.autoload.spec.TableId;

/** Tells where a pipeline's rows are: a connection by name, or {@link #LOCAL}, and the table's name there. */
public record TableAddress(String connection, TableId table) {
    public static final String LOCAL = "";

    // These are written out for the reason that TableId gives.
    @Override
    public boolean equals(Object other) {
        return other instanceof TableAddress target
                && connection.equals(target.connection)
                && table.equals(target.table);
    }

    @Override
    public int hashCode() {
        return 31 * connection.hashCode() + table.hashCode();
    }

    @Override
    public String toString() {
        return connection.equals(LOCAL) ? table.toString() : table + " in " + connection;
    }
}

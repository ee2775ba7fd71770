package dev.autoload.spec;

import dev.autoload.problem.ErrorCode;
import java.io.Serializable;

public record TableId(String domain, String table) implements Serializable, Comparable<TableId> {
    /** Reads {@code domain.table} as a user types it. */
    public static TableId parse(String text) {
        int dot = text.lastIndexOf('.');
        if (dot <= 0 || dot == text.length() - 1) {
            throw ErrorCode.USAGE.exception("'" + text + "' is not a table. Write DOMAIN.TABLE, such as shop.order.");
        }
        return new TableId(text.substring(0, dot), text.substring(dot + 1));
    }

    /** Tells whether it names only a domain, as it does for a file that no table takes. */
    public boolean isDomainOnly() {
        return table.isEmpty();
    }

    @Override
    public int compareTo(TableId other) {
        int byDomain = domain.compareTo(other.domain);
        return byDomain != 0 ? byDomain : table.compareTo(other.table);
    }

    // An idle run compares this record, and the generated methods are slow to link.
    @Override
    public boolean equals(Object other) {
        return other instanceof TableId id && domain.equals(id.domain) && table.equals(id.table);
    }

    @Override
    public int hashCode() {
        return 31 * domain.hashCode() + table.hashCode();
    }

    @Override
    public String toString() {
        return domain + "." + table;
    }
}

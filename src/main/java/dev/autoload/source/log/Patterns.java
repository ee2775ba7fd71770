package dev.autoload.source.log;

import dev.autoload.source.jdbc.TablePlan;
import java.util.List;
import java.util.stream.Collectors;

/** Writes Debezium's lists of tables. */
final class Patterns {
    private Patterns() {}

    /** Matches just these, also in case. Every sign is spelt by its number, since the list is split at commas. */
    static String of(List<TablePlan> tables) {
        return tables.stream()
                .map(table -> table.table()
                        .toString()
                        .codePoints()
                        .mapToObj(c -> Character.isLetterOrDigit(c)
                                ? Character.toString(c)
                                : "\\x{" + Integer.toHexString(c) + "}")
                        .collect(Collectors.joining("", "(?-i)", "")))
                .collect(Collectors.joining(","));
    }
}

package dev.autoload.query;

import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.spark.Queries;
import dev.autoload.spec.TableId;
import dev.autoload.type.DuckDbSyntax;
import java.sql.SQLException;
import java.util.List;

/** Words what can go wrong with a query in DuckDB. Each message is one line. */
final class QueryErrors {
    private static final String USE_SPARK = "Query it with --engine spark.";

    private QueryErrors() {}

    static AutoloadException onlyReads() {
        return ErrorCode.SQL_INVALID.exception(
                "sql only reads: it takes SELECT, SHOW, DESCRIBE, SUMMARIZE and EXPLAIN, and a PIVOT that lists its values."
                        + " To change a table use `autoload unload`, `autoload rebuild`, or `postsql` in its spec.");
    }

    static AutoloadException tableFunctionRefused(String function) {
        return ErrorCode.SQL_INVALID.exception(
                "sql only reads the tables, so it does not call %s. Its table functions are %s."
                        .formatted(function, String.join(", ", ParsedQuery.TABLE_FUNCTIONS)));
    }

    static AutoloadException showRefused() {
        return ErrorCode.SQL_INVALID.exception(
                "SHOW takes TABLES, TABLES FROM a domain, or SCHEMAS, and cannot be part of another query.");
    }

    static AutoloadException unparsable(String reason) {
        return unparsable("", -1, reason);
    }

    /** @param position counts the query's characters from 0, and is negative when the place is not known */
    static AutoloadException unparsable(String query, int position, String reason) {
        String place = "";
        if (position >= 0) {
            int[] before = query.codePoints().limit(position).toArray();
            String[] lines = new String(before, 0, before.length).split("\n", -1);
            String last = lines[lines.length - 1];
            place = " at line %s, column %s".formatted(lines.length, last.codePointCount(0, last.length()) + 1);
        }
        String hint = query.contains("`") ? " DuckDB puts a name in double quotes, not in backquotes." : "";
        return ErrorCode.SQL_INVALID.exception(
                "The query cannot be parsed" + place + ": " + oneLine(reason) + "." + hint);
    }

    /** Returns the error for a table or domain that is not there. It names the tables as DuckDB takes them. */
    static AutoloadException unknown(String kind, String name, List<TableId> tables) {
        return ErrorCode.SQL_INVALID.exception(Queries.unknown(kind, name, tables, DuckDbSyntax::quote));
    }

    static AutoloadException notLocal(TableId table) {
        return ErrorCode.NOT_SUPPORTED.exception(
                "--engine duckdb reads only this machine's disks, and " + table + " is stored elsewhere. " + USE_SPARK);
    }

    static AutoloadException unsupportedTable(TableId table, AutoloadException cause) {
        return ErrorCode.NOT_SUPPORTED.exception(
                "--engine duckdb cannot read " + table
                        + ", which has a type or a Delta feature that Autoload does not write. " + USE_SPARK,
                cause);
    }

    static AutoloadException libraryNotLoaded(LinkageError cause) {
        return ErrorCode.TARGET_UNAVAILABLE.exception(
                "DuckDB's native library could not be loaded from %s. Name a folder that has room and allows programs, as in AUTOLOAD_JAVA_OPTS=-Djava.io.tmpdir=DIR, or use --engine spark."
                        .formatted(System.getProperty("java.io.tmpdir")),
                cause);
    }

    /** The driver gives no error codes, so the kind of failure is read from the start of DuckDB's message. */
    static AutoloadException failed(SQLException failure) {
        String message = oneLine(String.valueOf(failure.getMessage())
                .replaceFirst("(?s)^[^\\n]*closed pending query result\\nError: ", "")
                .replaceFirst("(?s)\\s*Please try installing and loading .*", " Autoload loads no extension.")
                .replaceFirst("(?s)\\s*\\nLINE \\d+: .*", ""));
        if (message.startsWith("Out of Memory Error")) {
            return ErrorCode.TARGET_UNAVAILABLE.exception(
                    "The query ran out of memory or of temporary disk space. DuckDB may use as much memory as Java's heap:"
                            + " give it more, as in AUTOLOAD_JAVA_OPTS=-Xmx4g.",
                    failure);
        }
        ErrorCode code = message.startsWith("IO Error") ? ErrorCode.TARGET_UNAVAILABLE : ErrorCode.SQL_INVALID;
        return code.exception("The query failed: " + message.replaceFirst("^[A-Za-z ]+ Error: ", ""), failure);
    }

    private static String oneLine(String text) {
        return text.strip().replaceAll("\\s*\\R\\s*", " ");
    }
}

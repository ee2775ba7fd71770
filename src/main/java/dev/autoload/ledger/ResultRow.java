package dev.autoload.ledger;

import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Problem;
import dev.autoload.spec.TableId;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

record ResultRow(ResultSet row) {
    long firstNumber() throws SQLException {
        return row.getLong(1);
    }

    long number(String column) throws SQLException {
        return row.getLong(column);
    }

    boolean flag(String column) throws SQLException {
        return row.getLong(column) != 0;
    }

    String text(String column) throws SQLException {
        return row.getString(column);
    }

    @Nullable
    String textOrNull(String column) throws SQLException {
        return row.getString(column);
    }

    Instant time(String column) throws SQLException {
        return Instant.ofEpochMilli(row.getLong(column));
    }

    @Nullable
    Instant timeOrNull(String column) throws SQLException {
        return row.getObject(column) == null ? null : time(column);
    }

    <E extends Enum<E>> E constant(String column, Class<E> type) throws SQLException {
        return Enum.valueOf(type, text(column));
    }

    <E extends Enum<E>> @Nullable E constantOrNull(String column, Class<E> type) throws SQLException {
        return textOrNull(column) == null ? null : constant(column, type);
    }

    TableId table(String domainColumn, String nameColumn) throws SQLException {
        return new TableId(text(domainColumn), text(nameColumn));
    }

    TableAddress target() throws SQLException {
        return new TableAddress(text("connection"), table("target_domain", "target_name"));
    }

    @Nullable
    Problem problemOrNull(String messageColumn) throws SQLException {
        ErrorCode code = constantOrNull("error_code", ErrorCode.class);
        return code == null ? null : new Problem(code, text(messageColumn));
    }
}

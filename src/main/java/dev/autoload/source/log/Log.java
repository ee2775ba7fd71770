package dev.autoload.source.log;

import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.source.jdbc.TablePlan;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.source.SourceRecord;
import org.jspecify.annotations.Nullable;

/** What differs between the logs of the kinds of database. */
interface Log {
    /** Changes nothing. */
    void check(List<TablePlan> tables, Findings findings) throws SQLException;

    /** Returns the position to go on from. Throws, with the reason and the advice, when the log no longer reaches back to it. */
    Position resume(LogState state, String advice) throws SQLException;

    /** Has the log carry these tables from now on, and as far as it can no others. */
    void publish(List<TablePlan> tables) throws IOException, SQLException;

    /** Gives up the old position. Snapshots that begin later hold all that comes before the new one. */
    Position restart() throws SQLException;

    /** Begins the transaction in which the tables are read, and returns its {@link TableState#snapshot}. */
    String beginSnapshot(Connection connection, List<TablePlan> tables) throws SQLException;

    /** The table as it is now, and empty when its columns are no longer those of the plan's catalog. */
    Optional<TableState> describe(Connection connection, TablePlan table) throws SQLException;

    default TableState describeAsPlanned(Connection connection, TablePlan table) throws SQLException {
        return describe(connection, table)
                .orElseThrow(() -> new AutoloadException(
                        ErrorCode.SOURCE_FAILED,
                        table.table() + " was altered while the extract ran. Nothing is lost: run it again."));
    }

    /** Why the target cannot be right, as far as the catalog shows changes of which the log has no events. */
    Optional<String> breach(Connection connection, TablePlan table, TableState old, TableState now) throws SQLException;

    /** Where the table's events start to count, if that is one place. */
    Optional<Position> startOf(TableState table);

    /** A position after all that is committed now, and which a reading will reach even if nobody writes. */
    Position end() throws SQLException;

    /** The {@link LogState#gtids} of a position. */
    String gtidsAt(Position position) throws SQLException;

    Reading read(Position from, List<TablePlan> tables, Map<String, TableState> states) throws SQLException;

    /** Lets the server discard what comes before the position. */
    void confirm(Position position) throws SQLException;

    /** Removes what Autoload keeps on the server, and says what that was. */
    String drop() throws SQLException;

    /** One run of the engine, and what its records mean. */
    interface Reading extends AutoCloseable {
        Map<String, String> settings();

        /**
         * A position before the record and after all transactions before it; null when none is known yet. Only that of a
         * transaction's first row is one to resume at.
         */
        @Nullable
        Position before(SourceRecord record);

        /** Where a reading ends that has met its first record at or past the goal. */
        Position endOf(Position goal, Position met);

        /** The name of the table in an event's source, as the state has it. */
        String tableOf(Struct source);

        /** Is told of each event before it is landed. */
        default void landing(String table, SourceRecord record) throws Outdated {}

        /** Whether the table's snapshot already held the event. */
        boolean isInSnapshot(String table, Struct source);

        /**
         * Tells whether two rows of the table may have one key for a while, so that only their other values tell them
         * apart.
         */
        default boolean hasDeferrableKey(String table) {
            return false;
        }

        /** Is called for each update that changes a row's key. */
        default void keyChanged(String table) {}

        /** Turns the values that the connector gives for the column into those that a query gives. */
        UnaryOperator<byte[]> decoder(TablePlan table, TablePlan.Column column);

        /** The engine's reason for failing, in words that a user can act on where it is a known one. */
        default String explain(String reason) {
            return reason;
        }

        /** The tables as they were at the position, or as far as has been read when that is null. */
        Map<String, TableState> statesAt(@Nullable Position position) throws Outdated, SQLException;

        @Override
        void close();
    }
}

package dev.autoload.source.log;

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

/** Hides what differs between the logs of PostgreSQL and MariaDB. */
interface DatabaseLog {
    /** Checks the server and the tables, and changes nothing. */
    void check(List<TablePlan> tables, CheckFindings findings) throws SQLException;

    /** Returns the position to go on from. Throws, with the reason and the advice, when the log no longer reaches back to it. */
    Position resume(LogState state, String advice) throws SQLException;

    /** Makes the log carry these tables from now on and, as far as possible, no others. */
    default void publish(List<TablePlan> tables) throws IOException, SQLException {}

    /** Gives up the old position. Snapshots that begin later hold all that comes before the new one. */
    Position restart() throws SQLException;

    /** Begins the transaction in which the tables are read, and returns its {@link TableState#snapshot}. */
    String beginSnapshot(Connection connection, List<TablePlan> tables) throws SQLException;

    /** Describes the table as it is now, or returns nothing when its columns are no longer those of the plan. */
    Optional<TableState> describe(Connection connection, TablePlan table) throws SQLException;

    default TableState describeAsPlanned(Connection connection, TablePlan table) throws SQLException {
        return describe(connection, table)
                .orElseThrow(() -> ErrorCode.SOURCE_FAILED.exception(
                        table.table() + " was altered while the extract ran. Nothing is lost: run it again."));
    }

    /** Returns why the target is out of date, if the catalog shows a change for which the log has no events. */
    Optional<String> whyOutdated(Connection connection, TablePlan table, TableState old, TableState now)
            throws SQLException;

    /** Returns the position from which the table's events count, if there is a single one. */
    Optional<Position> startOf(TableState table);

    /** Returns a position after all that is committed now, which a reading will reach even if nobody writes. */
    Position end() throws SQLException;

    String gtidsAt(Position position) throws SQLException;

    Reading read(Position from, List<TablePlan> tables, Map<String, TableState> states) throws SQLException;

    /** Lets the server discard what comes before the position. */
    default void confirm(Position position) throws SQLException {}

    /** Removes what Autoload keeps on the server, and says what that was. */
    String drop() throws SQLException;

    /** Configures one run of the engine, and interprets its records. */
    interface Reading extends AutoCloseable {
        Map<String, String> settings();

        /**
         * Returns a position before the record and after all earlier transactions, or null when none is known yet. A
         * reading can resume only at the position of a transaction's first row.
         */
        @Nullable
        Position before(SourceRecord record);

        /** Returns where the reading ends, once it has met its first record at or past the goal. */
        Position endOf(Position goal, Position met);

        /** Returns the name of the table in an event's source, as the state has it. */
        String tableOf(Struct source);

        /** Is told of each event before it is landed. */
        default void beforeLanding(String table, SourceRecord record) throws SnapshotNeededException {}

        /** Tells whether the table's snapshot already held the event. */
        default boolean isInSnapshot(String table, Struct source) {
            return false;
        }

        /** Tells whether two rows may share a key for a while, so that only their other values tell them apart. */
        default boolean hasDeferrableKey(String table) {
            return false;
        }

        /** Is called for each update that changes a row's key. */
        default void keyChanged(String table) {}

        /** Turns the values that the connector gives for the column into those that a query gives. */
        UnaryOperator<byte[]> decoder(TablePlan table, TablePlan.Column column);

        /** Rewords the engine's reason for failing so that a user can act on it, if it is a known one. */
        default String explain(String reason) {
            return reason;
        }

        /** Returns the tables as they were at the position or, for null, as far as the log has been read. */
        Map<String, TableState> statesAt(@Nullable Position position) throws SnapshotNeededException, SQLException;

        @Override
        void close();
    }
}

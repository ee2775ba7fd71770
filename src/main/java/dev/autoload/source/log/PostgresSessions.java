package dev.autoload.source.log;

import dev.autoload.source.jdbc.SourceSql;
import io.debezium.jdbc.JdbcConfiguration;
import io.debezium.jdbc.JdbcConnection;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Objects;
import org.postgresql.Driver;

/** Opens the connector's connections by the source's own URL. Public since the connector makes it by name. */
public final class PostgresSessions implements JdbcConnection.ConnectionFactory {
    /** This option of the driver carries the source's URL. */
    static final String URL = "autoload.url";

    /** The server writes the log's values under these, as it does a snapshot's. Money is rescaled later. */
    private static final String SESSION =
            "SET TIME ZONE 'UTC'; SET extra_float_digits = 3; SET intervalstyle = 'iso_8601'; SET bytea_output = 'hex'; SET lc_monetary = 'C';"
                    + " SET statement_timeout = 0; SET idle_in_transaction_session_timeout = 0";

    @Override
    public Connection connect(JdbcConfiguration settings) throws SQLException {
        Connection connection =
                Objects.requireNonNull(new Driver().connect(settings.getString(URL), settings.asProperties()));
        try {
            SourceSql.execute(connection, SESSION);
            return RawTextConnection.on(connection);
        } catch (SQLException failure) {
            connection.close();
            throw failure;
        }
    }
}

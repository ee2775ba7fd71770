package dev.autoload.source.log;

import dev.autoload.source.jdbc.SourceDatabase;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.mariadb.jdbc.Configuration;
import org.mariadb.jdbc.HostAddress;
import org.mariadb.jdbc.export.SslMode;

/** Translates a connection to MariaDB into the settings of Debezium's binlog client, which takes no JDBC URL. */
final class BinlogAddress {
    private final Configuration driver;

    BinlogAddress(SourceDatabase database) throws SQLException {
        this.driver = Objects.requireNonNull(
                Configuration.parse(database.url().replaceFirst("^jdbc:mysql:", "jdbc:mariadb:"), database.options()));
    }

    /** Returns what must be changed in the connection, if anything. */
    Optional<String> fault() {
        if (driver.addresses().size() != 1 || driver.addresses().get(0).host == null || driver.localSocket() != null) {
            return Optional.of(
                    "A position in the binlog holds for one server, which is reached over TCP. Name just one host in the connection's url.");
        }
        boolean verifies = driver.sslMode() == SslMode.VERIFY_CA || driver.sslMode() == SslMode.VERIFY_FULL;
        return verifies && driver.trustStore() == null
                ? Optional.of(
                        "The reader of the binlog checks the server's certificate against a Java key store. Put it in one with `keytool -importcert`, and give the connection the options trustStore and trustStorePassword.")
                : Optional.empty();
    }

    Map<String, String> settings() {
        HostAddress server = driver.addresses().get(0);
        Map<String, String> settings = new HashMap<>();
        settings.put("database.hostname", server.host);
        settings.put("database.port", Integer.toString(server.port));
        settings.put("database.user", driver.user());
        settings.put("database.password", driver.password());
        settings.put(
                "database.ssl.mode",
                driver.sslMode().name().toLowerCase(Locale.ROOT).replace('_', '-'));
        settings.put("database.ssl.truststore", driver.trustStore());
        settings.put("database.ssl.truststore.password", driver.trustStorePassword());
        settings.put("database.ssl.keystore", driver.keyStore());
        settings.put("database.ssl.keystore.password", driver.keyStorePassword());
        settings.put("driver.trustStore", driver.trustStore());
        settings.put("driver.keyStore", driver.keyStore());
        settings.put("driver.keyStorePassword", driver.keyStorePassword());
        settings.put("driver.timezone", "UTC");
        settings.values().removeIf(Objects::isNull);
        return settings;
    }
}

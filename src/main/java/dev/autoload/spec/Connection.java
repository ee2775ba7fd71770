package dev.autoload.spec;

import dev.autoload.spec.setting.Origin;
import dev.autoload.spec.setting.Section;
import dev.autoload.spec.setting.Setting;
import dev.autoload.spec.setting.ValueType;
import dev.autoload.spec.yaml.Mistake;
import dev.autoload.spec.yaml.YamlNode;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Describes a place where tables can go, or come from. {@code toString} shows no option.
 *
 * @param type in lower case
 * @param options for the driver, {@code url} among them
 * @param unsetVariables those that the options use and that have no value
 * @param optionOrigins of the options that a variable of their own sets
 */
public record Connection(
        String name,
        String type,
        Map<String, String> options,
        List<String> unsetVariables,
        Origin origin,
        Map<String, Origin> optionOrigins)
        implements Serializable {
    /** Tells where tables go when nothing names a connection. */
    public static final Connection LOCAL = new Connection("local", "fs", Map.of(), List.of(), Origin.DEFAULT, Map.of());

    private static final List<String> LOCAL_TYPES = List.of("fs", "local", "filesystem", "spark", "delta");
    private static final List<String> JDBC_TYPES =
            List.of("jdbc", "duckdb", "postgresql", "postgres", "mysql", "mariadb");
    private static final List<String> OTHER_TYPES = List.of(
            "databricks",
            "hive",
            "snowflake",
            "redshift",
            "bigquery",
            "bq",
            "es",
            "elasticsearch",
            "kafka",
            "rest",
            "http",
            "api",
            "gcplog",
            "snowflake_log");

    private static final List<String> KNOWN_TYPES = Stream.of(LOCAL_TYPES, JDBC_TYPES, OTHER_TYPES)
            .flatMap(List::stream)
            .toList();

    public static final Section SECTION = new Section("a connection");
    public static final Setting<String> TYPE = SECTION.optional(
            "type",
            new ValueType<>(ValueType.Shape.CHOICE, "", KNOWN_TYPES, null, Connection::readType),
            "Required. `fs`, `local`, `filesystem`, `spark` and `delta` all mean Delta tables under `datasets`, and take no `url`."
                    + " `jdbc`, `duckdb`, `postgresql`, `postgres`, `mysql` and `mariadb` mean the database of the `url`."
                    + " Loading into any other is an error.");
    public static final Setting<Map<String, String>> OPTIONS = SECTION.map(
            "options",
            "For the driver: `url`, `user`, `password` and so on. `SL_CONNECTION_<NAME>_<OPTION>` beats the file.");

    static {
        SECTION.ignore(
                "the connection's type decides how it is loaded", "sparkFormat loader quote separator format mode");
    }

    public Connection {
        options = Collections.unmodifiableMap(new LinkedHashMap<>(options));
        unsetVariables = List.copyOf(unsetVariables);
        optionOrigins = Map.copyOf(optionOrigins);
    }

    // Finding all providers opens every jar, so they are asked only about a type that is not known here.
    private static String readType(YamlNode node) {
        try {
            return ValueType.word(KNOWN_TYPES).reader().apply(node);
        } catch (Mistake unknown) {
            List<String> types = new ArrayList<>(KNOWN_TYPES);
            ServiceLoader.load(ConnectionProvider.class, Connection.class.getClassLoader())
                    .forEach(provider -> types.addAll(provider.addedTypes()));
            return ValueType.word(types).reader().apply(node);
        }
    }

    public Origin originOf(String option) {
        return optionOrigins.getOrDefault(option, origin);
    }

    /** Tells whether its tables are Delta tables under {@code datasets}. One with a URL is meant for elsewhere. */
    public boolean isLocalDelta() {
        return LOCAL_TYPES.contains(type) && options.getOrDefault("url", "").isBlank();
    }

    /** Returns the URL if the connection's type means the database of its URL, and else an empty text. */
    public String jdbcUrl() {
        return JDBC_TYPES.contains(type) ? options.getOrDefault("url", "").strip() : "";
    }

    /** Returns the options that are meant for the driver, such as {@code user} and {@code password}. */
    public Properties driverOptions() {
        Properties given = new Properties();
        given.putAll(options);
        given.keySet().removeAll(Set.of("url", "driver", "preActions"));
        return given;
    }

    /** Returns the values that no output may show: passwords, keys and tokens, also from inside a URL. */
    public Set<String> secrets() {
        return Secrets.in(options);
    }

    @Override
    public String toString() {
        return name + " (" + type + ")";
    }
}

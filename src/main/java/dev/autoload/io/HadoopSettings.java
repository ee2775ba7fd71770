package dev.autoload.io;

import java.util.HashMap;
import java.util.Map;

/** The Hadoop properties among Spark's. Loads nothing of Hadoop. */
public final class HadoopSettings {
    public static final String PREFIX = "spark.hadoop.";

    /** These replace the defaults of Hadoop that do not suit a load. */
    public static final Map<String, String> DEFAULTS = Map.of(
            // The default stream reads ahead into memory, by the gigabyte.
            "fs.s3a.input.stream.type", "classic",
            "fs.s3a.audit.enabled", "false",
            // The two multiply, so that a store which is down would take minutes to say so.
            "fs.s3a.attempts.maximum", "2",
            "fs.s3a.retry.limit", "3");

    private HadoopSettings() {}

    /** As in Spark, those given to {@code spark-submit}, which are system properties, come first. */
    public static Map<String, String> among(Map<String, String> sparkProperties) {
        Map<String, String> all = new HashMap<>(sparkProperties);
        System.getProperties().stringPropertyNames().forEach(name -> all.put(name, System.getProperty(name, "")));
        Map<String, String> settings = new HashMap<>();
        all.forEach((name, value) -> {
            if (name.startsWith(PREFIX)) {
                settings.put(name.substring(PREFIX.length()), value);
            }
        });
        return settings;
    }
}

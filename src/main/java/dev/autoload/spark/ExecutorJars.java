package dev.autoload.spark;

import java.io.File;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The jars that a cluster's executors need: ours, those in {@code lib/ext}, and the libraries that tasks use and Spark
 * lacks. Jackson, univocity, commons-io and the rest of what Spark has are never sent, so no two versions meet.
 */
final class ExecutorJars {
    private static final Pattern LIBRARIES = Pattern.compile("(woodstox-core|stax2-api|juniversalchardet|delta-.*"
            + "|unitycatalog-.*|hadoop-aws|analyticsaccelerator-s3|wildfly-openssl|eventstream|reactive-streams"
            + "|httpclient|httpcore)-\\d.*\\.jar");

    /** The AWS SDK's modules have names such as {@code utils}; their version is what they share. */
    private static final String SDK_CORE = "sdk-core";

    private ExecutorJars() {}

    /** Returns the value for {@code spark.jars}. Of the stated jars, those of our package are sent only if they are needed. */
    static String with(String stated) {
        Path own =
                pathOf(ExecutorJars.class.getProtectionDomain().getCodeSource().getLocation());
        List<Path> all = classPath();
        List<String> sdkEndings = all.stream()
                .map(ExecutorJars::nameOf)
                .filter(name -> name.startsWith(SDK_CORE))
                .map(name -> name.substring(SDK_CORE.length()))
                .toList();
        Stream<Path> needed = all.stream()
                .filter(jar -> LIBRARIES.matcher(nameOf(jar)).matches()
                        || sdkEndings.stream().anyMatch(nameOf(jar)::endsWith)
                        || jar.endsWith(Path.of("ext", nameOf(jar))));
        Stream<String> others = Arrays.stream(stated.split(","))
                .map(String::strip)
                .filter(jar -> !jar.isEmpty())
                .filter(jar -> !(jar.startsWith("file:")
                        && Path.of(new org.apache.hadoop.fs.Path(jar).toUri().getPath())
                                .startsWith(own.resolveSibling(""))));
        return Stream.concat(
                        Stream.concat(Stream.of(own), needed)
                                .filter(Files::isRegularFile)
                                .map(jar -> jar.toUri().toString()),
                        others)
                .distinct()
                .collect(Collectors.joining(","));
    }

    // spark-submit keeps the class path for Spark, and loads the application apart.
    private static List<Path> classPath() {
        if (ExecutorJars.class.getClassLoader() instanceof URLClassLoader submitted) {
            return Arrays.stream(submitted.getURLs()).map(ExecutorJars::pathOf).toList();
        }
        return Arrays.stream(System.getProperty("java.class.path", "").split(File.pathSeparator))
                .map(entry -> Path.of(entry).toAbsolutePath())
                .toList();
    }

    private static Path pathOf(URL jar) {
        return Path.of(URI.create(jar.toString()));
    }

    private static String nameOf(Path jar) {
        return String.valueOf(jar.getFileName());
    }
}

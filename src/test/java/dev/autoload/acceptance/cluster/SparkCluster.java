package dev.autoload.acceptance.cluster;

import static dev.autoload.support.ChildProcess.LOOPBACK;

import dev.autoload.support.ChildProcess;
import dev.autoload.support.Ports;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A standalone master and its workers on loopback, which have Spark's own jars and no others. */
final class SparkCluster implements AutoCloseable {
    /** Maven lists Spark SQL and all that it needs here, under {@code -Pservers}. */
    private static final Path SPARKS_CLASS_PATH = Path.of("target/spark.classpath");

    private final Path home;
    private final int port = Ports.reserve();
    private final List<ChildProcess> processes = new ArrayList<>();

    SparkCluster(Path home) throws IOException {
        this.home = home;
        Path jars = Files.createDirectories(home.resolve("jars"));
        for (String library : Files.readString(SPARKS_CLASS_PATH).split(File.pathSeparator, -1)) {
            Files.createSymbolicLink(jars.resolve(Path.of(library).getFileName()), Path.of(library));
        }
    }

    String url() {
        return "spark://" + LOOPBACK + ":" + port;
    }

    List<String> jars() throws IOException {
        try (Stream<Path> jars = Files.list(home.resolve("jars"))) {
            return jars.map(jar -> jar.getFileName().toString()).toList();
        }
    }

    void startMaster() throws Exception {
        ChildProcess master = start(
                "-Dspark.master.rest.enabled=false",
                "org.apache.spark.deploy.master.Master",
                "--host",
                LOOPBACK,
                "--port",
                String.valueOf(port),
                "--webui-port",
                "0");
        master.await("the master", () -> master.output().contains("elected leader"));
    }

    /** It keeps its executors' jars and logs in the folder. */
    ChildProcess startWorker(Path folder) throws IOException {
        return start(
                "org.apache.spark.deploy.worker.Worker",
                "--host",
                LOOPBACK,
                "--webui-port",
                "0",
                "--cores",
                "1",
                "--memory",
                "1g",
                "--work-dir",
                folder.toString(),
                url());
    }

    ChildProcess start(String... arguments) throws IOException {
        ChildProcess process = ChildProcess.java(
                home.resolve("runs"),
                Map.of("SPARK_HOME", home.toString(), "SPARK_SCALA_VERSION", "2.13"),
                home.resolve("jars") + "/*",
                List.of(arguments));
        processes.add(process);
        return process;
    }

    @Override
    public void close() {
        processes.forEach(ChildProcess::close);
    }
}

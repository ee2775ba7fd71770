package dev.autoload.support;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.cli.Main;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;

/** A process that a test started. It inherits no variable, and so no credential, of the machine's. */
public final class ChildProcess implements AutoCloseable {
    public static final String LOOPBACK = "127.0.0.1";

    private final Process process;
    private final Path out;
    private final Path err;

    ChildProcess(Path folder, Map<String, String> variables, List<String> command) throws IOException {
        out = Files.createTempFile(Files.createDirectories(folder), "process", ".out");
        err = Path.of(out + ".err");
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile());
        builder.environment().keySet().retainAll(List.of("PATH"));
        builder.environment()
                .putAll(Map.of(
                        "HOME",
                        folder.toString(),
                        "JAVA_HOME",
                        System.getProperty("java.home"),
                        "LC_ALL",
                        "C.UTF-8",
                        "SPARK_LOCAL_IP",
                        LOOPBACK,
                        "SPARK_LOCAL_HOSTNAME",
                        LOOPBACK,
                        "AWS_EC2_METADATA_DISABLED",
                        "true"));
        builder.environment().putAll(variables);
        process = builder.start();
    }

    /** Starts a JVM on the tests' class path. The arguments are options of the JVM, the main class, and its own. */
    public static ChildProcess java(Path folder, List<String> arguments) throws IOException {
        return java(folder, Map.of(), System.getProperty("java.class.path"), arguments);
    }

    /** Starts the real command on a data directory. */
    public static ChildProcess autoload(Path folder, DataDirectory data, String... args) throws IOException {
        List<String> arguments = new ArrayList<>(List.of(Main.class.getName()));
        arguments.addAll(List.of(args));
        arguments.addAll(List.of("--root", data.root().toString()));
        return java(folder, arguments);
    }

    public static ChildProcess java(
            Path folder, Map<String, String> variables, String classPath, List<String> arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "@" + Path.of("src/main/dist/bin/jvm.options").toAbsolutePath(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-XX:MetaspaceSize=256m",
                "-Xmx1g",
                "-Djava.io.tmpdir=" + folder,
                "-cp",
                classPath));
        for (String name : System.getProperties().stringPropertyNames()) {
            if (name.startsWith("spark.sql.codegen.")) {
                command.add("-D" + name + "=" + System.getProperty(name));
            }
        }
        command.addAll(arguments);
        return new ChildProcess(folder, variables, command);
    }

    /** Waits for something that this process is to bring about. */
    public void await(String what, Callable<Boolean> condition) throws Exception {
        Await.until(what, () -> {
            boolean hadEnded = !process.isAlive();
            boolean isDone = condition.call();
            if (hadEnded && !isDone) {
                throw new AssertionError("The process ended without " + what + "\n" + output());
            }
            return isDone;
        });
    }

    public String output() throws IOException {
        return textOf(out) + textOf(err);
    }

    public static String textOf(Path log) throws IOException {
        return new String(Files.readAllBytes(log), StandardCharsets.UTF_8);
    }

    public DataDirectory.Result end(int exitCode) throws IOException, InterruptedException {
        try {
            assertThat(process.waitFor(Await.PATIENCE.toSeconds(), TimeUnit.SECONDS))
                    .as("ended%n%s", output())
                    .isTrue();
            assertThat(process.exitValue()).as("%s", output()).isEqualTo(exitCode);
            return new DataDirectory.Result(exitCode, textOf(out), textOf(err));
        } finally {
            close();
        }
    }

    /** Sends SIGTERM. */
    public void terminate() {
        process.destroy();
    }

    /** Sends SIGKILL to this process and not to those that it started, and waits for its end. */
    public void killAlone() {
        process.destroyForcibly().onExit().join();
    }

    /** Kills it and all that it started, with no chance to tidy up. */
    @Override
    public void close() {
        List<ProcessHandle> children = process.descendants().toList();
        process.destroyForcibly();
        children.forEach(ProcessHandle::destroyForcibly);
        process.onExit().join();
    }
}

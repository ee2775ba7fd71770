package dev.autoload.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;

/** A process that a test started. It inherits no variable, and so no credential, of the machine's. */
public final class ChildProcess implements AutoCloseable {
    public static final String LOOPBACK = "127.0.0.1";

    private static final Duration PATIENCE = Duration.ofMinutes(5);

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

    public static ChildProcess java(
            Path folder, Map<String, String> variables, String classPath, List<String> arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "@" + Path.of("src/main/dist/bin/jvm.options").toAbsolutePath(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Xmx1g",
                "-Djava.io.tmpdir=" + folder,
                "-cp",
                classPath));
        command.addAll(arguments);
        return new ChildProcess(folder, variables, command);
    }

    /** Waits for something that this process is to bring about. */
    public void await(String what, Callable<Boolean> condition) throws Exception {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (!condition.call()) {
            if (!process.isAlive() || System.nanoTime() - deadline > 0) {
                throw new AssertionError("Waited in vain for " + what + "\n" + output());
            }
            Thread.sleep(20);
        }
    }

    public String output() throws IOException {
        return textOf(out) + textOf(err);
    }

    public static String textOf(Path log) throws IOException {
        return new String(Files.readAllBytes(log), StandardCharsets.UTF_8);
    }

    public DataDirectory.Result end(int exitCode) throws IOException, InterruptedException {
        try {
            assertThat(process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS))
                    .as("ended%n%s", output())
                    .isTrue();
            assertThat(process.exitValue()).as("%s", output()).isEqualTo(exitCode);
            return new DataDirectory.Result(exitCode, textOf(out), textOf(err));
        } finally {
            close();
        }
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

package dev.autoload.source.singer;

import com.fasterxml.jackson.databind.JsonNode;
import dev.autoload.io.Location;
import dev.autoload.io.Permissions;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Words;
import dev.autoload.source.Extraction;
import dev.autoload.spec.setting.Settings;
import dev.autoload.spec.source.TapConfig;
import dev.autoload.spec.source.TapKeys;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Starts a source's tap, as often as needed. */
final class Tap {
    private static final String CONFIG = "config";

    private final Extraction extraction;
    private final Settings settings;
    private final TapConfig statedConfig;
    private final TapSecrets secrets = new TapSecrets();
    private JsonNode config;

    Tap(Extraction extraction) {
        this.extraction = extraction;
        this.settings = extraction.spec().settings();
        this.statedConfig = new TapConfig(settings);
        this.config = statedConfig.json();
        secrets.add(extraction.application().secrets());
        secrets.add(statedConfig.secrets());
    }

    JsonNode config() {
        return config;
    }

    TapSecrets secrets() {
        return secrets;
    }

    Path folder() {
        return extraction.application().root().localPath().orElse(Path.of("")).toAbsolutePath();
    }

    /** Starts the tap. Each file's key is the flag that names it, without the dashes. */
    Run start(Map<String, JsonNode> files, List<String> flags, TapLog log) throws IOException {
        if (!statedConfig.unsetVariables().isEmpty()) {
            throw ErrorCode.SPEC_INVALID.exception(
                    settings.origin(TapKeys.CONFIG).place() + ": The tap's config needs a value for "
                            + String.join(", ", statedConfig.unsetVariables())
                            + ". Set it in the environment or in .env.");
        }
        List<String> command = new ArrayList<>(settings.get(TapKeys.COMMAND));
        Map<String, String> variables =
                new HashMap<>(extraction.spec().environment().texts());
        variables.putIfAbsent("PATH", Objects.toString(System.getenv("PATH"), "/usr/bin:/bin"));
        // Python holds back what it writes to a pipe, which would look like a hang.
        variables.putIfAbsent("PYTHONUNBUFFERED", "1");
        command.set(
                0,
                executable(command.get(0), variables.getOrDefault("PATH", "")).toString());
        Path secretFolder =
                Files.createTempDirectory(extraction.scratch(), "tap").toAbsolutePath();
        TapWatchdog watchdog = new TapWatchdog(secretFolder);
        Process process = null;
        try {
            command.addAll(write(secretFolder, CONFIG, config));
            for (Map.Entry<String, JsonNode> file : files.entrySet()) {
                command.addAll(write(secretFolder, file.getKey(), file.getValue()));
            }
            command.addAll(flags);
            ProcessBuilder builder = new ProcessBuilder(TapWatchdog.apart(command)).directory(folder().toFile());
            builder.environment().clear();
            builder.environment().putAll(variables);
            process = builder.start();
            watchdog.watch(process);
            Consumer<String> logged = line -> log.add(StderrTail.clean(line, secrets::mask));
            return new Run(
                    new TapProcess(process, settings.get(TapKeys.IDLE_TIMEOUT), extraction::wantsStop, logged),
                    watchdog,
                    secretFolder);
        } catch (IOException | RuntimeException failure) {
            if (process != null) {
                process.destroyForcibly();
            }
            watchdog.close();
            throw failure;
        }
    }

    private static List<String> write(Path folder, String name, JsonNode content) throws IOException {
        Path file = createForOwner(folder.resolve(name + ".json"));
        Files.write(file, TapJson.ascii(content));
        return List.of("--" + name, file.toString());
    }

    static Path createForOwner(Path file) throws IOException {
        return Files.createFile(file, PosixFilePermissions.asFileAttribute(Permissions.OWNERS_FILE));
    }

    private Path executable(String name, String searchPath) {
        boolean isPath = name.contains("/");
        List<Path> found = (isPath ? Stream.of("") : Arrays.stream(searchPath.split(File.pathSeparator)))
                .map(place -> folder().resolve(place).resolve(name))
                .filter(Files::isRegularFile)
                .toList();
        return found.stream().filter(Files::isExecutable).findFirst().orElseThrow(() -> {
            String what;
            if (!found.isEmpty()) {
                what = "is not executable. Run: chmod +x "
                        + Words.shellWord(found.get(0).normalize().toString());
            } else if (name.contains(" ")) {
                what = "was not found. No shell splits the command, so write it as a list: [tap-shop, --flag].";
            } else if (isPath) {
                what = "does not exist. A relative path starts at " + folder() + ".";
            } else {
                what = "is not on the PATH. Install it, or give its path, such as venv/bin/" + name + ".";
            }
            return ErrorCode.SOURCE_NOT_READY.exception(
                    settings.origin(TapKeys.COMMAND).place() + ": The tap '" + name + "' " + what);
        });
    }

    /** Closing it ends the tap with all that it started, and removes its files. */
    final class Run implements Closeable {
        private final TapProcess process;
        private final TapWatchdog watchdog;
        private final Path secretFolder;
        private boolean isClosed;

        private Run(TapProcess process, TapWatchdog watchdog, Path secretFolder) {
            this.process = process;
            this.watchdog = watchdog;
            this.secretFolder = secretFolder;
        }

        TapProcess output() {
            return process;
        }

        /** Returns why the tap did not succeed, once its output has ended. */
        String reason() {
            return switch (process.ending()) {
                case EXITED -> "The tap failed with exit code " + process.exitCode();
                case SILENT ->
                    "The tap was ended, since it was silent for longer than `tap.idleTimeout` ("
                            + Words.count(settings.get(TapKeys.IDLE_TIMEOUT).toSeconds(), "second") + ")";
                case STOPPED -> "The extract was stopped";
            };
        }

        /** Returns an error with the message and the end of the tap's standard error. Close the run first. */
        AutoloadException failure(String message) {
            List<String> lines = process.errors().last(secrets::mask);
            return ErrorCode.SOURCE_FAILED.exception(
                    lines.isEmpty() ? message : message + " The tap's last lines:\n" + String.join("\n", lines));
        }

        @Override
        public void close() throws IOException {
            if (isClosed) {
                return;
            }
            isClosed = true;
            try (watchdog) {
                process.close();
                try {
                    takeRewrittenConfig();
                } finally {
                    Location.of(secretFolder).deleteTree();
                }
            }
        }

        /** A tap may store a renewed token in its config, which its next run needs and its log may show. */
        private void takeRewrittenConfig() throws IOException {
            Location file = Location.of(secretFolder.resolve(CONFIG + ".json"));
            JsonNode old = TapJson.parse(config.toString()).orElseThrow();
            JsonNode rewritten = file.exists()
                    ? TapJson.parse(file.readText()).filter(JsonNode::isObject).orElse(old)
                    : old;
            List<String> changed = rewritten
                    .propertyStream()
                    .filter(member -> !member.getValue().equals(old.get(member.getKey())))
                    .map(Map.Entry::getKey)
                    .toList();
            if (!changed.isEmpty()) {
                config = rewritten;
                secrets.add(statedConfig.secretsIn(rewritten));
                extraction.warn(
                        "The tap changed " + String.join(", ", changed)
                                + " in its config file, which is not kept."
                                + " If it needs that next time, start it from a script that gives it a config file of your own.");
            }
        }
    }
}

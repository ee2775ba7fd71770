package dev.autoload.acceptance.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.autoload.cli.Main;
import dev.autoload.support.ChildProcess;
import dev.autoload.support.DataDirectory;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;

/** The package's {@code lib} folder, made from the compiled classes and the jars that Maven resolved. */
record Installation(Path home) {
    static final String EXTENSION = "site-extension.jar";

    static Installation in(Path home) throws IOException {
        Installation installation = new Installation(home);
        Path lib = home.resolve("lib");
        Files.createDirectories(lib.resolve("ext"));
        pack(installation.jar(), "--main-class", Main.class.getName(), "-C", "target/classes", ".");
        pack(lib.resolve("ext").resolve(EXTENSION), "-C", "src/main/dist/bin", "jvm.options");
        for (Path library : libraries()) {
            Files.createSymbolicLink(lib.resolve(library.getFileName()), library);
        }
        return installation;
    }

    private static void pack(Path jar, String... content) {
        List<String> arguments = new ArrayList<>(List.of("--create", "--file", jar.toString()));
        arguments.addAll(List.of(content));
        assertThat(ToolProvider.findFirst("jar")
                        .orElseThrow()
                        .run(System.out, System.err, arguments.toArray(String[]::new)))
                .isZero();
    }

    private static List<Path> libraries() {
        return Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
                .filter(entry -> entry.endsWith(".jar"))
                .map(Path::of)
                .toList();
    }

    Path jar() {
        return home.resolve("lib/autoload.jar");
    }

    ChildProcess start(DataDirectory data, String... args) throws IOException {
        List<Path> jars = new ArrayList<>(List.of(jar()));
        jars.addAll(libraries());
        jars.add(home.resolve("lib/ext").resolve(EXTENSION));
        List<String> arguments = new ArrayList<>(
                List.of(Main.class.getName(), "--root", data.root().toString()));
        arguments.addAll(List.of(args));
        String classPath = jars.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator));
        return ChildProcess.java(home.resolve("runs"), Map.of(), classPath, arguments);
    }
}

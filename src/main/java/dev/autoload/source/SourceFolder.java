package dev.autoload.source;

import com.fasterxml.jackson.databind.JsonNode;
import dev.autoload.io.Location;
import dev.autoload.io.Permissions;
import dev.autoload.spec.Application;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Objects;

/** Stores what one source keeps in one environment, in a folder that only its owner can enter. */
public record SourceFolder(Path path) {
    public static SourceFolder of(Application application, String source) {
        Path state = application.localStateDir();
        String env = application.env() == null
                ? "default"
                : "env." + URLEncoder.encode(application.env(), StandardCharsets.UTF_8);
        return new SourceFolder(state.resolve("sources").resolve(source).resolve(env));
    }

    void create() throws IOException {
        Path ofSource = Objects.requireNonNull(path.getParent());
        Files.createDirectories(Objects.requireNonNull(ofSource.getParent()));
        Location gitignore = Location.of(ofSource.resolveSibling(".gitignore"));
        if (!gitignore.exists()) {
            gitignore.replace(Location.Content.of("*\n"));
        }
        if (!Files.isDirectory(path)) {
            Location.of(ownersOnly(path)).parent().sync();
            Location.of(ofSource).parent().sync();
        }
    }

    Path folder(String name) throws IOException {
        return ownersOnly(path.resolve(name));
    }

    private static Path ownersOnly(Path folder) throws IOException {
        return Files.createDirectories(folder, PosixFilePermissions.asFileAttribute(Permissions.OWNERS_FOLDER));
    }

    /** Returns an empty object when the file is missing. */
    JsonNode read(String name) throws IOException {
        Location file = Location.of(path.resolve(name));
        return file.exists() ? ExactJson.parse(file.readText()) : ExactJson.object();
    }

    void write(String name, JsonNode value) throws IOException {
        Location.of(path.resolve(name)).replace(Location.Content.of(value + "\n"));
        Files.setPosixFilePermissions(path.resolve(name), Permissions.OWNERS_FILE);
    }
}

package dev.autoload.spec.read;

import dev.autoload.io.FileInfo;
import dev.autoload.io.Location;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Suggestions;
import dev.autoload.problem.Words;
import dev.autoload.spec.BlockReader;
import dev.autoload.spec.SpecReport;
import dev.autoload.spec.setting.Origin;
import dev.autoload.spec.setting.SpecNames;
import dev.autoload.spec.starlake.OldStyleConverter;
import dev.autoload.spec.yaml.Mistake;
import dev.autoload.spec.yaml.Variables;
import dev.autoload.spec.yaml.YamlFile;
import dev.autoload.spec.yaml.YamlNode;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Represents one {@code .sl.yml} file, parsed and brought up to today's style.
 *
 * @param path from the project's root, for messages
 * @param root without entries when the file is empty or cannot be parsed
 */
public record SpecFile(Location location, String path, String text, YamlNode.Mapping root) {
    public static final String EXTENSION = ".sl.yml";
    public static final int VERSION = 1;

    public static String pathOf(Location file, Location projectRoot) {
        return file.relativeTo(projectRoot).orElse(file.toString());
    }

    /** A missing file reads as an empty one. With no variables the text is no template. */
    public static SpecFile read(
            Location location, Location projectRoot, @Nullable Variables variables, SpecReport report) {
        String path = pathOf(location, projectRoot);
        String text = "";
        try {
            if (location.exists()) {
                ByteBuffer bytes = ByteBuffer.wrap(location.readBytes());
                text = StandardCharsets.UTF_8.newDecoder().decode(bytes).toString();
            }
        } catch (CharacterCodingException notUtf8) {
            report.error(Origin.file(path, 1), "The file is not UTF-8 text. Save it as UTF-8.");
        } catch (IOException failure) {
            report.error(
                    ErrorCode.IO_FAILED,
                    Origin.file(path, 1),
                    "The file cannot be read (" + Words.reason(failure) + "). Check its permissions.");
        }
        return parse(location, path, text, variables, report);
    }

    public static SpecFile parse(
            Location location, String path, String text, @Nullable Variables variables, SpecReport report) {
        YamlFile.Parsed parsed = variables == null ? YamlFile.parse(text) : YamlFile.parse(text, variables);
        return of(location, path, text, parsed, report);
    }

    public static SpecFile of(Location location, String path, String text, YamlFile.Parsed parsed, SpecReport report) {
        parsed.mistakes().forEach(mistake -> report.error(Origin.file(path, mistake.lineOr(1)), mistake.description()));
        if (!(parsed.root() instanceof YamlNode.Mapping root)) {
            if (parsed.root() != null) {
                report.error(
                        Origin.file(path, parsed.root().line()),
                        "The file must hold keys, starting with 'version: 1'.");
            }
            return new SpecFile(location, path, text, YamlNode.Mapping.EMPTY);
        }
        Optional<YamlNode.Entry> version = root.entry("version");
        if (version.isEmpty()) {
            OldStyleConverter converter = new OldStyleConverter(new BlockReader(path, report), report);
            return new SpecFile(location, path, text, converter.convert(root));
        }
        String stated = root.text("version").orElse("");
        Origin origin = Origin.file(path, version.get().key().line());
        if (stated.matches("\\d{1,9}") && Integer.parseInt(stated) > VERSION) {
            report.error(
                    ErrorCode.NEWER_FORMAT,
                    origin,
                    "The file is of version " + stated + ", and this release reads version " + VERSION
                            + ". Upgrade Autoload.");
            return new SpecFile(location, path, text, YamlNode.Mapping.EMPTY);
        }
        if (!stated.equals(String.valueOf(VERSION))) {
            report.error(origin, "'version' must be " + VERSION + ".");
        }
        return new SpecFile(location, path, text, root);
    }

    /** Returns the visible entries of a folder, which need not exist. */
    public static List<FileInfo> list(Location folder, Location projectRoot, SpecReport report) {
        try {
            return folder.list().stream()
                    .filter(entry -> !entry.name().startsWith("."))
                    .toList();
        } catch (IOException failure) {
            report.error(
                    ErrorCode.IO_FAILED,
                    Origin.file(pathOf(folder, projectRoot), 0),
                    "The folder cannot be read (" + Words.reason(failure) + "). Check its permissions.");
            return List.of();
        }
    }

    /** Returns the spec files of a folder, and warns of the YAML files there that are not named as specs. */
    public static List<Location> specsIn(Location folder, Location projectRoot, SpecReport report) {
        List<Location> specs = new ArrayList<>();
        for (FileInfo entry : list(folder, projectRoot, report)) {
            if (entry.name().endsWith(EXTENSION)) {
                specs.add(entry.location());
            } else if (entry.name().matches(".*\\.ya?ml")) {
                report.warn(
                        Origin.file(pathOf(entry.location(), projectRoot), 1),
                        "This file is not read, since its name does not end in " + EXTENSION + ".");
            }
        }
        return specs;
    }

    /** Returns the value of the first of these top-level keys. Any key but they and {@code version} is reported. */
    public Optional<YamlNode> body(SpecReport report, String... keys) {
        List<String> valid =
                Stream.concat(Stream.of("version"), Arrays.stream(keys)).toList();
        for (YamlNode.Entry entry : root.entries()) {
            // A key that only holds anchors for the rest of the file to use is no mistake.
            if (!valid.contains(entry.name())
                    && !entry.name().startsWith("x-")
                    && !entry.value().span().anchored()) {
                String advice = Suggestions.offer(entry.name(), valid, " Keys go under '" + keys[0] + ":', indented.");
                report.error(
                        Origin.file(path, entry.key().line()),
                        "'" + entry.name() + "' is not a top-level key of this file." + advice);
            }
        }
        return root.get(keys[0]);
    }

    /** Returns the blocks of its tables: usually one, but old-style files hold lists of them. */
    public List<YamlNode> tables() {
        List<YamlNode> tables = new ArrayList<>(root.get("table").stream().toList());
        for (YamlNode.Mapping holder : List.of(root, root.mapping("load").orElse(YamlNode.Mapping.EMPTY))) {
            holder.get("tables").ifPresent(list -> tables.addAll(list.asList()));
        }
        return tables;
    }

    public YamlNode table(String name) {
        return tables().stream()
                .filter(table -> nameOf(table).equals(name))
                .findFirst()
                .orElseThrow(() -> new Mistake("its layout is not one that can be added to"));
    }

    /** Returns the table's own name when that is a valid one, else the file's. */
    public String nameOf(YamlNode table) {
        Optional<String> stated = table instanceof YamlNode.Mapping block ? block.text("name") : Optional.empty();
        return stated.filter(SpecNames::isFolder).orElse(stem());
    }

    public String stem() {
        return location.name().substring(0, location.name().length() - EXTENSION.length());
    }
}

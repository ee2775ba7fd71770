package dev.autoload.spec.read;

import dev.autoload.io.FileInfo;
import dev.autoload.io.Location;
import dev.autoload.problem.Suggestions;
import dev.autoload.spec.SpecReport;
import dev.autoload.spec.setting.Origin;
import dev.autoload.spec.setting.ValueType;
import dev.autoload.spec.yaml.Variables;
import dev.autoload.spec.yaml.YamlNode;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gathers variables from the process, the clock, the env files and {@code --options}, weakest first. */
record EnvFiles(
        Location root, Location metadata, Map<String, String> process, Map<String, String> options, Instant now) {
    record Env(@Nullable String name, Variables variables) {}

    private static final Pattern FILE_NAME = Pattern.compile("env\\.(.+)\\.sl\\.yml");

    /**
     * @param requested by {@code --env}, so that it has to exist
     * @param fallback the env when nothing else names one
     * @param paths variables that the files may use and cannot change
     */
    Env read(@Nullable String requested, @Nullable String fallback, Map<String, String> paths, SpecReport report) {
        Map<String, Location> named = new TreeMap<>();
        for (FileInfo file : SpecFile.list(metadata, root, report)) {
            Matcher name = FILE_NAME.matcher(file.name());
            if (name.matches()) {
                named.put(name.group(1), file.location());
            }
        }
        Set<String> declared = new HashSet<>();
        Variables outside = new Variables(process, Set.of()).overriddenBy(clock());
        for (Location file : named.values()) {
            SpecReport ofNoAccount = SpecReport.ofApplication();
            declared.addAll(entriesOf(SpecFile.read(file, root, outside, ofNoAccount), ofNoAccount)
                    .keySet());
        }
        Variables variables = layer(
                metadata.resolve("env" + SpecFile.EXTENSION), new Variables(outside.values(), declared), paths, report);
        String name = Stream.of(
                        requested,
                        process.get("SL_ENV"),
                        options.get("SL_ENV"),
                        variables.values().get("SL_ENV"),
                        fallback)
                .filter(candidate -> candidate != null && !candidate.isEmpty())
                .findFirst()
                .orElse(null);
        if (name == null) {
            return new Env(null, variables.overriddenBy(options));
        }
        variables = variables.overriddenBy(Map.of("SL_ENV", name));
        Location file = named.get(name);
        if (file != null) {
            variables = layer(file, variables, paths, report);
        } else {
            String missing = "There is no " + SpecFile.pathOf(metadata, root) + "/env." + name + SpecFile.EXTENSION
                    + "." + Suggestions.offer(name, named.keySet());
            if (requested != null) {
                report.error(Origin.variable("--env"), missing);
            } else {
                report.warn(Origin.variable("SL_ENV"), missing);
            }
        }
        return new Env(name, variables.overriddenBy(options));
    }

    private Variables layer(Location location, Variables weaker, Map<String, String> paths, SpecReport report) {
        Map<String, String> fixed = new HashMap<>(options);
        fixed.putAll(paths);
        Variables visible = weaker.overriddenBy(fixed);
        SpecFile file = SpecFile.read(location, root, visible, report);
        Map<String, YamlNode.Scalar> entries = entriesOf(file, report);
        Layer layer = new Layer(file, entries, visible, new HashMap<>());
        entries.keySet().forEach(name -> layer.resolve(name, new HashSet<>(fixed.keySet())));
        return weaker.overriddenBy(layer.resolved());
    }

    /** Holds one env file while its values are resolved. */
    private record Layer(
            SpecFile file, Map<String, YamlNode.Scalar> entries, Variables visible, Map<String, String> resolved) {
        /** A value may use the others of its file. Its own name, or one in a cycle, means the weaker source's value. */
        void resolve(String name, Set<String> settled) {
            if (resolved.containsKey(name)) {
                return;
            }
            settled.add(name);
            YamlNode.Scalar value = Objects.requireNonNull(entries.get(name));
            Map<String, String> siblings = new HashMap<>();
            for (String used : value.variables()) {
                if (entries.containsKey(used) && !settled.contains(used)) {
                    resolve(used, new HashSet<>(settled));
                    siblings.put(used, resolved.getOrDefault(used, ""));
                }
            }
            if (!siblings.isEmpty()) {
                SpecReport alreadyMade = SpecReport.ofApplication();
                SpecFile again = SpecFile.parse(
                        file.location(), file.path(), file.text(), visible.overriddenBy(siblings), alreadyMade);
                value = entriesOf(again, alreadyMade).getOrDefault(name, value);
            }
            resolved.put(name, value.isNull() ? "" : value.text());
        }
    }

    private static Map<String, YamlNode.Scalar> entriesOf(SpecFile file, SpecReport report) {
        Map<String, YamlNode.Scalar> entries = new LinkedHashMap<>();
        file.body(report, "env")
                .flatMap(body ->
                        report.attempt(Origin.file(file.path(), body.line()), "'env'", () -> ValueType.mapping(body)))
                .ifPresent(block -> block.entries().forEach(entry -> {
                    if (entry.value() instanceof YamlNode.Scalar value) {
                        entries.put(entry.name(), value);
                    } else {
                        report.error(
                                Origin.file(file.path(), entry.key().line()),
                                "The variable '" + entry.name() + "' must be one value, not a list or a block.");
                    }
                }));
        return entries;
    }

    private Map<String, String> clock() {
        ZonedDateTime time = now.atZone(ZoneOffset.UTC);
        String digits = time.toLocalDate().toString().replace("-", "")
                + padded(time.getHour(), 2)
                + padded(time.getMinute(), 2)
                + padded(time.getSecond(), 2);
        Map<String, String> clock = new HashMap<>(
                Map.of("sl_date", digits.substring(0, 8), "sl_datetime", digits, "sl_year", digits.substring(0, 4)));
        List<String> parts = List.of("sl_month", "sl_day", "sl_hour", "sl_minute", "sl_second");
        for (int part = 0; part < parts.size(); part++) {
            clock.put(parts.get(part), digits.substring(4 + 2 * part, 6 + 2 * part));
        }
        clock.put("sl_milli", padded((int) (now.toEpochMilli() % 1000), 3));
        clock.put("sl_epoch_second", String.valueOf(now.getEpochSecond()));
        clock.put("sl_epoch_milli", String.valueOf(now.toEpochMilli()));
        return clock;
    }

    private static String padded(int number, int digits) {
        return String.valueOf(1000 + number).substring(4 - digits);
    }
}

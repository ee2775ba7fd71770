package dev.autoload.spec.read;

import dev.autoload.io.FileInfo;
import dev.autoload.io.Location;
import dev.autoload.problem.Words;
import dev.autoload.spec.yaml.Jinja;
import dev.autoload.spec.yaml.Mistake;
import dev.autoload.spec.yaml.Variables;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Holds the project's Jinja macros, which are read when an expectation first asks for one. */
final class Macros {
    private static final Pattern DEFINITION =
            Pattern.compile("(?s)\\{%-?\\s*macro\\s+(\\w+).*?\\{%-?\\s*endmacro\\s*-?%}");

    private final Location root;
    private final List<Location> folders;
    private final Variables variables;
    private @Nullable Map<String, String> definitions;

    Macros(Location root, List<Location> folders, Variables variables) {
        this.root = root;
        this.folders = folders;
        this.variables = variables;
    }

    Set<String> names() {
        return definitions().keySet();
    }

    /** Returns the SQL of a call. It renders only the macros that it reaches, so a broken one harms no others. */
    String render(String call) {
        StringBuilder template = new StringBuilder("{{ " + call + " }}");
        Map<String, String> unused = new LinkedHashMap<>(definitions());
        for (boolean grew = true; grew; ) {
            List<String> reached = unused.keySet().stream()
                    .filter(name -> template.indexOf(name) >= 0)
                    .toList();
            reached.forEach(name -> template.insert(0, unused.remove(name)));
            grew = !reached.isEmpty();
        }
        Variables visible = variables.overriddenBy(Map.of("sl_this", "sl_this", "SL_THIS", "sl_this"));
        try {
            return Jinja.render(template.toString(), visible.values()).strip();
        } catch (Mistake mistake) {
            throw new Mistake("calls a macro that fails. " + mistake.description());
        }
    }

    private synchronized Map<String, String> definitions() {
        if (definitions == null) {
            Map<String, String> found = new LinkedHashMap<>();
            for (Location folder : folders) {
                try {
                    for (FileInfo file : folder.walk()) {
                        if (file.name().endsWith(".j2")) {
                            Matcher macros = DEFINITION.matcher(file.location().readText());
                            macros.results().forEach(macro -> found.putIfAbsent(macro.group(1), macro.group()));
                        }
                    }
                } catch (IOException failure) {
                    throw new Mistake("needs the macros in " + SpecFile.pathOf(folder, root)
                            + ", which cannot be read (" + Words.reason(failure) + ").");
                }
            }
            definitions = found;
        }
        return definitions;
    }
}

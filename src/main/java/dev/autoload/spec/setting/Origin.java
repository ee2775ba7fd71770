package dev.autoload.spec.setting;

import java.io.Serializable;
import java.util.List;

/**
 * Tells where a value comes from.
 *
 * @param name the file's path from the root, or the environment variable
 * @param line from 1; 0 outside files
 * @param variables the template variables that went into a file's value
 */
public record Origin(Kind kind, String name, int line, List<String> variables) implements Serializable {
    public static final Origin DEFAULT = new Origin(Kind.DEFAULT, "default", 0, List.of());

    public enum Kind {
        FILE,
        VARIABLE,
        DEFAULT
    }

    public Origin {
        variables = List.copyOf(variables);
    }

    public static Origin file(String path, int line) {
        return new Origin(Kind.FILE, path, line, List.of());
    }

    public static Origin variable(String name) {
        return new Origin(Kind.VARIABLE, name, 0, List.of());
    }

    public String place() {
        return line > 0 ? name + ":" + line : name;
    }

    @Override
    public String toString() {
        return variables.isEmpty() ? place() : place() + ", from " + String.join(" and ", variables);
    }
}

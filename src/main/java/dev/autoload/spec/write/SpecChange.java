package dev.autoload.spec.write;

import dev.autoload.spec.Attribute;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Collectors;

/** Describes a change to a spec. Paths are of final names, since a source's may be blank or repeated. */
public sealed interface SpecChange extends Serializable {
    String describe();

    /** Adds an attribute at the end of the table, when {@code parent} is empty, or of the struct at that path. */
    record AddAttribute(List<String> parent, DraftAttribute attribute, String reason) implements SpecChange {
        public AddAttribute {
            parent = List.copyOf(parent);
        }

        @Override
        public String describe() {
            String path = parent.stream().map(name -> name + ".").collect(Collectors.joining()) + attribute.finalName();
            return "added " + path + " (" + attribute.type() + ")" + because(reason);
        }
    }

    /**
     * Gives the attribute at the path exactly this type, array depth, format, decimal mark and provisional flag. A
     * named type stays when it has the same primitive, and a struct that stays one keeps its own members.
     */
    record Retype(List<String> path, DraftType type, String reason) implements SpecChange {
        public Retype {
            path = List.copyOf(path);
        }

        @Override
        public String describe() {
            return "changed " + String.join(".", path) + " to " + type + because(reason);
        }
    }

    /** Takes out the first attribute at the path. */
    record RemoveAttribute(List<String> path) implements SpecChange {
        public RemoveAttribute {
            path = List.copyOf(path);
        }

        @Override
        public String describe() {
            return "removed " + String.join(".", path);
        }
    }

    /** Adds a name to the {@code aliases} of the attribute at the path. */
    record AddAlias(List<String> path, String alias) implements SpecChange {
        public AddAlias {
            path = List.copyOf(path);
        }

        @Override
        public String describe() {
            return "added the alias '" + alias + "' to " + String.join(".", path);
        }
    }

    record SetDurationUnit(List<String> path, Attribute.DurationUnit unit) implements SpecChange {
        public SetDurationUnit {
            path = List.copyOf(path);
        }

        @Override
        public String describe() {
            return "set the durationUnit of " + String.join(".", path) + " to " + unit;
        }
    }

    /** Gives the table's {@code primaryKey} these final names. */
    record Rekey(List<String> key, String reason) implements SpecChange {
        public Rekey {
            key = List.copyOf(key);
        }

        @Override
        public String describe() {
            return "changed primaryKey to " + key + because(reason);
        }
    }

    private static String because(String reason) {
        return reason.isBlank() ? "" : ": " + reason;
    }
}

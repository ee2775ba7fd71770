package dev.autoload.format.document;

import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The names of what lies around a document's records and is not loaded: the first few, in order. */
public final class LeftOut {
    private static final int MAX_NAMES = 30;
    private static final int MAX_NAME_LENGTH = 80;

    private final Set<String> names = new LinkedHashSet<>();

    public void add(String name) {
        if (names.size() < MAX_NAMES) {
            names.add(name.length() > MAX_NAME_LENGTH ? name.substring(0, MAX_NAME_LENGTH) + "..." : name);
        } else if (!names.contains(name)) {
            names.add("and more");
        }
    }

    public List<String> names() {
        return List.copyOf(names);
    }

    public List<String> besides(Collection<String> alreadyNamed) {
        return names.stream().filter(name -> !alreadyNamed.contains(name)).toList();
    }
}

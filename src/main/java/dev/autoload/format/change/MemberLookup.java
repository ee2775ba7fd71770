package dev.autoload.format.change;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Finds what belongs to the members of rows, without hashing while they come in the order that they last came in. */
final class MemberLookup<T> {
    private final Function<String, T> maker;
    private final Map<String, T> known = new LinkedHashMap<>();
    private final List<String> lastNames = new ArrayList<>();
    private final List<T> lastValues = new ArrayList<>();

    MemberLookup(Function<String, T> maker) {
        this.maker = maker;
    }

    /** Finds the value for a row's member. Call it for each member in turn, from index 0. */
    T find(int index, String name) {
        if (index < lastNames.size() && name.equals(lastNames.get(index))) {
            return lastValues.get(index);
        }
        T value = find(name);
        if (index < lastNames.size()) {
            lastNames.set(index, name);
            lastValues.set(index, value);
        } else {
            lastNames.add(name);
            lastValues.add(value);
        }
        return value;
    }

    T find(String name) {
        return known.computeIfAbsent(name, maker);
    }

    Map<String, T> all() {
        return known;
    }
}

package dev.autoload.format.change;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Finds what belongs to the members of rows, without hashing while they come in the order that they last came in. */
final class MemberLookup<T> {
    private final Function<String, T> maker;
    private final boolean keepsAll;
    private final Map<String, T> known = new LinkedHashMap<>();
    private String[] lastNames = new String[0];
    private final List<T> lastValues = new ArrayList<>();

    MemberLookup(Function<String, T> maker) {
        this(maker, true);
    }

    private MemberLookup(Function<String, T> maker, boolean keepsAll) {
        this.maker = maker;
        this.keepsAll = keepsAll;
    }

    /** Returns a lookup that keeps only the last row's values, so that names which are data cannot fill the memory. */
    static <T> MemberLookup<T> forgetful(Function<String, T> maker) {
        return new MemberLookup<>(maker, false);
    }

    /** Finds the value for a row's member. Call it for each member in turn, from index 0. */
    @SuppressWarnings("ReferenceEquality")
    T find(int index, String name) {
        // Readers reuse one instance of each name, so the same instance is nearly always there.
        return index < lastNames.length && name == lastNames[index] ? lastValues.get(index) : remember(index, name);
    }

    private T remember(int index, String name) {
        T value = find(name);
        if (index >= lastNames.length) {
            lastNames = Arrays.copyOf(lastNames, 2 * index + 1);
        }
        lastNames[index] = name;
        if (index < lastValues.size()) {
            lastValues.set(index, value);
        } else {
            lastValues.add(value);
        }
        return value;
    }

    T find(String name) {
        return keepsAll ? known.computeIfAbsent(name, maker) : maker.apply(name);
    }

    Map<String, T> all() {
        return known;
    }
}

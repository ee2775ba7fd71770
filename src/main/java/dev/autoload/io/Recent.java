package dev.autoload.io;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** Remembers the latest results of a slow function of text, which a run with many files asks over and over. */
public final class Recent<T> {
    private static final int MOST_RESULTS = 20_000;
    private static final int LONGEST_TEXT = 256;

    private final Map<String, T> results = new ConcurrentHashMap<>();
    private final Function<String, T> function;

    public Recent(Function<String, T> function) {
        this.function = function;
    }

    public T of(String text) {
        T known = results.get(text);
        if (known != null) {
            return known;
        }
        if (results.size() >= MOST_RESULTS) {
            results.clear();
        }
        T result = function.apply(text);
        if (text.length() <= LONGEST_TEXT) {
            results.put(text, result);
        }
        return result;
    }
}

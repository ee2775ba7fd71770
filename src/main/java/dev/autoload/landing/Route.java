package dev.autoload.landing;

import dev.autoload.spec.TableId;

/** The table that takes a file, and what chose it. */
public record Route(TableId table, ChosenBy chosenBy) {
    public enum ChosenBy {
        PATTERN,
        FOLDER,
        NAME
    }
}

package dev.autoload.intake;

import dev.autoload.spec.WriteStrategy.Type;

/** Represents a waiting file with what its name and its table's spec make of it. */
record IdentifiedFile(int index, Waiting waiting, Identity identity, Type strategy) {
    FileFacts file() {
        return waiting.file();
    }

    boolean isForced() {
        return waiting.isForced();
    }

    /** Returns whether it says itself how it is written, as a source's delivery and change events do. */
    boolean isSelfDescribed() {
        return waiting.ownStrategy() != null;
    }

    /** Returns whether each new state of the table comes under this name, so new bytes are no correction. */
    boolean isSnapshot() {
        return strategy.overwrites()
                || (strategy.merges()
                        && identity.isPlain()
                        && !isSelfDescribed()
                        && !file().path().contains("/"));
    }
}

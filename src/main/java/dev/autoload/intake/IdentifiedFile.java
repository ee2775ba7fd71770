package dev.autoload.intake;

import dev.autoload.spec.WriteStrategy.Type;

/** A waiting file with what its name and its table's spec make of it. */
record IdentifiedFile(int index, Waiting waiting, Identity identity, Type strategy) {
    FileFacts file() {
        return waiting.file();
    }

    boolean isForced() {
        return waiting.isForced();
    }

    /** Whether it says itself how it is written, as a source's delivery and change events do. */
    boolean isSelfDescribed() {
        return waiting.ownStrategy() != null;
    }

    /** Whether its name is used again for each new state of the table, so that new bytes under it are no correction. */
    boolean isSnapshot() {
        return strategy == Type.OVERWRITE
                || (strategy.merges()
                        && identity.isPlain()
                        && !isSelfDescribed()
                        && !file().path().contains("/"));
    }
}

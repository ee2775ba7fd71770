package dev.autoload.arrival;

import dev.autoload.change.memory.ChangeRules;
import dev.autoload.convert.SelfDescription;
import dev.autoload.format.Input;
import dev.autoload.format.change.SourceTable;
import dev.autoload.format.delivery.Manifest;
import dev.autoload.problem.Notice;
import dev.autoload.spec.TableSpec;
import dev.autoload.spec.WriteStrategy.Type;
import dev.autoload.spec.setting.Settings;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Tells how a file is read and written. A plain file leaves that to its name and its table's spec, and the defaults
 * are its answers. A {@link SourceDelivery} and the {@link ChangeEvents} of one table state it themselves.
 */
public interface InputKind {
    InputKind PLAIN = new InputKind() {};

    /** Returns whether the file is a piece of a stream, which states its own layout, key and strategy. */
    default boolean isSelfDescribed() {
        return false;
    }

    /** Returns the strategy that the file asks for, or nothing if the planner is to choose one. */
    default Optional<Type> ownStrategy(TableSpec spec) {
        return Optional.empty();
    }

    /**
     * Returns how the file is to be read, or null if its layout is to be detected.
     *
     * @param path the file's name, whose order breaks ties between events
     * @param rules null unless the file's strategy is {@code CHANGES}
     */
    default @Nullable SelfDescription reading(
            TableSpec spec, String path, @Nullable ChangeRules rules, boolean isForced) {
        return null;
    }

    /** Returns the kind of a file that holds corrections of this one's rejected records. */
    default InputKind corrected() {
        return this;
    }

    /** Returns whether some of the records may stand for deletes. */
    default boolean hasEvents() {
        return false;
    }

    /** Returns the key's columns as the source names them, or none if the file names no key. */
    default List<String> key() {
        return List.of();
    }

    /** Returns every key that the file's events name. They differ when the source's key changed. */
    default List<List<String>> eventKeys() {
        return List.of();
    }

    /** Returns the tables that the rows are from, by the names that {@code changes.keys} may use. */
    default List<SourceTable> sourceTables() {
        return List.of();
    }

    /** Returns the number of messages that are about no row, such as heartbeats. */
    default long skippedMessages() {
        return 0;
    }

    /** Returns whether the file says where a new table is stored, so that its spec must be inferred first. */
    default boolean namesTarget() {
        return false;
    }

    /** Reads from an archived file whatever the ledger does not keep of it, such as its key. */
    default InputKind surveyed(Input input, String path, Settings settings, boolean isForced) throws IOException {
        return this;
    }

    /** Returns the manifest that a source sent with the rows, if there is one and it can be read. */
    default Optional<Manifest> sourceManifest() {
        return Optional.empty();
    }

    /** Returns which old rows the table loses once the file is written by this strategy, or null if it loses none. */
    default Manifest.@Nullable Expiry expiryUnder(Type strategy) {
        return null;
    }

    default InputKind withExpiry(Manifest.@Nullable Expiry expiry) {
        return this;
    }

    /** Returns what to tell the user when the file is written by this strategy. */
    default List<Notice> noticesUnder(Type strategy) {
        return List.of();
    }
}

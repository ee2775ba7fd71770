package dev.autoload.change.memory;

import dev.autoload.format.change.SourceTable;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.spec.Attribute;
import dev.autoload.spec.ChangeKeys;
import dev.autoload.spec.ChangeKeys.Mode;
import dev.autoload.spec.Privacy;
import dev.autoload.spec.SourceNames;
import dev.autoload.spec.TableId;
import dev.autoload.spec.TableSpec;
import dev.autoload.table.OpenTable;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * How a table takes its change events.
 *
 * @param key as the source names its columns; empty when none is known, and then the mode is {@code CHANGE_LOG}
 * @param isKeyStated by {@code changes.keys}
 * @param ignored the names of the ignored columns that have no say in an event's identity
 */
public record ChangeRules(Mode mode, List<String> key, boolean isKeyStated, List<String> ignored)
        implements Serializable {
    /** The key is that of {@code changes.keys}, else the spec's {@code primaryKey}, else the first of the others. */
    public static ChangeRules of(TableSpec spec, List<SourceTable> sources, List<List<String>> otherKeys) {
        Optional<List<String>> stated = statedKey(spec, sources);
        List<String> primary = spec.primaryKey().stream()
                .flatMap(name -> spec.attributes().stream()
                        .filter(attribute -> attribute.finalName().equals(name)))
                .map(Attribute::name)
                .toList();
        List<String> key = stated.orElseGet(() -> Stream.concat(Stream.of(primary), otherKeys.stream())
                .filter(columns -> !columns.isEmpty())
                .findFirst()
                .orElse(List.of()));
        return new ChangeRules(modeFor(spec, key), key, stated.isPresent(), ignoredIn(spec));
    }

    /** Returns the rules for this key, whatever the spec says of one. */
    public static ChangeRules under(TableSpec spec, List<String> key) {
        return new ChangeRules(modeFor(spec, key), key, false, ignoredIn(spec));
    }

    private static List<String> ignoredIn(TableSpec spec) {
        return spec.attributes().stream()
                .filter(attribute -> attribute.anyMatch(Attribute::ignore))
                .flatMap(attribute ->
                        Stream.concat(Stream.of(attribute.name(), attribute.finalName()), attribute.aliases().stream()))
                .distinct()
                .toList();
    }

    /** A table keeps its events' identities until it is rebuilt, or it would take one that is sent again for new. */
    public ChangeRules continuing(ChangeMemory.State stored) {
        return new ChangeRules(mode, key, isKeyStated, Objects.requireNonNullElse(stored.ignored(), List.of()));
    }

    /** Returns the columns whose values could be guessed from an event's identity, if they had a say in it. */
    public List<String> privateColumns(TableSpec spec) {
        return Stream.concat(SourceNames.ofPrivate(spec.attributes()).stream(), ignored.stream())
                .toList();
    }

    private static Mode modeFor(TableSpec spec, List<String> key) {
        return key.isEmpty() ? Mode.CHANGE_LOG : spec.get(ChangeKeys.MODE);
    }

    /** The last entry that names the table counts. */
    private static Optional<List<String>> statedKey(TableSpec spec, List<SourceTable> sources) {
        return spec.get(ChangeKeys.KEYS).entrySet().stream()
                .filter(entry -> entry.getKey().equals(spec.id().table())
                        || sources.stream().anyMatch(source -> source.matches(entry.getKey())))
                .map(Map.Entry::getValue)
                .reduce((earlier, later) -> later);
    }

    /** Returns the columns that an event must have. A log requires none. */
    public List<String> requiredKey() {
        return mode == Mode.CHANGE_LOG ? List.of() : key;
    }

    /** Returns what is stored in place of each of the key's values, in words that {@link ChangeMemory} keeps. */
    public List<String> keyPrivacy(TableSpec spec) {
        return requiredKey().stream()
                .map(column -> SourceNames.find(spec.attributes(), column)
                        .map(Attribute::privacy)
                        .orElse(Privacy.NONE))
                .map(ChangeRules::spell)
                .toList();
    }

    private static String spell(Privacy privacy) {
        if (privacy instanceof Privacy.Digest digest) {
            return digest.algorithm();
        }
        return privacy instanceof Privacy.Email email ? "email " + email.algorithm() : "";
    }

    /** Throws unless a table in that state can go on under these rules. */
    public void checkFollows(TableSpec spec, ChangeMemory.State stored) {
        checkMode(spec.id(), stored.mode());
        if (mode != Mode.CHANGE_LOG && !stored.key().equals(key)) {
            throw needsRebuild(spec.id(), "Its key is now " + key + ", and it was loaded by " + stored.key());
        }
        if (!stored.keyPrivacy().equals(keyPrivacy(spec))) {
            throw needsRebuild(spec.id(), "The `privacy` of its key is not what it was loaded with");
        }
    }

    public void checkMode(TableId table, Mode stored) {
        if (mode != stored) {
            throw needsRebuild(table, "Its mode is now " + mode + ", and it was loaded as " + stored);
        }
    }

    private static AutoloadException needsRebuild(TableId table, String change) {
        return ErrorCode.SPEC_NO_LONGER_FITS.exception(change + ". Run " + OpenTable.rebuildCommand(table)
                + " to load the table anew from the archive, or undo the edit.");
    }
}

package dev.autoload.source.singer;

import dev.autoload.source.Extraction;
import dev.autoload.spec.setting.Settings;
import dev.autoload.spec.source.SourceKeys;
import dev.autoload.type.DataType;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Combines the source's rules and the tap's catalog for one stream. Listings and records both follow it. */
final class StreamRules {
    static final String KEY = "key";
    static final String AUTOMATIC = "automatic";
    static final String UNSUPPORTED = "unsupported";
    static final String INCREMENTAL = "INCREMENTAL";
    static final String FULL_TABLE = "FULL_TABLE";
    static final String LOG_BASED = "LOG_BASED";

    private final Extraction extraction;
    private final List<String> names;
    private final @Nullable CatalogEntry entry;
    private final boolean isUsersCatalog;
    private final Settings stated;

    /** Gives the rules for a stream that no catalog describes. */
    StreamRules(Extraction extraction, String stream) {
        this(extraction, List.of(stream), null, false);
    }

    StreamRules(Extraction extraction, TapCatalog catalog, CatalogEntry entry) {
        this(extraction, entry.names(), entry, catalog.isUsers());
    }

    private StreamRules(
            Extraction extraction, List<String> names, @Nullable CatalogEntry entry, boolean isUsersCatalog) {
        this.extraction = extraction;
        this.names = names;
        this.entry = entry;
        this.isUsersCatalog = isUsersCatalog;
        this.stated = extraction.spec().rulesFor(names);
    }

    List<String> names() {
        return names;
    }

    String id() {
        return names.get(0);
    }

    String target() {
        return extraction.spec().targetOf(names, id());
    }

    boolean isSelected() {
        return extraction.selection().includes(names) && !isRuledOut(List.of());
    }

    /** Tells whether {@code --tables} lets this run read the stream. */
    boolean isWanted() {
        return extraction.wants(names, target());
    }

    Optional<List<String>> statedKey() {
        return stated.find(SourceKeys.KEY);
    }

    List<String> catalogKey() {
        return entry == null ? List.of() : entry.key();
    }

    /** Returns the method that the rules state, in Singer's words. A cursor implies its method. */
    Optional<String> statedMethod() {
        return stated.find(SourceKeys.METHOD)
                .map(method -> switch (method) {
                    case FULL -> FULL_TABLE;
                    case KEY -> INCREMENTAL;
                    case LOG -> LOG_BASED;
                })
                .or(() -> stated.get(SourceKeys.CURSOR).isEmpty() ? Optional.empty() : Optional.of(INCREMENTAL));
    }

    List<String> statedCursor() {
        return statedMethod().filter(INCREMENTAL::equals).isPresent() ? stated.get(SourceKeys.CURSOR) : List.of();
    }

    /** Returns the columns that a rule or the catalog names as the cursor. */
    List<String> cursor() {
        return Stream.concat(
                        statedCursor().stream(), Stream.ofNullable(entry).flatMap(known -> known.cursor().stream()))
                .toList();
    }

    boolean hasParent() {
        return entry != null && entry.hasParent();
    }

    private Optional<String> method() {
        return entry == null ? statedMethod() : entry.method();
    }

    boolean isReadFromLog() {
        return method().filter(LOG_BASED::equals).isPresent();
    }

    boolean isIncremental() {
        return isReadFromLog() || method().filter(INCREMENTAL::equals).isPresent();
    }

    boolean isAlwaysSentWhole() {
        return entry != null && entry.method().filter(FULL_TABLE::equals).isPresent();
    }

    /** Tells whether a rule asks for the whole stream, and the tap does not overrule it. */
    boolean isAskedWhole() {
        return statedMethod().filter(FULL_TABLE::equals).isPresent() && (entry == null || isAlwaysSentWhole());
    }

    private boolean isRuledOut(List<String> path) {
        return entry != null
                && (entry.inclusion(path).equals(UNSUPPORTED) || (isUsersCatalog && entry.isDeselected(path)));
    }

    /** Returns why no rule can leave the field out, or nothing when one can. */
    Optional<String> whyKept(List<String> path, List<String> key) {
        if (path.size() == 1 && key.contains(path.get(0))) {
            return Optional.of(KEY);
        }
        if (entry != null && entry.cursor().map(List::of).filter(path::equals).isPresent()) {
            return Optional.of("cursor");
        }
        boolean isAutomatic = path.equals(List.of(RecordWriter.DELETED_AT))
                || (entry != null && entry.inclusion(path).equals(AUTOMATIC));
        return isAutomatic ? Optional.of(AUTOMATIC) : Optional.empty();
    }

    boolean isExcluded(List<String> path) {
        return extraction.selection().excludes(names, path);
    }

    /** Returns the selected columns, with the types that rules give them. */
    SchemaShape.Members select(SchemaShape.Members all, List<String> key) {
        SchemaShape.Members selected = narrow(all, List.of(), key, false);
        Map<String, SchemaShape> typed = new LinkedHashMap<>(selected.members());
        typed.replaceAll((name, shape) -> extraction
                .spec()
                .typeOf(names, name)
                .<SchemaShape>map(SchemaShape.Plain::new)
                .orElse(shape));
        if (!key.isEmpty()) {
            // It is not stored, so a time that cannot be read must not cost the delete.
            typed.replace(RecordWriter.DELETED_AT, new SchemaShape.Plain(DataType.Scalar.STRING));
        }
        return new SchemaShape.Members(typed, selected.leftOut());
    }

    /** With {@code isWhole}, a list or an automatic field holds these members, so only an exclusion leaves one out. */
    private SchemaShape.Members narrow(
            SchemaShape.Members all, List<String> parent, List<String> key, boolean isWhole) {
        Map<String, SchemaShape> kept = new LinkedHashMap<>();
        Set<String> leftOut = new HashSet<>();
        all.members().forEach((name, shape) -> {
            List<String> path = under(parent, name);
            boolean isFixed = whyKept(path, key).isPresent();
            boolean isIn = isFixed || (isWhole ? !isRuledOut(path) && !isExcluded(path) : isIncluded(path));
            Optional<SchemaShape> narrowed = isIn ? narrow(shape, path, key, isWhole || isFixed) : Optional.empty();
            narrowed.ifPresentOrElse(rest -> kept.put(name, rest), () -> leftOut.add(name));
        });
        return new SchemaShape.Members(kept, leftOut);
    }

    private Optional<SchemaShape> narrow(SchemaShape shape, List<String> path, List<String> key, boolean isWhole) {
        if (shape instanceof SchemaShape.Items items) {
            return narrow(items.item(), path, key, true).map(SchemaShape.Items::new);
        }
        if (shape instanceof SchemaShape.Members members) {
            SchemaShape.Members rest = narrow(members, path, key, isWhole);
            return rest.members().isEmpty() ? Optional.empty() : Optional.of(rest);
        }
        return Optional.of(shape);
    }

    /** Tells whether a field is kept that the schema does not declare, in an object that is kept. */
    boolean keepsUndeclared(List<String> path, List<String> key) {
        return whyKept(path, key).isPresent() || (path.size() == 1 ? isIncluded(path) : !isExcluded(path));
    }

    /** Tells whether any field is kept, given what {@link #select} left. */
    boolean keeps(SchemaShape.Members selected, List<String> path, List<String> key) {
        SchemaShape shape = selected;
        for (int depth = 0; depth < path.size(); depth++) {
            SchemaShape.Members parent = shape instanceof SchemaShape.Members members ? members : null;
            String name = path.get(depth);
            shape = parent == null ? null : parent.members().get(name);
            if (shape == null
                    && ((parent != null && parent.leftOut().contains(name))
                            || !keepsUndeclared(path.subList(0, depth + 1), key))) {
                return false;
            }
        }
        return true;
    }

    /** Tells whether a rule includes the field itself, whatever becomes of those inside it. */
    boolean isIncluded(List<String> path) {
        return extraction.selection().includes(names, path) && !isRuledOut(path);
    }

    static List<String> under(List<String> parent, String name) {
        return Stream.concat(parent.stream(), Stream.of(name)).toList();
    }
}

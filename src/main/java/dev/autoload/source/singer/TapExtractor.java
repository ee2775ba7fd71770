package dev.autoload.source.singer;

import com.fasterxml.jackson.databind.JsonNode;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Words;
import dev.autoload.source.ExactJson;
import dev.autoload.source.Extraction;
import dev.autoload.source.Extractor;
import dev.autoload.source.Offer;
import dev.autoload.source.StateMasks;
import dev.autoload.spec.setting.Settings;
import dev.autoload.spec.source.TapKeys;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

public final class TapExtractor implements Extractor {
    public enum Input {
        CATALOG,
        STATE,
        CONFIG
    }

    private final Extraction extraction;
    private final Settings settings;
    private final Tap tap;

    public TapExtractor(Extraction extraction) {
        this.extraction = extraction;
        this.settings = extraction.spec().settings();
        this.tap = new Tap(extraction);
    }

    @Override
    public List<Offer> offers() throws IOException {
        return CatalogRules.apply(extraction, needed(catalog()));
    }

    /** Returns an input as the next extract would give it, with secrets masked. An empty object stands for no state. */
    public String dump(Input input) throws IOException {
        JsonNode content =
                switch (input) {
                    case CONFIG -> tap.config();
                    case STATE -> {
                        JsonNode state = stateToGoOnFrom(isLimited() ? catalog() : Optional.empty());
                        yield state == null ? ExactJson.object() : StateMasks.masked(state, extraction.application());
                    }
                    case CATALOG -> {
                        TapCatalog catalog = needed(catalog());
                        applyRules(catalog);
                        yield catalog.tree();
                    }
                };
        return TapJson.indented(tap.secrets().mask(content));
    }

    private Optional<TapCatalog> catalog() throws IOException {
        return TapCatalog.of(extraction, tap, TapLog.none());
    }

    @Override
    public void extract() throws IOException {
        try (TapLog log = TapLog.in(extraction.keptFolder("tap"))) {
            Optional<TapCatalog> catalog = TapCatalog.of(extraction, tap, log);
            Map<String, JsonNode> files = new LinkedHashMap<>();
            // Without a catalog the tap would move the bookmarks of the streams that were to be left for later.
            if (catalog.isPresent() || isLimited()) {
                if (!applyRules(needed(catalog))) {
                    return;
                }
                files.put(
                        settings.get(TapKeys.CATALOG_FLAG).name().toLowerCase(Locale.ROOT),
                        needed(catalog).tree());
            }
            TableNotes notes = new TableNotes(extraction.checkpoint());
            JsonNode state = firstState(catalog, notes);
            if (state != null && !state.isNull() && settings.get(TapKeys.PASS_STATE)) {
                files.put("state", state);
            }
            if (extraction.request().isFullRefresh()) {
                notes.beginRefresh(target -> !isLimited()
                        || rulesOf(needed(catalog))
                                .anyMatch(rules ->
                                        rules.isWanted() && rules.target().equals(target)));
            }
            Predicate<String> isListed = stream ->
                    catalog.stream().anyMatch(known -> !known.named(stream).isEmpty());
            MessageHandler handler = new MessageHandler(
                    extraction, stream -> rulesOf(stream, catalog), isListed, notes, state, tap.folder());
            handler.follow(tap.start(files, List.of(), log));
            LandedRows.deleteUnused(extraction);
        }
    }

    private boolean isLimited() {
        return !extraction.request().tables().isEmpty();
    }

    /** Tells whether any stream is left to read. */
    private boolean applyRules(TapCatalog catalog) {
        List<Offer> offers = CatalogRules.apply(extraction, catalog);
        Set<String> wanted = rulesOf(catalog)
                .filter(rules -> rules.isSelected() && rules.isWanted())
                .map(StreamRules::id)
                .collect(Collectors.toSet());
        if (wanted.isEmpty()) {
            String advice = " `autoload select "
                    + Words.shellWord(extraction.spec().name()) + " --all` lists what the tap has.";
            if (isLimited()) {
                throw ErrorCode.USAGE.exception("--tables matches no selected stream." + advice);
            }
            extraction.warn("No stream is selected." + advice);
        }
        boolean isAnyRead = false;
        for (Offer offer : offers) {
            if (wanted.contains(offer.name()) && offer.problem() != null) {
                extraction.fail(offer.target(), offer.problem());
            } else {
                isAnyRead |= wanted.contains(offer.name());
            }
        }
        return isAnyRead;
    }

    private @Nullable JsonNode firstState(Optional<TapCatalog> catalog, TableNotes notes) throws IOException {
        JsonNode state = stateToGoOnFrom(catalog);
        return settings.get(TapKeys.PASS_STATE)
                ? new StreamRestarts(extraction, notes, id -> rulesOfId(id, catalog)).applyTo(state)
                : state;
    }

    private StreamRules rulesOfId(String id, Optional<TapCatalog> catalog) {
        return catalog.stream()
                .flatMap(this::rulesOf)
                .filter(rules -> rules.id().equals(id))
                .findFirst()
                .orElseGet(() -> new StreamRules(extraction, id));
    }

    private @Nullable JsonNode stateToGoOnFrom(Optional<TapCatalog> catalog) throws IOException {
        JsonNode stored = extraction.checkpoint().state();
        if (stored == null || !extraction.request().isFullRefresh()) {
            return stored;
        }
        return isLimited()
                ? Bookmarks.without(
                        stored,
                        needed(catalog),
                        entry -> new StreamRules(extraction, needed(catalog), entry).isWanted())
                : null;
    }

    private Stream<StreamRules> rulesOf(TapCatalog catalog) {
        return catalog.entries().stream().map(entry -> new StreamRules(extraction, catalog, entry));
    }

    /** Of several entries that share the name, a selected one is the one that the tap was asked for. */
    private StreamRules rulesOf(String stream, Optional<TapCatalog> catalog) {
        List<StreamRules> named = catalog.stream()
                .flatMap(known -> known.named(stream).stream().map(entry -> new StreamRules(extraction, known, entry)))
                .toList();
        List<StreamRules> selected =
                named.stream().filter(StreamRules::isSelected).toList();
        if (selected.size() > 1) {
            throw ErrorCode.SOURCE_NOT_READY.exception(
                    "The tap calls both '" + selected.get(0).id() + "' and '"
                            + selected.get(1).id() + "' just '" + stream
                            + "', so their records cannot be told apart. Select one of them, and give the other a source of its own.");
        }
        if (!named.isEmpty()) {
            return (selected.isEmpty() ? named : selected).get(0);
        }
        StreamRules unknown = new StreamRules(extraction, stream);
        if (catalog.isPresent() && !unknown.isSelected()) {
            extraction.warn("The tap sends a stream '" + stream + "' that its catalog lacks and `select` leaves out."
                    + " If that is its name for one that you want, select it too, and extract with --full-refresh.");
        }
        return unknown;
    }

    private static TapCatalog needed(Optional<TapCatalog> catalog) {
        return catalog.orElseThrow(() -> ErrorCode.USAGE.exception(
                "This needs a catalog, and the tap has no discovery. `select` rules still apply to what it sends."));
    }
}

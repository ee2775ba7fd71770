package dev.autoload.archive;

import dev.autoload.intake.DisplacedFiles;
import dev.autoload.intake.FileFacts;
import dev.autoload.intake.FileTimeline;
import dev.autoload.intake.Loaded;
import dev.autoload.intake.PlaceBounds;
import dev.autoload.intake.Rules;
import dev.autoload.intake.Waiting;
import dev.autoload.ledger.FileIdentity;
import dev.autoload.ledger.Ledger;
import dev.autoload.ledger.LedgerFile;
import dev.autoload.ledger.LedgerFile.Ending;
import dev.autoload.ledger.LoadHistory;
import dev.autoload.ledger.LoadedFile;
import dev.autoload.spec.TableId;
import dev.autoload.spec.WriteStrategy.Type;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads a table's loaded files from the ledger, in the form that the planner takes. */
public final class TableHistory {
    private final Ledger ledger;
    private final LoadHistory files;
    private final Rules rules;
    private final TableId id;

    public TableHistory(Ledger ledger, Rules rules) {
        this.ledger = ledger;
        this.files = ledger.files().loaded();
        this.rules = rules;
        this.id = rules.spec().id();
    }

    /**
     * Records the place in the order of each file that has none, such as those of a restored ledger. Until then,
     * {@link #bearingOn} reads the whole history.
     */
    public void recordMissingPlaces() throws IOException {
        List<Loaded> unplaced =
                files.unplaced(id).stream().map(TableHistory::loadedOf).toList();
        if (!unplaced.isEmpty()) {
            ledger.transaction(() -> unplaced.forEach(file -> recordPlace(file.id(), file.file(), file.strategy())));
        }
    }

    /** Returns the loaded files that can bear on these. For a feed's next files they are few, however long its history. */
    public List<Loaded> bearingOn(List<Waiting> waiting, List<FileIdentity> identities) throws IOException {
        List<LoadedFile> found = new ArrayList<>(files.firstLive(id));
        List<FileFacts> named = new ArrayList<>();
        for (int i = 0; i < waiting.size(); i++) {
            if (waiting.get(i).ownStrategy() == null) {
                named.add(waiting.get(i).file());
            } else {
                found.addAll(files.named(id, identities.get(i).resendKey()));
            }
        }
        String earliest = named.stream()
                .map(file -> PlaceBounds.earliest(file, id.table()))
                .min(Comparator.naturalOrder())
                .orElse(null);
        if (earliest != null) {
            found.addAll(files.liveWithHashAmong(
                    id, named.stream().map(FileFacts::hash).toList()));
            List<LoadedFile> later = earliest.isEmpty() ? List.of() : files.from(id, earliest);
            boolean reachesBack = !later.isEmpty()
                    && (named.stream().anyMatch(file -> file.member() != null)
                            || !rules.spec().writeStrategy().conditions().isEmpty());
            if (earliest.isEmpty()
                    || reachesBack
                    || !files.unplaced(id).isEmpty()
                    || named.stream().anyMatch(file -> PlaceBounds.dependOnOthers(file, id.table()))) {
                found.addAll(files.all(id));
            } else if (!later.isEmpty()) {
                found.addAll(later);
                found.addAll(files.liveWithoutPlace(id));
            }
        }
        return historyOf(found.stream().distinct().toList());
    }

    /** Returns the live files that an earlier version of this archive brought. */
    public List<Loaded> broughtBy(FileFacts archive) {
        String place = PlaceBounds.earliest(archive, id.table());
        boolean hasNoneThere = place.isEmpty()
                || (files.from(id, place).isEmpty() && files.unplaced(id).isEmpty());
        return hasNoneThere ? List.of() : FileTimeline.broughtBy(archive, all(), rules);
    }

    /** Returns all files that the order of the live ones depends on. */
    public List<Loaded> all() {
        return historyOf(files.all(id));
    }

    /** Returns the live files, in the order in which they count. */
    public List<Loaded> inOrder() {
        return FileTimeline.inOrder(all(), rules);
    }

    /** Returns the files that a deleted table held, in the order in which they counted. */
    public List<Loaded> forgottenInOrder() {
        List<Loaded> forgotten = files.all(id).stream()
                .filter(file -> file.file().ending() == Ending.FORGOTTEN)
                .map(file -> loadedOf(file).as(Loaded.State.LIVE))
                .toList();
        return FileTimeline.inOrder(forgotten, rules);
    }

    /** Returns the files that come back when these live ones are unloaded. */
    public List<Loaded> restoredBy(List<LedgerFile> unloaded) {
        Map<Long, Long> batches = unloaded.stream().collect(Collectors.toMap(LedgerFile::id, LedgerFile::batchId));
        Map<Boolean, List<Loaded>> goes =
                inOrder().stream().collect(Collectors.partitioningBy(file -> batches.containsKey(file.id())));
        List<Loaded> staying = goes.getOrDefault(false, List.of());
        return goes.getOrDefault(true, List.of()).stream()
                .flatMap(file -> DisplacedFiles.restoredBy(
                        file, historyOf(files.displacedBy(id, batches.getOrDefault(file.id(), 0L))), staying, rules)
                        .stream())
                .distinct()
                .toList();
    }

    public void recordPlace(long fileId, FileFacts file, Type strategy) {
        files.setPlace(fileId, FileTimeline.hasTellingName(file, strategy) ? PlaceBounds.latest(file, id.table()) : "");
    }

    private static List<Loaded> historyOf(List<LoadedFile> found) {
        return found.stream()
                .sorted(Comparator.comparing(file -> file.file().id()))
                .map(TableHistory::loadedOf)
                .filter(file -> file.state() != Loaded.State.UNLOADED)
                .toList();
    }

    public static Loaded loadedOf(LoadedFile loaded) {
        LedgerFile file = loaded.file();
        FileFacts facts = factsOf(file.deliveryId(), loaded.path(), file.identity(), loaded.modified());
        Type strategy = Type.valueOf(Objects.requireNonNull(file.strategy()));
        return new Loaded(file.id(), facts, strategy, stateOf(file.ending()));
    }

    /** Returns what the planner needs to know of a file, given the id, path and time of its delivery. */
    public static FileFacts factsOf(long delivery, String path, FileIdentity file, Instant modified) {
        return new FileFacts(
                delivery, path, file.name(), file.member(), file.sheet(), file.hash(), file.sizeBytes(), modified);
    }

    private static Loaded.State stateOf(@Nullable Ending ending) {
        if (ending == null) {
            return Loaded.State.LIVE;
        }
        return switch (ending) {
            case OVERWRITTEN -> Loaded.State.OVERWRITTEN;
            case REPLACED -> Loaded.State.REPLACED;
            case UNLOADED, FORGOTTEN, RESOLVED -> Loaded.State.UNLOADED;
        };
    }
}

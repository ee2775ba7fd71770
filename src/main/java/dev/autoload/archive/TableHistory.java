package dev.autoload.archive;

import dev.autoload.app.Workspace;
import dev.autoload.intake.DisplacedFiles;
import dev.autoload.intake.FileFacts;
import dev.autoload.intake.FileTimeline;
import dev.autoload.intake.Loaded;
import dev.autoload.intake.PlaceBounds;
import dev.autoload.intake.Rules;
import dev.autoload.intake.Waiting;
import dev.autoload.ledger.FileIdentity;
import dev.autoload.ledger.LedgerFile;
import dev.autoload.ledger.LedgerFile.Ending;
import dev.autoload.ledger.LoadHistory;
import dev.autoload.ledger.LoadedFile;
import dev.autoload.spec.TableId;
import dev.autoload.spec.WriteStrategy.Type;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A table's files in the ledger, as the planner wants them. */
public final class TableHistory {
    private final Workspace workspace;
    private final LoadHistory ledger;
    private final Rules rules;
    private final TableId id;

    public TableHistory(Workspace workspace, Rules rules) {
        this.workspace = workspace;
        this.ledger = workspace.ledger().files().loaded();
        this.rules = rules;
        this.id = rules.spec().id();
    }

    /** All that can bear on these files. For the next files of a feed that is a handful, however long the history. */
    public List<Loaded> bearingOn(List<Waiting> waiting, List<FileIdentity> identities) throws IOException {
        List<LoadedFile> unplaced = ledger.unplaced(id);
        if (!unplaced.isEmpty() && !workspace.isDryRun()) {
            workspace
                    .ledger()
                    .transaction(() -> unplaced.forEach(file -> recordPlace(
                            file.file().id(),
                            loadedOf(file).file(),
                            loadedOf(file).strategy())));
        }
        List<LoadedFile> found = new ArrayList<>(ledger.firstLive(id));
        List<FileFacts> named = new ArrayList<>();
        for (int i = 0; i < waiting.size(); i++) {
            if (waiting.get(i).ownStrategy() == null) {
                named.add(waiting.get(i).file());
            } else {
                found.addAll(ledger.named(id, identities.get(i).resendKey()));
            }
        }
        String earliest = named.stream()
                .map(file -> PlaceBounds.earliest(file, id.table()))
                .min(Comparator.naturalOrder())
                .orElse(null);
        if (earliest != null) {
            found.addAll(ledger.liveWithHashAmong(
                    id, named.stream().map(FileFacts::hash).toList()));
            List<LoadedFile> later = earliest.isEmpty() ? List.of() : ledger.from(id, earliest);
            boolean reachesBack = !later.isEmpty()
                    && (named.stream().anyMatch(file -> file.member() != null)
                            || !rules.spec().writeStrategy().conditions().isEmpty());
            if (earliest.isEmpty()
                    || reachesBack
                    || !unplaced.isEmpty()
                    || named.stream().anyMatch(file -> PlaceBounds.dependOnOthers(file, id.table()))) {
                found.addAll(ledger.all(id));
            } else if (!later.isEmpty()) {
                found.addAll(later);
                found.addAll(ledger.liveWithoutPlace(id));
            }
        }
        return historyOf(found.stream().distinct().toList());
    }

    /** The live files that an earlier version of this archive brought. */
    public List<Loaded> broughtBy(FileFacts archive) {
        String place = PlaceBounds.earliest(archive, id.table());
        return place.isEmpty()
                        || (ledger.from(id, place).isEmpty()
                                && ledger.unplaced(id).isEmpty())
                ? List.of()
                : FileTimeline.broughtBy(archive, all(), rules);
    }

    /** All that the order of the live files depends on. */
    public List<Loaded> all() {
        return historyOf(ledger.all(id));
    }

    /** The live files, in the order in which they count. */
    public List<Loaded> inOrder() {
        return FileTimeline.inOrder(all(), rules);
    }

    /** The same for a table that was deleted. */
    public List<Loaded> forgottenInOrder() {
        return FileTimeline.inOrder(
                ledger.all(id).stream()
                        .filter(file -> file.file().ending() == Ending.FORGOTTEN)
                        .map(file -> loadedOf(file).as(Loaded.State.LIVE))
                        .toList(),
                rules);
    }

    /** The files that come back when these live ones are unloaded. */
    public List<Loaded> restoredBy(List<LedgerFile> unloaded) {
        Map<Long, Long> batches = unloaded.stream().collect(Collectors.toMap(LedgerFile::id, LedgerFile::batchId));
        Map<Boolean, List<Loaded>> goes =
                inOrder().stream().collect(Collectors.partitioningBy(file -> batches.containsKey(file.id())));
        List<Loaded> staying = goes.getOrDefault(false, List.of());
        return goes.getOrDefault(true, List.of()).stream()
                .flatMap(file -> DisplacedFiles.restoredBy(
                        file, historyOf(ledger.displacedBy(id, batches.getOrDefault(file.id(), 0L))), staying, rules)
                        .stream())
                .distinct()
                .toList();
    }

    public void recordPlace(long fileId, FileFacts file, Type strategy) {
        ledger.setPlace(
                fileId, FileTimeline.hasTellingName(file, strategy) ? PlaceBounds.latest(file, id.table()) : "");
    }

    private static List<Loaded> historyOf(List<LoadedFile> files) {
        return files.stream()
                .sorted(Comparator.comparing(file -> file.file().id()))
                .map(TableHistory::loadedOf)
                .filter(file -> file.state() != Loaded.State.UNLOADED)
                .toList();
    }

    public static Loaded loadedOf(LoadedFile loaded) {
        LedgerFile file = loaded.file();
        FileIdentity identity = file.identity();
        return new Loaded(
                file.id(),
                new FileFacts(
                        file.deliveryId(),
                        loaded.path(),
                        identity.name(),
                        identity.member(),
                        identity.sheet(),
                        identity.hash(),
                        identity.sizeBytes(),
                        loaded.modified()),
                Type.valueOf(Objects.requireNonNull(file.strategy())),
                stateOf(file.ending()));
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

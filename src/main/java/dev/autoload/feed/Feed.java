package dev.autoload.feed;

import dev.autoload.arrival.InputKind;
import dev.autoload.arrival.WaitingFile;
import dev.autoload.change.memory.ChangeRules;
import dev.autoload.convert.BatchFile;
import dev.autoload.convert.GivenValues;
import dev.autoload.convert.reject.RecordSelection;
import dev.autoload.format.Input;
import dev.autoload.format.Limits;
import dev.autoload.format.delivery.Manifest;
import dev.autoload.format.detect.Containers;
import dev.autoload.io.Location;
import dev.autoload.landing.Areas;
import dev.autoload.landing.DeliveryFolder;
import dev.autoload.spec.Application;
import dev.autoload.spec.Application.Area;
import dev.autoload.spec.LayoutFacts;
import dev.autoload.spec.TableSpec;
import dev.autoload.spec.WriteStrategy;
import dev.autoload.spec.setting.Settings;
import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Records for a batch to read: those of a new file, of an archived one, or corrections of either.
 *
 * @param origin where the file was while it was first loaded, as scripts see it
 * @param loadTime when its rows count as loaded
 */
public record Feed(
        Source source,
        String lineageName,
        Location origin,
        RecordSelection selection,
        WriteStrategy.Type strategy,
        Instant loadTime,
        boolean forced,
        Provenance provenance) {
    /**
     * Where the records are.
     *
     * @param name hints at the format
     * @param facts how to read a replay file; null for any other
     */
    public record Source(
            Location content,
            String name,
            long sizeBytes,
            Instant modified,
            @Nullable String sheet,
            @Nullable LayoutFacts facts,
            InputKind kind) {
        private Source as(InputKind other) {
            return new Source(content, name, sizeBytes, modified, sheet, facts, other);
        }
    }

    /** Returns a feed from which a new table's spec can be inferred, before any plan has given the file a strategy. */
    public static Feed toInfer(Areas areas, WaitingFile file, TableSpec blank) throws IOException {
        WriteStrategy.Type strategy = file.kind()
                .ownStrategy(blank)
                .orElseGet(() -> WriteStrategy.Type.BY_SUFFIX.forFile(file.isOneOfMany()));
        return of(areas, file, strategy, Instant.EPOCH, 0);
    }

    public static Feed of(
            Areas areas, WaitingFile file, WriteStrategy.Type strategy, Instant batchStart, int indexInBatch)
            throws IOException {
        String name = file.name().withoutFolder();
        Source source =
                new Source(file.content(), name, file.sizeBytes(), file.modified(), file.sheet(), null, file.kind());
        Location origin = areas.in(Area.INGESTING, file.domain(), file.lineageName());
        boolean forced = file.arrival().isForced();
        return new Feed(
                source,
                file.lineageName(),
                origin,
                RecordSelection.ALL,
                strategy,
                loadTime(batchStart, indexInBatch),
                forced,
                Provenance.of(file, batchStart));
    }

    /** A batch's files count as loaded a microsecond apart, so that their SCD2 versions keep their order. */
    public static Instant loadTime(Instant batchStart, int indexInBatch) {
        return batchStart.plus(indexInBatch, ChronoUnit.MICROS);
    }

    public InputKind kind() {
        return source.kind();
    }

    /** Returns the size of the records, which for a delivery are in the files beside its manifest. */
    long dataBytes() {
        Optional<Manifest> manifest = isCorrection() ? Optional.empty() : kind().sourceManifest();
        return manifest.map(Manifest::sizeBytes).orElse(source.sizeBytes());
    }

    public boolean isCorrection() {
        return selection instanceof RecordSelection.Corrections;
    }

    Feed with(RecordSelection other) {
        return new Feed(source, lineageName, origin, other, strategy, loadTime, forced, provenance);
    }

    Feed as(WriteStrategy.Type otherStrategy, Instant otherLoadTime) {
        return new Feed(source, lineageName, origin, selection, otherStrategy, otherLoadTime, forced, provenance);
    }

    public boolean hasEvents() {
        return kind().hasEvents();
    }

    public Manifest.@Nullable Expiry expiry() {
        return kind().expiryUnder(strategy);
    }

    Feed withExpiry(Manifest.@Nullable Expiry expiry) {
        Source other = source.as(kind().withExpiry(expiry));
        return new Feed(other, lineageName, origin, selection, strategy, loadTime, forced, provenance);
    }

    public boolean holdsChanges() {
        return strategy == WriteStrategy.Type.CHANGES;
    }

    /** Returns the key that the file names, reading it from the archive if that has not been done. */
    public List<String> readKey(Settings settings) throws IOException {
        Input input = new Input(source.content(), source.name(), Limits.of(settings));
        return kind().surveyed(input, lineageName, settings, forced).key();
    }

    BatchFile toBatchFile(
            Application application,
            TableSpec spec,
            BatchFile.@Nullable RawTextFilter filter,
            @Nullable ChangeRules rules,
            GivenValues given) {
        // Messages count a delivery's lines through its files, so they name its folder.
        String name = kind().sourceManifest().isPresent() ? DeliveryFolder.folderOf(lineageName) : source.name();
        return new BatchFile(
                new Input(source.content(), name, Limits.of(spec.metadata())),
                lineageName,
                source.sheet(),
                source.facts(),
                strategy.needsKey(),
                filter,
                selection,
                forced,
                kind().reading(spec, lineageName, holdsChanges() ? rules : null, forced),
                retryName(application),
                source.modified(),
                given);
    }

    /** Returns the file's path from its domain on. A member is unpacked elsewhere, and goes by its archive's name. */
    private String retryName(Application application) {
        for (Area area : List.of(Area.INGESTING, Area.STAGE, Area.UNRESOLVED)) {
            Optional<String> path = source.content().relativeTo(application.area(area));
            if (path.isPresent()) {
                return DeliveryFolder.isManifest(path.get()) ? DeliveryFolder.folderOf(path.get()) : path.get();
            }
        }
        for (int slash = lineageName.indexOf('/'); slash >= 0; slash = lineageName.indexOf('/', slash + 1)) {
            if (Containers.isContainer(lineageName.substring(0, slash))) {
                return lineageName.substring(0, slash);
            }
        }
        return lineageName;
    }
}

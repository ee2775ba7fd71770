package dev.autoload.feed;

import dev.autoload.app.Workspace;
import dev.autoload.arrival.SelfDescribed;
import dev.autoload.arrival.SourceDelivery;
import dev.autoload.arrival.WaitingFile;
import dev.autoload.change.memory.ChangeRules;
import dev.autoload.convert.BatchFile;
import dev.autoload.convert.reject.RecordSelection;
import dev.autoload.format.Input;
import dev.autoload.format.Limits;
import dev.autoload.format.delivery.Manifest;
import dev.autoload.io.Location;
import dev.autoload.landing.DeliveryFolder;
import dev.autoload.spec.Application.Area;
import dev.autoload.spec.LayoutFacts;
import dev.autoload.spec.TableSpec;
import dev.autoload.spec.WriteStrategy;
import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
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
        boolean forced) {
    /**
     * Where the records are.
     *
     * @param name hints at the format
     * @param facts how to read a replay file
     */
    public record Source(
            Location content,
            String name,
            long sizeBytes,
            Instant modified,
            @Nullable String sheet,
            @Nullable LayoutFacts facts,
            @Nullable SelfDescribed described) {
        /** With the files that go along with it. */
        long dataBytes() {
            return described == null ? sizeBytes : described.sizeBytes().orElse(sizeBytes);
        }
    }

    public static Feed of(Workspace workspace, WaitingFile file, WriteStrategy.Type strategy, Instant loadTime)
            throws IOException {
        return new Feed(
                new Source(
                        file.content(),
                        file.name().withoutFolder(),
                        file.sizeBytes(),
                        file.modified(),
                        file.sheet(),
                        null,
                        file.described()),
                file.lineageName(),
                workspace.areas().in(Area.INGESTING, file.arrival().landed().domain(), file.lineageName()),
                RecordSelection.ALL,
                strategy,
                loadTime,
                file.arrival().isForced());
    }

    /** A batch's files count as loaded a microsecond apart, so that their SCD2 versions keep their order. */
    public static Instant loadTime(Instant batchStart, int indexInBatch) {
        return batchStart.plus(indexInBatch, ChronoUnit.MICROS);
    }

    public boolean isCorrection() {
        return selection instanceof RecordSelection.Corrections;
    }

    Feed with(RecordSelection other) {
        return new Feed(source, lineageName, origin, other, strategy, loadTime, forced);
    }

    Feed as(WriteStrategy.Type otherStrategy, Instant otherLoadTime) {
        return new Feed(source, lineageName, origin, selection, otherStrategy, otherLoadTime, forced);
    }

    public boolean hasEvents() {
        return source.described() != null && source.described().hasEvents();
    }

    public Manifest.@Nullable Expiry expiry() {
        return source.described() instanceof SourceDelivery delivery && delivery.expiresUnder(strategy)
                ? delivery.expiry()
                : null;
    }

    /** The same, with another expiry or none. */
    Feed expiring(Manifest.@Nullable Expiry expiry) {
        if (!(source.described() instanceof SourceDelivery delivery)) {
            return this;
        }
        Source other = new Source(
                source.content(),
                source.name(),
                source.sizeBytes(),
                source.modified(),
                source.sheet(),
                source.facts(),
                delivery.expiring(expiry));
        return new Feed(other, lineageName, origin, selection, strategy, loadTime, forced);
    }

    /** As the source names it; empty for an ordinary file. */
    public List<String> ownKey() {
        return source.described() == null ? List.of() : source.described().key();
    }

    public boolean holdsChanges() {
        return strategy == WriteStrategy.Type.CHANGES;
    }

    BatchFile toBatchFile(TableSpec spec, BatchFile.@Nullable RawTextFilter filter, @Nullable ChangeRules rules) {
        SelfDescribed described = source.described();
        // Messages count a delivery's lines through its files, so they name its folder.
        String name = described instanceof SourceDelivery ? DeliveryFolder.folderOf(lineageName) : source.name();
        return new BatchFile(
                new Input(source.content(), name, Limits.of(spec.metadata())),
                lineageName,
                source.sheet(),
                source.facts(),
                strategy.needsKey(),
                filter,
                selection,
                forced,
                described == null ? null : described.reading(spec, lineageName, holdsChanges() ? rules : null, forced));
    }
}

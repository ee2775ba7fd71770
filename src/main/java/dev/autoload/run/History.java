package dev.autoload.run;

import dev.autoload.convert.Selection;
import dev.autoload.format.Limits;
import dev.autoload.io.Location;
import dev.autoload.landing.DeliveryFolder;
import dev.autoload.landing.FileName;
import dev.autoload.ledger.Delivery;
import dev.autoload.ledger.Entry;
import dev.autoload.ledger.Ledger;
import dev.autoload.ledger.LedgerFile;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Words;
import dev.autoload.spec.Application.Area;
import dev.autoload.spec.TableSpec;
import dev.autoload.spec.WriteStrategy.Type;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A table's live files as feeds under today's spec: in commit order, each followed by its replayed lines. */
final class History {
    private static final int MISSING_FILES_NAMED = 5;

    /** The first feed is the file itself. */
    record Step(LedgerFile file, List<Feed> feeds) {}

    private final Workspace workspace;
    private final Ledger ledger;
    private final TableSpec spec;
    private final boolean forced;
    private final Corrections corrections;

    History(Workspace workspace, TableSpec spec, boolean forced) {
        this.workspace = workspace;
        this.ledger = workspace.ledger();
        this.spec = spec;
        this.forced = forced;
        this.corrections = new Corrections(workspace, spec);
    }

    /** From the last file that overwrites. Throws when one of those is missing from the archive, or has changed. */
    List<Step> of(List<LedgerFile> files) throws IOException {
        int first = files.size() - 1;
        while (first > 0 && strategyOf(files.get(first)) != Type.OVERWRITE) {
            first--;
        }
        ArchivedFiles archive = new ArchivedFiles(workspace, Limits.of(spec.metadata()));
        List<Step> steps = new ArrayList<>();
        List<String> missing = new ArrayList<>();
        int indexInBatch = 0;
        for (int i = Math.max(first, 0); i < files.size(); i++) {
            LedgerFile file = files.get(i);
            indexInBatch = i > 0 && files.get(i - 1).batchId() == file.batchId() ? indexInBatch + 1 : 0;
            Delivery delivery = ledger.deliveries().get(file.deliveryId());
            Optional<Location> content = archive.contentOf(file, delivery);
            if (content.isEmpty()) {
                missing.add(workspace.shown(ArchivedFiles.placeOf(workspace, delivery)));
            } else {
                steps.add(stepOf(file, delivery, content.get(), Feed.loadTime(loadTimeOf(file), indexInBatch)));
            }
        }
        if (!missing.isEmpty()) {
            throw new AutoloadException(
                    ErrorCode.ARCHIVE_INCOMPLETE,
                    "Nothing was changed: the archive lacks %s that the table needs, or they have changed: %s%s. Put them back as they were, or take them out with `autoload unload`."
                            .formatted(
                                    Words.count(missing.size(), "file"),
                                    missing.stream()
                                            .distinct()
                                            .limit(MISSING_FILES_NAMED)
                                            .collect(Collectors.joining(", ")),
                                    missing.size() > MISSING_FILES_NAMED ? " and others" : ""));
        }
        return steps;
    }

    private Instant loadTimeOf(LedgerFile file) {
        return ledger.entries().firstOf(file.id()).map(Entry::time).orElseThrow();
    }

    /** Null for an ordinary file. Only a manifest's content is read. */
    static @Nullable SelfDescribed describe(LedgerFile file, Location content) throws IOException {
        if (DeliveryFolder.isManifest(file.name())) {
            return Delivered.read(content);
        }
        return Type.CHANGES.name().equals(file.strategy())
                ? ChangeEvents.of(Objects.requireNonNull(file.identity().sheet()))
                : null;
    }

    private Type strategyOf(LedgerFile file) throws IOException {
        Delivery delivery = ledger.deliveries().get(file.deliveryId());
        Location place = ArchivedFiles.placeOf(workspace, delivery);
        if (DeliveryFolder.isManifest(file.name()) && place.exists()) {
            return Delivered.read(place).strategyUnder(spec);
        }
        if (DeliveryFolder.isManifest(file.name()) || Type.CHANGES.name().equals(file.strategy())) {
            return Type.valueOf(Objects.requireNonNull(file.strategy()));
        }
        FileName name = FileName.of(file.identity().resendKey());
        boolean isOneOfMany = name.hasSuffix()
                || delivery.path().contains("/")
                || (file.identity().member() != null && !Type.OVERWRITE.name().equals(file.strategy()));
        return spec.strategyFor(nameOf(file), file.identity().sizeBytes(), delivery.modified(), loadTimeOf(file))
                .forFile(isOneOfMany);
    }

    private static String nameOf(LedgerFile file) {
        return FileName.of(file.name()).withoutFolder();
    }

    private Step stepOf(LedgerFile file, Delivery delivery, Location content, Instant loadTime) throws IOException {
        Feed.Source source = new Feed.Source(
                content,
                nameOf(file),
                file.identity().sizeBytes(),
                delivery.modified(),
                file.identity().sheet(),
                null,
                describe(file, content));
        Feed own = new Feed(
                source,
                file.name(),
                workspace.areas().in(Area.INGESTING, delivery.domain(), file.name()),
                Selection.ALL,
                strategyOf(file),
                loadTime,
                forced || delivery.forced());
        return new Step(file, corrections.withThoseOf(file, own));
    }
}

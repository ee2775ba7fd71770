package dev.autoload.preview;

import dev.autoload.archive.ArchivedFiles;
import dev.autoload.arrival.PlannedFile;
import dev.autoload.change.ChangeBatch;
import dev.autoload.change.memory.ChangeMemory;
import dev.autoload.change.memory.ChangeRules;
import dev.autoload.convert.PartShape;
import dev.autoload.convert.Preview;
import dev.autoload.convert.TargetLimits;
import dev.autoload.directory.Targets;
import dev.autoload.feed.Feed;
import dev.autoload.feed.FeedBatch;
import dev.autoload.feed.LoadedValues;
import dev.autoload.infer.StoredValues;
import dev.autoload.landing.Areas;
import dev.autoload.ledger.Ledger;
import dev.autoload.ledger.Pipeline;
import dev.autoload.ledger.TableAddress;
import dev.autoload.problem.Notice;
import dev.autoload.spark.SparkEngine;
import dev.autoload.spark.StoredColumns;
import dev.autoload.spec.Application;
import dev.autoload.spec.ChangeKeys;
import dev.autoload.spec.TableSpec;
import dev.autoload.spec.project.TableDocument;
import dev.autoload.target.StoredFiles;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Reads planned files as one batch of their table, with the feeds and rules that a run would give them. */
public record BatchPreviewer(SparkEngine engine, Targets targets, Ledger ledger, ArchivedFiles archive) {
    /** A preview of each file, and notices that hold for all of them. */
    record Batch(List<Preview> previews, List<Notice> notices) {}

    Batch read(TableDocument table, List<PlannedFile> files) throws IOException {
        Application application = engine.application();
        List<Feed> feeds = new ArrayList<>();
        for (PlannedFile planned : files) {
            feeds.add(Feed.of(new Areas(application), planned.file(), planned.strategy(), Instant.EPOCH));
        }
        Pipeline pipeline = ledger.pipelines().get(table.id());
        ChangeMemory.State memory = ChangeMemory.of(application, table.id())
                .asOf(pipeline.lastBatch())
                .orElse(null);
        ChangeRules rules = ChangeBatch.rulesAfter(memory, table.spec(), feeds);
        FeedBatch batch =
                new FeedBatch(table, feeds, true, storedValues(pipeline, table.spec()), TargetLimits.NONE, rules);
        return new Batch(
                Preview.of(batch.request(application, null, 0, null, PartShape.FINAL)),
                rules == null ? List.of() : List.of(modeOf(rules, table.spec())));
    }

    /** The table is opened only if a column is about to change its type. */
    private StoredValues storedValues(Pipeline pipeline, TableSpec spec) {
        TableAddress address = pipeline.target();
        if (address == null) {
            return StoredValues.NONE;
        }
        StoredColumns columns = new StoredColumns(
                engine,
                (projection, filter) -> targets.of(address).mayExist(address.table())
                        ? targets.scanner(address).scan(projection, filter)
                        : StoredFiles.none(spec.schema()));
        return new LoadedValues(ledger, archive, spec, columns, Set.of());
    }

    private static Notice modeOf(ChangeRules rules, TableSpec spec) {
        if (rules.mode() != spec.get(ChangeKeys.MODE)) {
            return Notice.warning(
                    "No key is known, so the table would be a CHANGE_LOG. For a copy, name its key under `changes.keys`.");
        }
        return Notice.note("The mode is " + rules.mode()
                + (rules.requiredKey().isEmpty() ? "" : ", by the key " + String.join(", ", rules.key())) + ".");
    }
}

package dev.autoload.preview;

import dev.autoload.archive.TableHistory;
import dev.autoload.arrival.PlannedFile;
import dev.autoload.arrival.WaitingFile;
import dev.autoload.change.ChangeBatch;
import dev.autoload.change.memory.ChangeMemory;
import dev.autoload.change.memory.ChangeRules;
import dev.autoload.convert.FileResult;
import dev.autoload.convert.PartShape;
import dev.autoload.convert.Preview;
import dev.autoload.convert.TargetLimits;
import dev.autoload.directory.Targets;
import dev.autoload.directory.WorkFolder;
import dev.autoload.feed.Feed;
import dev.autoload.feed.FeedBatch;
import dev.autoload.feed.LoadedValues;
import dev.autoload.feed.StoredColumns;
import dev.autoload.infer.StoredValues;
import dev.autoload.intake.Hold;
import dev.autoload.intake.Loaded;
import dev.autoload.intake.Rules;
import dev.autoload.landing.Areas;
import dev.autoload.ledger.Ledger;
import dev.autoload.ledger.Pipeline;
import dev.autoload.ledger.TableAddress;
import dev.autoload.load.BatchGuards;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.Notice;
import dev.autoload.progress.Failures;
import dev.autoload.spark.SparkEngine;
import dev.autoload.spec.Application;
import dev.autoload.spec.ChangeKeys;
import dev.autoload.spec.TableSpec;
import dev.autoload.spec.project.TableDocument;
import dev.autoload.table.TableFamily;
import dev.autoload.target.StoredFiles;
import dev.autoload.target.StoredTable;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads planned files as one batch of their table, with a run's feeds, rules and guards, but without the spec's SQL. */
public record BatchPreviewer(
        SparkEngine engine, Targets targets, Ledger ledger, BatchGuards guards, WorkFolder workFolder) {
    /** A file as it was read, with its batch's notices. Its plan has any hold that shows once rows are counted. */
    record Read(PlannedFile planned, Preview preview, List<Notice> notices) {}

    /** The files must all load by their plan, or else be just one. */
    List<Read> read(TableDocument table, List<PlannedFile> files) throws IOException {
        Application application = engine.application();
        List<Feed> feeds = new ArrayList<>();
        for (PlannedFile planned : files) {
            feeds.add(Feed.of(new Areas(application), planned.file(), planned.strategy(), Instant.now(), feeds.size()));
        }
        Pipeline pipeline = ledger.pipelines().get(table.id());
        ChangeMemory.State memory = ChangeMemory.of(application, table.id())
                .asOf(pipeline.lastBatch())
                .orElse(null);
        ChangeRules rules = ChangeBatch.rulesAfter(memory, table.spec(), feeds);
        FeedBatch batch = new FeedBatch(
                table,
                feeds,
                true,
                storedValues(pipeline, table.spec()),
                TargetLimits.NONE,
                rules,
                () -> new TableHistory(ledger, Rules.of(table, Instant.now()))
                        .all().stream().map(Loaded::file).toList());
        List<Preview> previews = Preview.of(batch.request(application, null, 0, null, PartShape.FINAL));

        List<Notice> notices = new ArrayList<>(rules == null ? List.of() : List.of(modeOf(rules, table.spec())));
        Map<WaitingFile, Hold> holds = Map.of();
        try {
            holds = holdsOf(files, previews, table, pipeline.target());
        } catch (IOException | AutoloadException failure) {
            notices.add(Notice.warning("Whether a run would hold it is not known. "
                    + Failures.explain(failure, application).message()));
        }
        List<Read> read = new ArrayList<>();
        for (int i = 0; i < files.size(); i++) {
            Hold hold = holds.get(files.get(i).file());
            read.add(new Read(hold == null ? files.get(i) : files.get(i).held(hold), previews.get(i), notices));
        }
        return read;
    }

    private Map<WaitingFile, Hold> holdsOf(
            List<PlannedFile> files, List<Preview> previews, TableDocument table, @Nullable TableAddress address)
            throws IOException {
        Optional<Preview> sound = previews.stream()
                .filter(preview -> preview.result().failure() == null)
                .findFirst();
        if (sound.isEmpty() || !files.get(0).loads()) {
            return Map.of();
        }
        BatchGuards.TableBefore before = new BatchGuards.TableBefore(
                table, () -> address == null ? 0 : targets.of(address).rowCount(address.table()));
        List<FileResult> results = previews.stream().map(Preview::result).toList();
        return guards.holdsOf(before, files, results, sound.get().spec());
    }

    /** The table is opened only if a column is about to change its type. */
    private StoredValues storedValues(Pipeline pipeline, TableSpec spec) {
        TableAddress address = pipeline.target();
        if (address == null) {
            return StoredValues.NONE;
        }
        StoredColumns columns = new StoredColumns(engine.jobs(), spec, (projection, filter) -> {
            TableFamily family = new TableFamily(
                    targets.of(address), address.table(), ledger.writerOf(pipeline.id()), engine.jobs(), workFolder);
            StoredTable stored = family.target().mayExist(family.id())
                    ? family.describe(spec).orElse(null)
                    : null;
            return stored == null
                    ? StoredFiles.none(spec.schema())
                    : family.scanner(spec, stored.schema()).scan(projection, filter);
        });
        return new LoadedValues(ledger, guards.archive(), spec, columns, Set.of());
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

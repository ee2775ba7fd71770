package dev.autoload.change;

import dev.autoload.app.Workspace;
import dev.autoload.arrival.ChangeEvents;
import dev.autoload.arrival.SelfDescribed;
import dev.autoload.arrival.SourceDelivery;
import dev.autoload.change.memory.ChangeMemory;
import dev.autoload.change.memory.ChangeRules;
import dev.autoload.change.memory.ChangeSnapshots;
import dev.autoload.convert.event.EventTally;
import dev.autoload.feed.Feed;
import dev.autoload.feed.FeedMerges;
import dev.autoload.format.change.SourceTable;
import dev.autoload.io.Location;
import dev.autoload.ledger.Pipeline;
import dev.autoload.load.BatchBuilder;
import dev.autoload.problem.Notice;
import dev.autoload.problem.Words;
import dev.autoload.spark.RowScripts;
import dev.autoload.spark.Rows;
import dev.autoload.spark.SqlNeeds;
import dev.autoload.spark.change.BorrowedValues;
import dev.autoload.spark.change.ChangeColumns;
import dev.autoload.spark.change.ChangeCopy;
import dev.autoload.spark.change.ChangeLog;
import dev.autoload.spark.change.ChangeRepair;
import dev.autoload.spark.change.StoredRows;
import dev.autoload.spec.ChangeKeys;
import dev.autoload.spec.ChangeKeys.Mode;
import dev.autoload.spec.SourceNames;
import dev.autoload.spec.TableSpec;
import dev.autoload.table.OpenTable;
import dev.autoload.target.Merge;
import dev.autoload.target.ParquetFiles;
import dev.autoload.target.StoredTable;
import dev.autoload.target.TableDefinition;
import dev.autoload.type.DataType;
import dev.autoload.type.Field;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The change events of one batch on their way into a table, with what the table remembers of earlier ones. */
public final class ChangeBatch {
    /** With no merge the parts are added to the table or, with {@code replacesAll}, take the place of its rows. */
    public record Applied(ParquetFiles parts, @Nullable Merge merge, boolean replacesAll) {}

    /** Gives all rows of the table from its files, the batch's included, and writes the batch's memory; or does neither. */
    @FunctionalInterface
    public interface Archive {
        Archive NONE = Optional::empty;

        Optional<ParquetFiles> rows() throws IOException;
    }

    private final Workspace workspace;
    private final OpenTable table;
    private final BatchBuilder.Mode purpose;
    private final boolean isFromSource;
    private final ChangeMemory memory;
    private final ChangeMemory.@Nullable State before;
    private final ChangeRules rules;
    private final Set<SourceTable> sources = new LinkedHashSet<>();
    private final ChangeContinuity continuity = new ChangeContinuity();
    private ChangeCopy.Gone gone = ChangeCopy.Gone.NOTHING;
    private String keyTypes = "";
    private boolean isFromArchive;

    /** Unless the table starts afresh, throws when its mode or key is no longer what it was loaded with. */
    public ChangeBatch(Workspace workspace, OpenTable table, List<Feed> feeds, BatchBuilder.Mode purpose)
            throws IOException {
        boolean afresh = purpose == BatchBuilder.Mode.AFRESH;
        this.workspace = workspace;
        this.table = table;
        this.purpose = purpose;
        this.isFromSource = feeds.get(0).source().described() instanceof SourceDelivery;
        this.memory = ChangeMemory.of(workspace, table.id());
        StoredTable stored = table.startsOver() ? null : table.stored();
        // A rebuild may bring back a table that was deleted, and still needs the key that its files named.
        this.before = memory.asOf(afresh ? Long.MAX_VALUE : stored == null ? 0 : stored.lastNumber())
                .orElse(null);
        sources.addAll(before == null || afresh ? List.of() : before.sources());
        boolean isUndecided = purpose == BatchBuilder.Mode.LOAD && holdsOnlyTruncates();
        ChangeRules bySpec = rulesFor(table.spec(), feeds, isUndecided ? null : earlierKey(feeds), sources);
        // The spec's primaryKey follows only when the snapshot has been read.
        ChangeRules chosen = table.startsOver()
                ? ChangeRules.under(table.spec(), feeds.get(0).ownKey())
                : bySpec;
        this.rules = before == null || afresh ? chosen : chosen.continuing(before);
        KeyAgreement agreement = new KeyAgreement(workspace, table.spec(), rules);
        if (purpose == BatchBuilder.Mode.LOAD) {
            feeds.forEach(agreement::check);
        } else if (afresh) {
            agreement.checkSource(feeds.get(feeds.size() - 1));
        }
        if (afresh || stored == null) {
            return;
        }
        if (isUndecided) {
            table.startOver(rules.mode() != Mode.CHANGE_LOG);
        }
        if (table.startsOver()) {
            String last = ChangeLog.lastPosition(
                    workspace.engine(), workspace.targets().scanner(table.target()));
            gone = new ChangeCopy.Gone(
                    List.of(), Map.of(sources.iterator().next(), last), Map.of(), BorrowedValues.NOTHING);
        } else if (before != null) {
            rules.checkFollow(table.spec(), before);
            gone = memory.goneIn(before);
            keyTypes = before.keyTypes();
            continuity.resume(before);
        } else {
            ChangeColumns.modeOf(stored.schema()).ifPresent(this::goOnWithoutMemory);
        }
    }

    /** For a table that has taken no event yet. Null when the feeds hold none either. */
    public static @Nullable ChangeRules firstRules(TableSpec spec, List<Feed> feeds) {
        return feeds.stream().anyMatch(Feed::holdsChanges) ? rulesFor(spec, feeds, null, new LinkedHashSet<>()) : null;
    }

    /** A truncate names no key, so a table that has had nothing else is a log only until an event does. */
    private boolean holdsOnlyTruncates() throws IOException {
        return before != null
                && before.key().isEmpty()
                && before.sources().size() == 1
                && table.spec().attributes().isEmpty()
                && table.rowCount() > 0;
    }

    /** What the table was loaded by; null when that is for the batch's files to say. */
    private @Nullable List<String> earlierKey(List<Feed> feeds) throws IOException {
        if (before != null || purpose != BatchBuilder.Mode.AFRESH) {
            return before == null ? null : before.key();
        }
        // The memory is lost, and archived files are otherwise first read when the key has been settled.
        boolean isKnown =
                !rulesFor(table.spec(), feeds, null, new HashSet<>()).key().isEmpty();
        for (Feed feed : isKnown ? List.<Feed>of() : feeds) {
            if (feed.source().described() instanceof ChangeEvents events && !feed.isCorrection()) {
                List<String> key =
                        events.surveyed(feed, table.spec().metadata()).key();
                if (!key.isEmpty()) {
                    return key;
                }
            }
        }
        return null;
    }

    private static ChangeRules rulesFor(
            TableSpec spec, List<Feed> feeds, @Nullable List<String> earlierKey, Collection<SourceTable> sources) {
        List<List<String>> keys = new ArrayList<>(earlierKey == null ? List.of() : List.of(earlierKey));
        for (Feed feed : feeds) {
            SelfDescribed file = feed.source().described();
            if (file != null && feed.holdsChanges()) {
                sources.addAll(file.sourceTables());
                keys.add(earlierKey == null ? file.key() : List.of());
            }
        }
        return ChangeRules.of(spec, List.copyOf(sources), keys);
    }

    /** Throws, without a look at the table, when an edit has changed its mode or key. */
    public static void checkIdle(Workspace workspace, Pipeline pipeline, TableSpec spec) throws IOException {
        Optional<ChangeMemory.State> state =
                ChangeMemory.of(workspace, pipeline.id()).asOf(pipeline.lastBatch());
        if (state.isPresent()) {
            ChangeRules.of(spec, state.get().sources(), List.of(state.get().key()))
                    .checkFollow(spec, state.get());
        }
    }

    private void goOnWithoutMemory(Mode storedMode) {
        rules.checkMode(table.id(), storedMode);
        if (storedMode != Mode.CHANGE_LOG && !workspace.isDryRun()) {
            workspace
                    .log()
                    .warn(
                            table.id(),
                            workspace.application().displayPath(memory.folder())
                                    + " is missing, so an old event could bring back a deleted row. "
                                    + OpenTable.rebuildCommand(table.id()) + " restores it.");
        }
    }

    public ChangeRules rules() {
        return rules;
    }

    public List<Field> columns(TableSpec spec, EventTally tally) {
        return ChangeColumns.of(
                rules.mode(),
                spec.get(ChangeKeys.METADATA_COLUMNS),
                !tally.unchanged().isEmpty());
    }

    /** Says what is doubtful about the batch, and throws when the table lacks a column of its key. */
    public void review(TableSpec spec, EventTally tally) {
        FeedMerges.finalKey(spec, rules.requiredKey());
        boolean hasFirstRows = (before == null || table.spec().attributes().isEmpty())
                && !spec.attributes().isEmpty();
        // A source gives advice of its own.
        if (hasFirstRows && !isFromSource && rules.mode() != spec.get(ChangeKeys.MODE)) {
            workspace
                    .log()
                    .warn(
                            table.id(),
                            "No key is known, so the table is a CHANGE_LOG, with a row for every event. For a copy, name its key under"
                                    + " `changes.keys`, as in `keys: {"
                                    + sources.iterator().next().table() + ": [id]}`, and run "
                                    + OpenTable.rebuildCommand(table.id()) + ".");
        }
        SqlNeeds needs = SqlNeeds.of(spec, tally.unchanged());
        if (!needs.columns().isEmpty() && (!needs.canRunAgain() || rules.mode() == Mode.CHANGE_LOG)) {
            workspace
                    .log()
                    .warn(
                            table.id(),
                            "Some events leave out " + String.join(", ", needs.columns())
                                    + " as unchanged, so the spec's SQL saw a null there."
                                    + " With REPLICA IDENTITY FULL the source sends every value.");
        }
    }

    /**
     * Returns the part of the spec's SQL that depends on values which the events leave out, or null for a change log.
     */
    public @Nullable SqlNeeds sqlNeeds(TableSpec spec, EventTally tally) {
        Set<String> leftOut = new TreeSet<>(tally.unchanged());
        leftOut.addAll(doubtfulColumns(spec, tally).values());
        return rules.mode() == Mode.CHANGE_LOG ? null : SqlNeeds.of(spec, leftOut);
    }

    /**
     * Returns the arrays and bit strings in which some event has a null that may stand for an unchanged value, as a map
     * from the source's name to the final name.
     */
    private static Map<String, String> doubtfulColumns(TableSpec spec, EventTally tally) {
        Map<String, String> names = new TreeMap<>();
        for (String column : tally.context().doubtful()) {
            SourceNames.find(spec.attributes(), column)
                    .filter(attribute -> attribute.isArray() || attribute.dataType() == DataType.Scalar.BINARY)
                    .ifPresent(attribute -> names.put(column, attribute.finalName()));
        }
        return names;
    }

    /**
     * Applies the events, which are those of the fold's feeds from {@code first} up to but not including {@code end}.
     */
    public Applied apply(Rows events, FeedMerges fold, int first, int end, StoredRows stored, Archive archive)
            throws IOException {
        TableSpec spec = fold.spec();
        TableDefinition definition = fold.definition();
        Location folder = fold.folder();
        EventTally tally = FeedMerges.eventsOf(fold.results().subList(first, end));
        if (rules.mode() == Mode.CHANGE_LOG) {
            ParquetFiles parts = ChangeLog.newEvents(events, stored, definition.schema(), definition.zone())
                    .write(definition.partitionColumns(), folder);
            long resent = tally.total() - parts.rowCount();
            if (resent > 0 && spec.filter() == null) {
                workspace
                        .report()
                        .tell(
                                table.id(),
                                Notice.note("Left out, as sent twice: " + Words.count(resent, "event") + "."));
            }
            return new Applied(parts, null, false);
        }
        continuity.add(fold.feeds().subList(first, end), fold.results().subList(first, end));
        ChangeCopy copy = new ChangeCopy(
                workspace.engine(),
                definition.schema(),
                FeedMerges.finalKey(spec, rules.key()),
                doubtfulColumns(spec, tally),
                definition.partitionColumns(),
                definition.zone(),
                folder);
        SqlNeeds needs = Objects.requireNonNull(sqlNeeds(spec, tally));
        ChangeCopy.Batch batch = new ChangeCopy.Batch(
                continuity.inform(events, tally.context(), List.copyOf(sources)),
                tally,
                List.copyOf(sources),
                completeSnapshots(spec, tally),
                tally.context().mayShareKeys()
                        || !continuity.cutKeyChanges(tally.context()).isEmpty(),
                needs.columns().isEmpty() || !needs.canRunAgain()
                        ? null
                        : filled -> new RowScripts(workspace.engine(), spec).applyAgain(filled, needs, folder),
                needs.filter() != null && needs.canRunAgain());
        boolean wasEmpty = stored.isEmpty();
        ChangeCopy.Result result =
                copy.apply(batch, stored, keyTypes.equals(copy.keyTypes()) ? gone : copy.retyped(gone));
        gone = result.gone();
        keyTypes = copy.keyTypes();
        boolean needsArchive = result.needsEarlierFiles() || (!wasEmpty && cutsDoubtfulMove(spec, tally));
        Optional<ParquetFiles> whole = needsArchive && !workspace.isDryRun() ? archive.rows() : Optional.empty();
        isFromArchive = whole.isPresent();
        tellOf(result);
        ParquetFiles parts = result.parts();
        if (whole.isEmpty()) {
            warnOfValues(result);
        } else {
            Rows rows = Rows.of(workspace.engine(), whole.get()).conformedTo(definition.schema(), definition.zone());
            parts = result.merge() == null
                    ? rows.write(definition.partitionColumns(), folder)
                    : new ChangeRepair(rows, FeedMerges.finalKey(spec, rules.key()), definition.zone())
                            .inPlaceOf(Rows.of(workspace.engine(), parts), events, stored)
                            .write(List.of(), folder);
        }
        return new Applied(parts, result.merge(), result.merge() == null && !wasEmpty);
    }

    /**
     * Tells whether the last batch ended between the halves of a changed key, whose nulls may stand for unchanged
     * values.
     */
    private boolean cutsDoubtfulMove(TableSpec spec, EventTally tally) {
        String delete = before == null ? null : before.trailingDelete();
        return delete != null
                && tally.context().leadingInserts().contains(delete)
                && !doubtfulColumns(spec, tally).isEmpty();
    }

    /**
     * Returns the starts of the complete snapshots, which remove the rows that they lack. Reports why a new snapshot
     * removes none.
     */
    private Map<SourceTable, String> completeSnapshots(TableSpec spec, EventTally tally) {
        if (!spec.get(ChangeKeys.COMPLETE_SNAPSHOTS)) {
            return Map.of();
        }
        boolean knowsSources =
                sources.size() == 1 || spec.get(ChangeKeys.METADATA_COLUMNS) == ChangeKeys.MetadataColumns.ALL;
        for (SourceTable source : tally.context().snapshots().keySet()) {
            List<ChangeSnapshots.Progress> known = continuity.snapshots().of(source);
            ChangeSnapshots.Progress latest = known.get(known.size() - 1);
            if (!latest.hasFinished() || before == null || !before.sources().contains(source)) {
                continue;
            }
            String stays = "Rows that the snapshot of " + source + " lacks stay in the table";
            if (!knowsSources) {
                workspace
                        .log()
                        .warn(
                                table.id(),
                                stays + ", since they do not say which source table they are from. Set"
                                        + " `changes.metadataColumns: ALL`, and run "
                                        + OpenTable.rebuildCommand(table.id())
                                        + ".");
            } else if (!latest.filesWithRejects().isEmpty()) {
                workspace
                        .log()
                        .warn(
                                table.id(),
                                stays + " until the rejected rows of " + String.join(", ", latest.filesWithRejects())
                                        + " are replayed.");
            }
        }
        return knowsSources ? continuity.snapshots().complete() : Map.of();
    }

    private void tellOf(ChangeCopy.Result result) {
        if (result.overtaken() > 0 && purpose == BatchBuilder.Mode.LOAD) {
            workspace
                    .report()
                    .tell(
                            table.id(),
                            Notice.note("Overtaken by newer changes that the table already has: "
                                    + Words.count(result.overtaken(), "event") + "."));
        }
        if (result.lacking() > 0) {
            workspace
                    .report()
                    .tell(
                            table.id(),
                            Notice.note("Deleted, since a complete snapshot lacks them: "
                                    + Words.count(result.lacking(), "row")
                                    + ". If the snapshot was filtered, set `changes.completeSnapshots: false` and run "
                                    + OpenTable.rebuildCommand(table.id()) + "."));
        }
    }

    private void warnOfValues(ChangeCopy.Result result) {
        if (result.keptValues() > 0) {
            workspace
                    .log()
                    .warn(
                            table.id(),
                            "A large array or bit string was kept where an update has a null, in "
                                    + Words.count(result.keptValues(), "row")
                                    + ". Debezium sends that both for an unchanged value and for one that was set to null."
                                    + " With REPLICA IDENTITY FULL the two differ.");
        }
        if (result.incomplete() > 0) {
            workspace
                    .log()
                    .warn(
                            table.id(),
                            "Events left out values as unchanged that no earlier event has stated, in "
                                    + Words.count(result.incomplete(), "row")
                                    + ". They are null, and named in `_carried`, until such an event comes.");
        }
    }

    /** Comes before the batch's commit. */
    public void remember(long batchId) throws IOException {
        if (!workspace.isDryRun() && !isFromArchive) {
            memory.write(batchId, rules, rules.keyPrivacy(table.spec()), sources, keyTypes, gone, continuity);
        }
    }
}

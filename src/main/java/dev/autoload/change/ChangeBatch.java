package dev.autoload.change;

import dev.autoload.change.memory.ChangeMemory;
import dev.autoload.change.memory.ChangeMemory.SnapshotProgress;
import dev.autoload.change.memory.ChangeRules;
import dev.autoload.convert.event.ChangeColumns;
import dev.autoload.convert.event.EventTally;
import dev.autoload.feed.Feed;
import dev.autoload.feed.FeedMerges;
import dev.autoload.feed.ReadPurpose;
import dev.autoload.format.Event;
import dev.autoload.format.change.SourceTable;
import dev.autoload.io.Location;
import dev.autoload.progress.PipelineLog;
import dev.autoload.progress.RunReport;
import dev.autoload.rows.RowJobs;
import dev.autoload.rows.Rows;
import dev.autoload.rows.change.BorrowedValues;
import dev.autoload.rows.change.ChangeCopy;
import dev.autoload.rows.change.ChangeLog;
import dev.autoload.rows.change.ChangeRepair;
import dev.autoload.rows.change.StoredRows;
import dev.autoload.spark.RowScripts;
import dev.autoload.spark.SparkEngine;
import dev.autoload.spark.SqlNeeds;
import dev.autoload.spec.ChangeKeys;
import dev.autoload.spec.ChangeKeys.Mode;
import dev.autoload.spec.SourceNames;
import dev.autoload.spec.TableSpec;
import dev.autoload.table.OpenTable;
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

/** Applies one batch's change events to a table's rows, and works out its memory. It writes only in the work folder. */
public final class ChangeBatch implements FeedMerges.EventApplier {
    /** All rows of a table and its memory, as a rebuild would leave them. */
    public record Rebuilt(ParquetFiles rows, MemoryUpdate memory) {}

    /** Works a table out from all of its files, the batch's included. */
    @FunctionalInterface
    public interface Archive {
        Archive NONE = Optional::empty;

        /** Returns nothing when the files do not explain the table. */
        Optional<Rebuilt> rebuild() throws IOException;
    }

    private final SparkEngine engine;
    private final ChangeMessages messages;
    private final OpenTable table;
    private final ReadPurpose purpose;
    private final boolean isFromSource;
    private final ChangeMemory memory;
    private final ChangeMemory.@Nullable State before;
    private final ChangeRules rules;
    private final Set<SourceTable> sources = new LinkedHashSet<>();
    private final ChangeContinuity continuity = new ChangeContinuity();
    private ChangeCopy.Gone gone = ChangeCopy.Gone.NOTHING;
    private String keyTypes = "";
    private boolean lacksMemory;
    private @Nullable Rebuilt rebuilt;

    /** Unless the table starts afresh, throws when its mode or key is no longer what it was loaded with. */
    public ChangeBatch(
            SparkEngine engine,
            PipelineLog log,
            RunReport report,
            OpenTable table,
            List<Feed> feeds,
            ReadPurpose purpose)
            throws IOException {
        boolean afresh = purpose == ReadPurpose.AFRESH;
        this.engine = engine;
        this.messages = new ChangeMessages(log, report, table.id());
        this.table = table;
        this.purpose = purpose;
        this.isFromSource = feeds.get(0).kind().sourceManifest().isPresent();
        this.memory = ChangeMemory.of(engine.application(), table.id());
        StoredTable stored = table.startsOver() ? null : table.stored();
        // A rebuild may bring back a table that was deleted, and still needs the key that its files named.
        this.before = memory.asOf(afresh ? Long.MAX_VALUE : stored == null ? 0 : stored.lastNumber())
                .orElse(null);
        sources.addAll(before == null || afresh ? List.of() : before.sources());
        boolean isUndecided = purpose == ReadPurpose.LOAD && holdsOnlyTruncates();
        ChangeRules bySpec = rulesFor(table.spec(), feeds, isUndecided ? null : earlierKey(feeds), sources);
        // The spec's primaryKey follows only when the snapshot has been read.
        ChangeRules chosen = table.startsOver()
                ? ChangeRules.under(table.spec(), feeds.get(0).kind().key())
                : bySpec;
        this.rules = before == null || afresh ? chosen : chosen.continuing(before);
        KeyAgreement agreement = new KeyAgreement(log, table.spec(), rules);
        if (purpose == ReadPurpose.LOAD) {
            feeds.forEach(agreement::check);
        } else if (afresh) {
            agreement.checkSource(feeds.get(feeds.size() - 1));
        }
        if (!afresh && stored != null) {
            if (isUndecided) {
                table.startOver(rules.mode() != Mode.CHANGE_LOG);
            }
            resume(stored);
        }
    }

    /** Takes up what the table remembers, and throws unless it can go on under this batch's rules. */
    private void resume(StoredTable stored) throws IOException {
        if (table.startsOver()) {
            String last = ChangeLog.lastPosition(engine.jobs(), table.scanner());
            gone = new ChangeCopy.Gone(
                    List.of(), Map.of(sources.iterator().next(), last), Map.of(), BorrowedValues.NOTHING);
        } else if (before != null) {
            rules.checkFollows(table.spec(), before);
            gone = memory.goneIn(before);
            keyTypes = before.keyTypes();
            continuity.resume(before);
        } else {
            ChangeColumns.modeOf(stored.schema()).ifPresent(storedMode -> {
                rules.checkMode(table.id(), storedMode);
                lacksMemory = storedMode != Mode.CHANGE_LOG;
            });
        }
    }

    /** Returns the rules of a table that has taken no event yet, or null when the feeds hold none either. */
    public static @Nullable ChangeRules firstRules(TableSpec spec, List<Feed> feeds) {
        return rulesAfter(null, spec, feeds);
    }

    /** Returns the rules by which new feeds are read into a table in this state, or null when they hold no events. */
    public static @Nullable ChangeRules rulesAfter(
            ChangeMemory.@Nullable State state, TableSpec spec, List<Feed> feeds) {
        if (feeds.stream().noneMatch(Feed::holdsChanges)) {
            return null;
        }
        return state == null
                ? rulesFor(spec, feeds, null, new LinkedHashSet<>())
                : rulesFor(spec, feeds, state.key(), new LinkedHashSet<>(state.sources()))
                        .continuing(state);
    }

    /** A truncate names no key, so a table that has had nothing else is a log only until an event does. */
    private boolean holdsOnlyTruncates() throws IOException {
        return before != null
                && before.key().isEmpty()
                && before.sources().size() == 1
                && table.spec().attributes().isEmpty()
                && table.rowCount() > 0;
    }

    /** Returns the key that the table was loaded by, or null when that is for the batch's files to say. */
    private @Nullable List<String> earlierKey(List<Feed> feeds) throws IOException {
        if (before != null || purpose != ReadPurpose.AFRESH) {
            return before == null ? null : before.key();
        }
        // The memory is lost, and archived files are otherwise first read when the key has been settled.
        boolean isKnown =
                !rulesFor(table.spec(), feeds, null, new HashSet<>()).key().isEmpty();
        for (Feed feed : isKnown ? List.<Feed>of() : feeds) {
            if (feed.holdsChanges() && !feed.isCorrection()) {
                List<String> key = feed.readKey(table.spec().metadata());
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
            if (feed.holdsChanges()) {
                sources.addAll(feed.kind().sourceTables());
                keys.add(earlierKey == null ? feed.kind().key() : List.of());
            }
        }
        return ChangeRules.of(spec, List.copyOf(sources), keys);
    }

    public ChangeRules rules() {
        return rules;
    }

    public List<Field> columns(TableSpec spec, EventTally tally) {
        boolean leavesValuesOut = !tally.unchanged().isEmpty();
        return ChangeColumns.of(rules.mode(), spec.get(ChangeKeys.METADATA_COLUMNS), leavesValuesOut);
    }

    /** Says what is doubtful about the batch, and throws when the table lacks a column of its key. */
    public void review(TableSpec spec, EventTally tally) {
        FeedMerges.finalKey(spec, rules.requiredKey());
        boolean hasFirstRows = (before == null || table.spec().attributes().isEmpty())
                && !spec.attributes().isEmpty();
        // A source gives advice of its own.
        if (hasFirstRows && !isFromSource && rules.mode() != spec.get(ChangeKeys.MODE)) {
            messages.noKey(sources.iterator().next());
        }
        SqlNeeds needs = SqlNeeds.of(spec, tally.unchanged());
        if (!needs.columns().isEmpty() && (!needs.canRunAgain() || rules.mode() == Mode.CHANGE_LOG)) {
            messages.sqlSawNulls(needs.columns());
        }
    }

    /** Returns the part of the spec's SQL that depends on values which the events leave out, or null for a log. */
    public @Nullable SqlNeeds sqlNeeds(TableSpec spec, EventTally tally) {
        Set<String> leftOut = new TreeSet<>(tally.unchanged());
        leftOut.addAll(doubtfulColumns(spec, tally).values());
        return rules.mode() == Mode.CHANGE_LOG ? null : SqlNeeds.of(spec, leftOut);
    }

    /**
     * Returns the arrays, bit strings and long numbers in which some event has a null that may stand for an unchanged
     * value, as a map from the source's name to the final name.
     */
    private static Map<String, String> doubtfulColumns(TableSpec spec, EventTally tally) {
        Map<String, String> names = new TreeMap<>();
        for (Event.Doubt doubt : tally.context().doubtful()) {
            // A number that is long enough to be left out is stored as text.
            DataType scalar = doubt.isNumber() ? DataType.Scalar.STRING : DataType.Scalar.BINARY;
            SourceNames.find(spec.attributes(), doubt.column())
                    .filter(attribute -> attribute.isArray() || attribute.dataType() == scalar)
                    .ifPresent(attribute -> names.put(doubt.column(), attribute.finalName()));
        }
        return names;
    }

    /** Applies the events of all feeds. The archive is asked only when they need more than the table has. */
    public Applied apply(Rows events, FeedMerges merges, StoredRows stored, Archive archive) throws IOException {
        return apply(events, merges, 0, merges.feeds().size(), stored, archive);
    }

    @Override
    public Applied applyRange(Rows events, FeedMerges merges, int first, int end, StoredRows stored)
            throws IOException {
        return apply(events, merges, first, end, stored, Archive.NONE);
    }

    private Applied apply(Rows events, FeedMerges merges, int first, int end, StoredRows stored, Archive archive)
            throws IOException {
        TableSpec spec = merges.spec();
        TableDefinition definition = merges.definition();
        Location folder = merges.folder();
        RowJobs jobs = merges.jobs();
        EventTally tally = FeedMerges.eventsOf(merges.results().subList(first, end));
        if (rules.mode() == Mode.CHANGE_LOG) {
            return appendToLog(events, merges, tally, stored);
        }
        continuity.add(merges.feeds().subList(first, end), merges.results().subList(first, end));
        List<String> key = FeedMerges.finalKey(spec, rules.key());
        Map<String, String> doubtful = doubtfulColumns(spec, tally);
        ChangeCopy copy = new ChangeCopy(
                jobs, definition.schema(), key, doubtful, definition.partitionColumns(), definition.zone(), folder);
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
                        : filled -> Rows.of(new RowScripts(engine, spec)
                                .applyAgain(jobs.write(filled, List.of(), folder), needs, folder)),
                needs.filter() != null && needs.canRunAgain());
        boolean wasEmpty = stored.isEmpty();
        ChangeCopy.Result result =
                copy.apply(batch, stored, keyTypes.equals(copy.keyTypes()) ? gone : copy.retyped(gone));
        gone = result.gone();
        keyTypes = copy.keyTypes();
        boolean needsArchive = result.needsEarlierFiles() || (!wasEmpty && cutsDoubtfulMove(spec, tally));
        rebuilt = needsArchive ? archive.rebuild().orElse(null) : null;
        messages.overtaken(purpose == ReadPurpose.LOAD ? result.overtaken() : 0);
        messages.deletedBySnapshot(result.lacking());
        ParquetFiles parts = result.parts();
        if (rebuilt == null) {
            messages.keptValues(result.keptValues());
            messages.unknownValues(result.incomplete());
        } else {
            Rows rows = Rows.of(rebuilt.rows()).conformedTo(definition.schema(), definition.zone());
            parts = result.merge() == null
                    ? jobs.write(rows, definition.partitionColumns(), folder)
                    : new ChangeRepair(jobs, rows, key, definition, folder).inPlaceOf(parts, events, stored);
        }
        return new Applied(parts, result.merge(), result.merge() == null && !wasEmpty);
    }

    private Applied appendToLog(Rows events, FeedMerges merges, EventTally tally, StoredRows stored)
            throws IOException {
        ParquetFiles parts = ChangeLog.newEvents(merges.jobs(), events, stored, merges.definition(), merges.folder());
        if (merges.spec().filter() == null) {
            messages.sentTwice(tally.total() - parts.rowCount());
        }
        return new Applied(parts, null, false);
    }

    /** Tells whether the last batch ended amid a change of key whose nulls may stand for unchanged values. */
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
            List<SnapshotProgress> known = continuity.snapshotsOf(source);
            SnapshotProgress latest = known.get(known.size() - 1);
            if (!latest.hasFinished() || before == null || !before.sources().contains(source)) {
                continue;
            }
            if (!knowsSources) {
                messages.rowsOfUnknownSourceStay(source);
            } else if (!latest.filesWithRejects().isEmpty()) {
                messages.rowsStayUntilReplay(source, latest.filesWithRejects());
            }
        }
        return knowsSources ? continuity.completeSnapshots() : Map.of();
    }

    /** Returns what the table must remember once the events that were applied so far are committed. */
    public MemoryUpdate toRemember() {
        if (rebuilt != null) {
            return rebuilt.memory();
        }
        ChangeMemory.Contents contents = new ChangeMemory.Contents(
                rules,
                rules.keyPrivacy(table.spec()),
                List.copyOf(sources),
                keyTypes,
                gone,
                continuity.latestSnapshots(),
                continuity.trailingDelete());
        String warning =
                lacksMemory ? messages.missingMemory(engine.application().displayPath(memory.folder())) : null;
        return new MemoryUpdate(table.id(), memory, contents, warning);
    }
}

package dev.autoload.run;

import dev.autoload.convert.ConvertedBatch;
import dev.autoload.convert.FileResult;
import dev.autoload.convert.Shape;
import dev.autoload.engine.Merge;
import dev.autoload.engine.Parts;
import dev.autoload.engine.RowScripts;
import dev.autoload.engine.Rows;
import dev.autoload.engine.StoredColumns;
import dev.autoload.infer.StoredValues;
import dev.autoload.io.Location;
import dev.autoload.ledger.RowCounts;
import dev.autoload.sink.TableDefinition;
import dev.autoload.spec.TableSpec;
import dev.autoload.spec.WriteStrategy;
import dev.autoload.spec.WriteStrategy.Type;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns a batch's files into what a sink commits: converts them, and runs the spec's SQL if it has any. */
final class BatchBuilder {
    enum Mode {
        /** New files, all of one strategy, which may evolve the spec. */
        LOAD,
        /** Corrections, all of one strategy, under the spec as it is. */
        CORRECT,
        /** The table's whole history under the spec as it is; the result needs no merge. */
        AFRESH
    }

    /**
     * A batch that is ready to commit.
     *
     * @param definition null when a new table's files showed no column
     * @param counts for each feed, after the filter
     */
    record Built(
            ConvertedBatch converted,
            @Nullable TableDefinition definition,
            Parts parts,
            @Nullable Merge merge,
            List<RowCounts> counts) {
        FileResult result(int feed) {
            return converted.files().get(feed);
        }
    }

    private final Workspace workspace;
    private final OpenTable table;
    private final List<Feed> feeds;
    private final Mode mode;

    BatchBuilder(Workspace workspace, OpenTable table, List<Feed> feeds, Mode mode) {
        this.workspace = workspace;
        this.table = table;
        this.feeds = feeds;
        this.mode = mode;
    }

    /** Reads and checks every row, and writes nothing. */
    ConvertedBatch check() throws IOException {
        return conversion().check();
    }

    Built build(long batchId, Location folder) throws IOException {
        boolean merges = feeds.stream().anyMatch(feed -> isMerge(feed.strategy()));
        boolean needsSql = table.spec().needsSql();
        boolean onlyCounts =
                workspace.isDryRun() && !needsSql && table.spec().expectations().isEmpty();
        ConvertedBatch converted =
                conversion().run(batchId, onlyCounts ? null : folder, merges || needsSql ? Shape.FOR_SQL : Shape.FINAL);
        Parts parts = new Parts(converted.schema(), converted.parts());
        List<RowCounts> counts = converted.files().stream()
                .map(file -> new RowCounts(file.read(), file.accepted(), file.rejected(), file.filtered()))
                .toList();
        if (!converted.document().exists()) {
            return new Built(converted, null, parts, null, counts);
        }
        TableSpec spec = converted.document().spec();
        TableDefinition definition = table.definition(spec, mode == Mode.AFRESH);
        if (parts.files().isEmpty()) {
            return new Built(converted, definition, new Parts(definition.schema(), List.of()), null, counts);
        }
        if (needsSql) {
            RowScripts.Result scripted = new RowScripts(workspace.engine(), spec).apply(parts, facts(), folder);
            parts = scripted.parts();
            counts = afterFilter(converted, counts, scripted.rowsByFile());
        }
        if (merges && mode != Mode.AFRESH) {
            return new Built(
                    converted, definition, parts, mergeOf(spec, feeds.get(0).strategy()), counts);
        }
        return new Built(
                converted,
                definition,
                merges || needsSql ? folded(parts, spec, definition, folder) : parts,
                null,
                counts);
    }

    private Conversion conversion() {
        // A dry run's table lacks what its earlier batches would have put there, and may not exist at all.
        StoredColumns stored = new StoredColumns(() -> table.rowCount() == 0
                ? Rows.empty(workspace.engine(), table.spec().schema())
                : table.sink().read(table.target().table()));
        return new Conversion(
                workspace,
                table.document(),
                feeds,
                mode == Mode.LOAD,
                table.stored() == null ? StoredValues.NONE : stored,
                spec -> table.sink().limits(table.target().table(), table.definition(spec, mode == Mode.AFRESH)));
    }

    private List<RowScripts.FileFacts> facts() {
        return feeds.stream()
                .map(feed -> new RowScripts.FileFacts(
                        feed.origin().uri().toString(),
                        feed.origin().name(),
                        feed.source().sizeBytes(),
                        feed.source().modified()))
                .toList();
    }

    /** A file and its corrections share one index, so what the filter dropped of them counts against the first. */
    private List<RowCounts> afterFilter(ConvertedBatch converted, List<RowCounts> before, Map<Integer, Long> kept) {
        long[] dropped = new long[feeds.size()];
        int owner = -1;
        for (int i = 0; i < feeds.size(); i++) {
            owner = feeds.get(i).isCorrection() ? owner : i;
            if (converted.files().get(i).failure() == null) {
                dropped[owner < 0 ? i : owner] += before.get(i).accepted();
            }
            dropped[i] -= kept.getOrDefault(i, 0L);
        }
        List<RowCounts> after = new ArrayList<>();
        for (int i = 0; i < feeds.size(); i++) {
            after.add(before.get(i).plus(new RowCounts(0, -dropped[i], 0, dropped[i])));
        }
        return after;
    }

    /** What an empty table holds after the feeds, a run of one strategy at a time. */
    private Parts folded(Parts parts, TableSpec spec, TableDefinition definition, Location folder) throws IOException {
        Rows batch = Rows.of(workspace.engine(), parts).asBatchFor(definition.schema(), definition.zone());
        Parts result = new Parts(definition.schema(), List.of());
        for (int first = 0, end = 0; first < feeds.size(); first = end) {
            Type strategy = feeds.get(first).strategy();
            while (end < feeds.size() && feeds.get(end).strategy() == strategy) {
                end++;
            }
            result = Rows.of(workspace.engine(), result)
                    .with(batch.ofFileRange(first, end), isMerge(strategy) ? mergeOf(spec, strategy) : null)
                    .write(end == feeds.size() ? definition.partitionColumns() : List.of(), folder);
        }
        return result;
    }

    private Merge mergeOf(TableSpec spec, Type type) {
        WriteStrategy strategy = spec.writeStrategy();
        return new Merge(
                type,
                type == Type.OVERWRITE_BY_PARTITION ? spec.partition() : strategy.key(),
                strategy.timestamp(),
                strategy.startTs(),
                strategy.endTs(),
                feeds.stream().map(Feed::loadTime).toList());
    }

    static boolean isMerge(Type strategy) {
        return strategy != Type.APPEND && strategy != Type.OVERWRITE;
    }
}

package dev.autoload.load;

import dev.autoload.batch.BatchBuilder;
import dev.autoload.batch.BuiltBatch;
import dev.autoload.batch.OpenBatch;
import dev.autoload.convert.ConvertedBatch;
import dev.autoload.convert.FileResult;
import dev.autoload.convert.reject.Reject;
import dev.autoload.feed.Feed;
import dev.autoload.intake.Hold;
import dev.autoload.problem.ErrorCode;
import dev.autoload.rows.PackedRow;
import dev.autoload.rows.RowJobs;
import dev.autoload.rows.RowOrder;
import dev.autoload.rows.Rows;
import dev.autoload.rows.sort.Sorted;
import dev.autoload.spec.MetadataKeys;
import dev.autoload.spec.Privacy;
import dev.autoload.spec.TableSpec;
import dev.autoload.target.Filter;
import dev.autoload.target.ParquetFiles;
import dev.autoload.target.Projection;
import dev.autoload.type.DataType;
import dev.autoload.type.Field;
import java.io.IOException;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Holds a {@code SYNC} file that would delete a stored row, if that may be only because its own row for the key was rejected. */
record SyncGuard(BatchBuilder builder, OpenBatch batch) {
    private static final Field SOURCE = new Field("_autoload_source", DataType.Scalar.INT);

    /** Where a key is found, in the order in which a key's entries are sorted. */
    private static final int ACCEPTED = 0;

    private static final int STORED = 1;
    private static final int READ = 2;

    Optional<Hold> holdOf(List<LoadItem> files, List<Feed> feeds, BuiltBatch built) throws IOException {
        Optional<Reject> rejected = firstRejected(built.converted());
        if (rejected.isEmpty()
                || files.stream().allMatch(file -> file.arrival().isForced())
                || batch.table().rowCount() == 0) {
            return Optional.empty();
        }
        TableSpec spec = built.converted().document().spec();
        List<String> key = spec.writeStrategy().key();
        boolean isComputed = spec.columns().stream()
                .anyMatch(column -> key.contains(column.finalName())
                        && (column.script() != null || column.privacy() instanceof Privacy.Sql));
        ConvertedBatch keys =
                isComputed ? null : builder.readKeys(batch, built.converted().document(), feeds);
        Optional<Reject> withoutKey = keys == null ? rejected : firstRejected(keys);
        Rows read =
                keys == null || withoutKey.isPresent() ? null : Rows.of(new ParquetFiles(keys.schema(), keys.parts()));
        if (!deletesKeyAmong(read, Rows.of(built.parts()).select(key), spec.get(MetadataKeys.TIMEZONE))) {
            return Optional.empty();
        }
        Reject first = withoutKey.orElse(rejected.get());
        String doubt = withoutKey.isPresent()
                ? "It rejects a row whose key is not known, so a stored row that SYNC would delete may be that one."
                : "It rejects a row whose key is stored, so SYNC would delete the stored row.";
        return Optional.of(new Hold(
                ErrorCode.FILE_SHRINKS_TABLE,
                doubt + " See line " + first.id().line() + ": " + first.reason(),
                "To delete such rows until they are replayed",
                "To keep them, correct the file"));
    }

    private static Optional<Reject> firstRejected(ConvertedBatch converted) throws IOException {
        for (FileResult file : converted.files()) {
            Optional<Reject> first = file.rejects().firstRecord();
            if (first.isPresent()) {
                return first;
            }
        }
        return Optional.empty();
    }

    /** Returns whether a stored key is not among the accepted ones, and is among those that were read. With none of those, any key counts. */
    private boolean deletesKeyAmong(@Nullable Rows read, Rows accepted, ZoneId zone) throws IOException {
        DataType.Struct key = accepted.schema();
        Rows stored = Rows.of(batch.table().scanner().scan(Projection.of(key.names()), Filter.ALL));
        Rows all = marked(accepted, ACCEPTED)
                .and(marked(stored.conformedTo(key, zone), STORED))
                .and(marked(read == null ? Rows.none(key) : read.conformedTo(key, zone), READ));
        int source = key.fields().size();
        boolean anyCounts = read == null;
        Sorted.Reduce<Boolean> deletesOne = keys -> {
            boolean found = false;
            while (!found && keys.nextGroup()) {
                if (keys.take().number(source) == STORED) {
                    found = anyCounts;
                    for (PackedRow entry = keys.next(); entry != null; entry = keys.next()) {
                        found |= entry.number(source) == READ;
                    }
                }
            }
            return found;
        };
        RowJobs jobs = builder.engine().jobs();
        return Sorted.of(
                        jobs,
                        all,
                        RowOrder.ascending(all.schema(), key.names()),
                        RowOrder.ascending(all.schema(), List.of(SOURCE.name())),
                        batch.folder())
                .reduce(jobs, deletesOne)
                .contains(true);
    }

    private static Rows marked(Rows keys, int source) {
        return keys.map(
                keys.schema().with(List.of(SOURCE)),
                (row, out) -> out.add(row, 0, row.width()).addNumber(source).build());
    }
}

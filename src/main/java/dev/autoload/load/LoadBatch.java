package dev.autoload.load;

import dev.autoload.arrival.PlannedFile;
import dev.autoload.batch.ExpectationVerdict;
import dev.autoload.convert.ConvertedBatch;
import dev.autoload.intake.Loaded;
import dev.autoload.intake.Rules;
import dev.autoload.ledger.Outcome;
import dev.autoload.spec.MetadataKeys;
import dev.autoload.spec.WriteStrategy;
import dev.autoload.table.OpenTable;
import dev.autoload.target.Removal;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The new files of one batch, and what has become of them so far. */
final class LoadBatch {
    final OpenTable table;
    final Rules rules;
    final List<LoadItem> items;

    /** The items that the planner lets load. They are in the order of the batch's feeds. */
    final List<LoadItem> read;

    /** Settled at the start, since the batch may write the spec that says it. */
    final boolean stopsOnError;

    ExpectationVerdict verdict = ExpectationVerdict.UNCHECKED;
    List<ConvertedBatch.Change> specChanges = List.of();

    /** The files to load in place of this batch, if it was given up. */
    @Nullable
    List<PlannedFile> replacement;

    LoadBatch(OpenTable table, List<PlannedFile> files) {
        this.table = table;
        this.rules = Rules.of(table.document(), Instant.now());
        this.items = files.stream().map(LoadItem::new).toList();
        this.read = items.stream().filter(item -> item.planned.loads()).toList();
        boolean isStream =
                files.stream().anyMatch(planned -> planned.file().kind().isSelfDescribed());
        this.stopsOnError = table.spec()
                .metadata()
                .find(MetadataKeys.ON_ERROR)
                .map(MetadataKeys.OnError.STOP::equals)
                .orElse(isStream);
    }

    List<LoadItem> loaded() {
        return read.stream().filter(LoadItem::isLoaded).toList();
    }

    boolean anyFailed() {
        return items.stream().anyMatch(item -> item.outcome == Outcome.FAILED);
    }

    /** Returns the files up to the first that failed, if {@code onError: STOP} keeps later ones of this batch waiting. */
    Optional<List<PlannedFile>> filesBeforeStop() {
        int firstFailed = items.stream().map(item -> item.outcome).toList().indexOf(Outcome.FAILED);
        if (!stopsOnError || firstFailed < 0) {
            return Optional.empty();
        }
        int unit = items.get(firstFailed).planned.unit();
        if (unit == items.get(items.size() - 1).planned.unit()) {
            return Optional.empty();
        }
        return Optional.of(IntStream.range(0, items.size())
                .filter(i -> i <= firstFailed || items.get(i).planned.unit() == unit)
                .mapToObj(i -> items.get(i).planned)
                .toList());
    }

    /** Returns the stored rows that the loaded files take the place of. */
    Removal removal() {
        List<LoadItem> loaded = loaded();
        PlannedFile first = loaded.get(0).planned;
        if (first.strategy().overwrites() && !first.isLate()) {
            return Removal.ALL;
        }
        // Taking a version out of an SCD2 table would leave the one before it closed.
        if (first.strategy() == WriteStrategy.Type.SCD2 || table.stored() == null || !rules.hasLineage()) {
            return Removal.NONE;
        }
        return Removal.ofFiles(replacedFiles().stream().map(Loaded::name).toList());
    }

    List<Loaded> replacedFiles() {
        return loaded().stream()
                .flatMap(item -> item.planned.replaces().stream())
                .distinct()
                .toList();
    }
}

package dev.autoload.run;

import dev.autoload.convert.Preview;
import dev.autoload.format.Input;
import dev.autoload.format.Limits;
import dev.autoload.intake.FileFacts;
import dev.autoload.intake.Guards;
import dev.autoload.intake.Hold;
import dev.autoload.intake.Loaded;
import dev.autoload.io.Location;
import dev.autoload.landing.FileName;
import dev.autoload.ledger.Ledger;
import dev.autoload.ledger.LedgerFile;
import dev.autoload.ledger.LoadedFile;
import dev.autoload.ledger.Outcome;
import dev.autoload.problem.AutoloadException;
import dev.autoload.spec.TableSpec;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads the start of a batch's files and of their lookalikes, to tell an export that was run again from one more part. */
final class Reruns {
    private static final int RECORDS_COMPARED = 100;

    private final Workspace workspace;
    private final TableSpec spec;
    private final Limits limits;
    private final ArchivedFiles archive;
    private final Map<FileFacts, LoadItem> batch = new HashMap<>();
    private final Map<FileFacts, List<String>> starts = new HashMap<>();

    Reruns(Workspace workspace, TableSpec spec, List<LoadItem> read) {
        this.workspace = workspace;
        this.spec = spec;
        this.limits = Limits.of(spec.metadata());
        this.archive = new ArchivedFiles(workspace, limits);
        read.stream()
                .filter(item -> item.outcome == Outcome.LOADED)
                .forEach(item -> batch.put(item.admission.facts(), item));
    }

    Optional<Hold> holdOf(FileFacts file, List<Loaded> lookalikes) throws IOException {
        for (Loaded other : lookalikes) {
            Optional<Hold> hold = Guards.againstRerun(startOf(file), other, startOf(other.file()), spec);
            if (hold.isPresent()) {
                return hold;
            }
        }
        return Optional.empty();
    }

    /** Returns a file's first records, or none if it failed, has left the archive, or cannot be read under today's spec. */
    private List<String> startOf(FileFacts file) throws IOException {
        List<String> start = starts.get(file);
        if (start == null) {
            Optional<Location> content = contentOf(file);
            try {
                start = content.isEmpty()
                        ? List.of()
                        : Preview.firstRecords(
                                new Input(
                                        content.get(), FileName.of(file.name()).withoutFolder(), limits),
                                file.sheet(),
                                spec,
                                RECORDS_COMPARED);
            } catch (AutoloadException unreadable) {
                start = List.of();
            }
            starts.put(file, start);
        }
        return start;
    }

    /** A file that an earlier batch of this run loaded has no id in the plan, so all are found by their bytes. */
    private Optional<Location> contentOf(FileFacts file) throws IOException {
        LoadItem item = batch.get(file);
        if (item != null) {
            return Optional.of(item.admission.file().content());
        }
        Ledger ledger = workspace.ledger();
        Optional<LedgerFile> loaded =
                ledger.files().loaded().liveWithHashAmong(spec.id(), List.of(file.hash())).stream()
                        .map(LoadedFile::file)
                        .findFirst();
        return loaded.isEmpty()
                ? Optional.empty()
                : archive.uncheckedContentOf(
                        loaded.get(), ledger.deliveries().get(loaded.get().deliveryId()));
    }
}

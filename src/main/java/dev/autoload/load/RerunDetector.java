package dev.autoload.load;

import dev.autoload.archive.ArchivedFiles;
import dev.autoload.convert.Preview;
import dev.autoload.format.Input;
import dev.autoload.format.Limits;
import dev.autoload.intake.FileFacts;
import dev.autoload.intake.Hold;
import dev.autoload.intake.Loaded;
import dev.autoload.intake.RowGuards;
import dev.autoload.io.Location;
import dev.autoload.landing.FileName;
import dev.autoload.ledger.Ledger;
import dev.autoload.ledger.LedgerFile;
import dev.autoload.ledger.LoadedFile;
import dev.autoload.problem.AutoloadException;
import dev.autoload.spec.TableSpec;
import java.io.IOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;

/** Compares records of a batch's files with those of their lookalikes, to tell an export that was run again from one more part. */
final class RerunDetector {
    private static final int RECORDS_COMPARED = 100;

    private final Ledger ledger;
    private final TableSpec spec;
    private final Limits limits;
    private final ArchivedFiles.Reader archive;
    private final Map<FileFacts, LoadItem> batch = new HashMap<>();
    private final Map<Reading, List<String>> samples = new HashMap<>();

    private record Reading(FileFacts file, long records) {}

    RerunDetector(Ledger ledger, ArchivedFiles archive, TableSpec spec, List<LoadItem> read) {
        this.ledger = ledger;
        this.spec = spec;
        this.limits = Limits.of(spec.metadata());
        this.archive = archive.reader(limits);
        read.stream().filter(LoadItem::isLoaded).forEach(item -> batch.put(item.planned.facts(), item));
    }

    Optional<Hold> holdOf(FileFacts file, List<Loaded> lookalikes) throws IOException {
        for (Loaded other : lookalikes) {
            Optional<Hold> hold = compare(file, other, RECORDS_COMPARED);
            // An export in another order shows only in a full read, so that is spent on files with equally many rows.
            if (hold.isEmpty() && rowsOf(file) > RECORDS_COMPARED && rowsOf(file) == rowsOf(other.file())) {
                hold = compare(file, other, Long.MAX_VALUE);
            }
            if (hold.isPresent()) {
                return hold;
            }
        }
        return Optional.empty();
    }

    private Optional<Hold> compare(FileFacts file, Loaded other, long recordsRead) throws IOException {
        List<String> own = sampleOf(new Reading(file, recordsRead));
        return RowGuards.againstRerun(own, other, sampleOf(new Reading(other.file(), recordsRead)), spec);
    }

    /**
     * Returns the records with the lowest hashes among those read, which are the same in whatever order they come. It returns none
     * if the file failed, has left the archive, or cannot be read under today's spec.
     */
    private List<String> sampleOf(Reading reading) throws IOException {
        List<String> sample = samples.get(reading);
        if (sample == null) {
            FileFacts file = reading.file();
            Queue<String> lowest = new PriorityQueue<>(
                    Comparator.comparingInt(String::hashCode).reversed());
            Optional<Location> content = contentOf(file);
            try {
                if (content.isPresent()) {
                    Input input =
                            new Input(content.get(), FileName.of(file.name()).withoutFolder(), limits);
                    Preview.readTexts(input, file.sheet(), spec, reading.records(), text -> {
                        lowest.add(text);
                        if (lowest.size() > RECORDS_COMPARED) {
                            lowest.remove();
                        }
                    });
                }
                sample = List.copyOf(lowest);
            } catch (AutoloadException unreadable) {
                sample = List.of();
            }
            samples.put(reading, sample);
        }
        return sample;
    }

    private long rowsOf(FileFacts file) {
        LoadItem item = batch.get(file);
        return item != null
                ? item.counts.accepted()
                : loadedAs(file)
                        .flatMap(loaded -> ledger.entries().firstOf(loaded.id()))
                        .map(entry -> entry.counts().accepted())
                        .orElse(0L);
    }

    private Optional<Location> contentOf(FileFacts file) throws IOException {
        LoadItem item = batch.get(file);
        if (item != null) {
            return Optional.of(item.planned.file().content());
        }
        Optional<LedgerFile> loaded = loadedAs(file);
        return loaded.isEmpty()
                ? Optional.empty()
                : archive.uncheckedContentOf(
                        loaded.get(), ledger.deliveries().get(loaded.get().deliveryId()));
    }

    /** A file that an earlier batch of this run loaded has no id in the plan, so all are found by their bytes. */
    private Optional<LedgerFile> loadedAs(FileFacts file) {
        return ledger.files().loaded().liveWithHashAmong(spec.id(), List.of(file.hash())).stream()
                .map(LoadedFile::file)
                .findFirst();
    }
}

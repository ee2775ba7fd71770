package dev.autoload.archive;

import dev.autoload.convert.FileResult;
import dev.autoload.convert.reject.Reject;
import dev.autoload.format.ReplayForm;
import dev.autoload.format.csv.InertFormulas;
import dev.autoload.io.Hashes;
import dev.autoload.io.Location;
import dev.autoload.landing.Areas;
import dev.autoload.landing.FileName;
import dev.autoload.ledger.Entry;
import dev.autoload.ledger.Ledger;
import dev.autoload.ledger.LedgerFile;
import dev.autoload.problem.Words;
import dev.autoload.progress.PipelineLog;
import dev.autoload.progress.RunListener;
import dev.autoload.progress.RunReport;
import dev.autoload.spec.Application.Area;
import dev.autoload.spec.ApplicationKeys;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Keeps each loaded file's replay file equal to its open rejects in the ledger, without losing a person's edits. */
public record ReplayFiles(Areas areas, Ledger ledger, PipelineLog log, RunReport report, RunListener listener) {
    /** Returns the file's replay form as the ledger stores it, or null unless the file has rejects. */
    public static @Nullable String formOf(@Nullable FileResult result) throws IOException {
        return result == null || result.rejected() == 0 ? null : textOf(result.replayForm());
    }

    public static @Nullable String textOf(@Nullable ReplayForm form) throws IOException {
        return form == null ? null : JsonLines.JSON.writeValueAsString(form);
    }

    public static Optional<ReplayForm> formIn(Optional<Entry> entry) throws IOException {
        String text = entry.map(Entry::replayForm).orElse(null);
        return text == null ? Optional.empty() : Optional.of(JsonLines.JSON.readValue(text, ReplayForm.class));
    }

    public Location locate(String domain, String path) {
        return areas.in(Area.REPLAY, domain, path);
    }

    /** Names the replay files that the batch will need. It must be called in the transaction that prepares the batch. */
    public void reserveFor(long batchId) throws IOException {
        for (LedgerFile file : ledger.files().withRejectsChangedBy(batchId)) {
            Optional<ReplayForm> form = formIn(ledger.entries().of(batchId, file.id()));
            if (file.isLive() && file.replayPath() == null && isWanted(file, form)) {
                reserve(file, form.orElseThrow());
            }
        }
    }

    private boolean isWanted(LedgerFile file, Optional<ReplayForm> form) {
        return form.isPresent()
                && ledger.rejects().hasOpen(file.id())
                && (file.replayPath() != null || areas.application().get(ApplicationKeys.SINK_REPLAY_TO_FILE));
    }

    /** Writes or deletes the replay file, after a batch that changed the file's rejects. */
    public void update(LedgerFile file, long batchId) throws IOException {
        Optional<Entry> entry = ledger.entries().of(batchId, file.id());
        Optional<ReplayForm> form = formIn(entry);
        boolean isWanted = isWanted(file, form);
        // The rejects went with a lost ledger, and `replay` finds them again.
        long rejected = entry.map(found -> found.counts().rejected()).orElse(0L);
        if (rejected > 0 && !ledger.rejects().hasOpen(file.id())) {
            return;
        }
        Location.Content content = out -> {
            UnaryOperator<String> escape = escapeOf(form.orElseThrow());
            write(out, escape.apply(form.orElseThrow().opening()));
            ledger.rejects().eachOpen(file.id(), reject -> write(out, escape.apply(reject.text() + "\n")));
            write(out, form.orElseThrow().closing());
        };
        String wantedHash = isWanted ? Hashes.ofContent(content) : null;
        String path = file.replayPath();
        if (path == null && isWanted) {
            ledger.transaction(() -> reserve(file, form.orElseThrow()));
            path = ledger.files().get(file.id()).replayPath();
        }
        if (path == null) {
            return;
        }
        Location place = locate(file.table().domain(), path);
        String onDisk = place.exists() ? Hashes.of(place) : null;
        boolean wasRead =
                onDisk != null && onDisk.equals(entry.map(Entry::consumedHash).orElse(null));
        // A rebuild that rejects the same records again leaves the edits that are under way.
        if (onDisk != null && !wasRead && wantedHash != null && wantedHash.equals(file.replayHash())) {
            return;
        }
        if (onDisk != null && !wasRead && !onDisk.equals(file.replayHash()) && !onDisk.equals(wantedHash)) {
            setAside(file, path);
        }
        if (isWanted) {
            place.replace(content, ArchivedFiles.readableAs(areas, ledger, file));
            letOwnerEdit(place);
        } else {
            place.delete();
        }
        listener.reached(RunListener.Step.REPLAY_FILE_WRITTEN);
        ledger.files().setReplayFile(file.id(), isWanted ? path : null, wantedHash);
    }

    public static void write(OutputStream out, String text) throws IOException {
        out.write(text.getBytes(StandardCharsets.UTF_8));
    }

    private static UnaryOperator<String> escapeOf(ReplayForm form) {
        return form.hasInertFormulas() ? formulasOf(form)::escape : UnaryOperator.identity();
    }

    /** Returns a replay file's records as they are to be read. */
    public static Location.Content unescaped(Location replayFile, ReplayForm form) {
        return out -> {
            try (InputStream in = replayFile.open(0)) {
                if (form.hasInertFormulas()) {
                    formulasOf(form).restore(in, out);
                } else {
                    in.transferTo(out);
                }
            }
        };
    }

    private static InertFormulas formulasOf(ReplayForm form) {
        return new InertFormulas(Objects.requireNonNullElse(form.facts().separator(), ","));
    }

    /** A sender may deliver files that are read-only, but a replay file is there to be edited. */
    private static void letOwnerEdit(Location place) {
        place.localPath().ifPresent(path -> path.toFile().setWritable(true));
    }

    /**
     * Names the replay file after its source. The name is recorded first, so that after a crash the same one is used. The
     * caller's transaction keeps other tables from taking it.
     */
    private void reserve(LedgerFile file, ReplayForm form) throws IOException {
        String domain = file.table().domain();
        FileName source = FileName.of(file.name());
        String stem = source.stem() + source.suffix();
        if (!source.table().equals(file.table().table())) {
            stem = file.table().table() + "." + stem;
        }
        String wanted = stem.replaceFirst("^\\.+", "") + ".replay." + form.extension();
        String path = areas.freePath(Area.REPLAY, domain, wanted, file.id());
        long number = file.id();
        while (ledger.files().withReplayFile(domain, path).isPresent()) {
            String numbered = FileName.of(wanted).numbered(number).toString();
            path = areas.freePath(Area.REPLAY, domain, numbered, number++);
        }
        ledger.files().setReplayFile(file.id(), path, null);
    }

    private void setAside(LedgerFile file, String path) throws IOException {
        String domain = file.table().domain();
        Location aside = locate(domain, areas.freePath(Area.REPLAY, domain, path + ".edited", 2));
        locate(domain, path).moveTo(aside);
        log.warn(
                file.table(),
                "The rejected rows of %s are now others, so your edits of its replay file are set aside in %s."
                        .formatted(file.name(), areas.application().displayPath(aside)));
    }

    /**
     * Warns of a file's rejected rows, with the first as an example. Totals and other footers need no correction.
     *
     * @param file null when the ledger has not recorded the rows, so that they have no replay file
     */
    public void tellRejects(String label, @Nullable LedgerFile file, long count, long footers, List<Reject> first) {
        StringBuilder message = new StringBuilder(Words.count(count, "row") + " rejected");
        for (Reject reject : first) {
            String line = (count == 1 ? ", on line " : ", the first on line ")
                    + reject.id().line();
            String column = reject.column() == null ? "" : " in column '" + reject.column() + "'";
            message.append(line + column + ": " + reject.reason());
        }

        if (file != null && file.replayPath() != null && count > footers) {
            String path = areas.application().displayPath(locate(file.table().domain(), file.replayPath()));
            message.append("\nCorrect " + path + " and run `autoload replay`.");
        }
        report.warn(label, message.toString());
    }
}

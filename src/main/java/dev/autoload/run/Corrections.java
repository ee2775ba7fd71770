package dev.autoload.run;

import dev.autoload.convert.Preview;
import dev.autoload.convert.RecordId;
import dev.autoload.convert.Selection;
import dev.autoload.format.Input;
import dev.autoload.format.Limits;
import dev.autoload.format.ReplayForm;
import dev.autoload.io.Location;
import dev.autoload.ledger.Ledger;
import dev.autoload.ledger.LedgerFile;
import dev.autoload.ledger.Rejects.Correction;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.spec.TableSpec;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Collectors;

/** The replayed lines of a table's files, as feeds. */
final class Corrections {
    private final Workspace workspace;
    private final Ledger ledger;
    private final TableSpec spec;

    Corrections(Workspace workspace, TableSpec spec) {
        this.workspace = workspace;
        this.ledger = workspace.ledger();
        this.spec = spec;
    }

    /** The file's own feed without the lines that were corrected, and then a feed for each replay. */
    List<Feed> withThoseOf(LedgerFile file, Feed whole) throws IOException {
        List<Correction> corrections = ledger.rejects().corrections(file.id());
        Feed own = whole.with(
                new Selection.AllBut(corrections.stream().map(Corrections::idOf).collect(Collectors.toSet())));
        List<Feed> feeds = new ArrayList<>(List.of(own));
        Map<Long, List<Correction>> byReplay = corrections.stream()
                .collect(Collectors.groupingBy(Correction::batchId, TreeMap::new, Collectors.toList()));
        for (Map.Entry<Long, List<Correction>> replay : byReplay.entrySet()) {
            ReplayForm form = ReplayFiles.formIn(ledger.entries().of(replay.getKey(), file.id()))
                    .orElseThrow();
            feeds.add(correctionsOf(own, form, replay.getValue()));
        }
        // An expiry ends a commit's worth of feeds, and corrections find their lines only in that of their file.
        int last = feeds.size() - 1;
        feeds.set(0, own.expiring(null));
        feeds.set(last, feeds.get(last).expiring(own.expiry()));
        return feeds;
    }

    /**
     * The corrections of a change file, among the accepted events of that file and its namesakes. Stored rows do not say
     * which line they are from, so a correction that ties finds its place only if those are applied again with it.
     */
    List<Feed> around(LedgerFile source, Feed corrections) throws IOException {
        List<LedgerFile> namesakes = ledger.files().live(spec.id()).stream()
                .filter(file -> file.name().equals(source.name()))
                .toList();
        List<Feed> feeds = new ArrayList<>();
        for (History.Step step : new History(workspace, spec, true).of(namesakes)) {
            Set<RecordId> rejected = new HashSet<>();
            ledger.rejects()
                    .eachEver(
                            step.file().id(),
                            reject -> rejected.add(new RecordId(reject.line(), reject.indexInLine())));
            feeds.add(step.feeds().get(0).with(new Selection.AllBut(rejected)));
            feeds.addAll(step.feeds().subList(1, step.feeds().size()));
            if (step.file().id() == source.id()) {
                feeds.add(corrections);
            }
        }
        return feeds;
    }

    private Feed correctionsOf(Feed own, ReplayForm form, List<Correction> corrections) throws IOException {
        Location file = workspace.workFolder().resolve("corrections-" + UUID.randomUUID() + "." + form.extension());
        file.publish(Location.Content.of(corrections.stream()
                .map(correction -> correction.text() + "\n")
                .collect(Collectors.joining("", form.opening(), form.closing()))));
        List<RecordId> found = new ArrayList<>();
        Input input = new Input(file, file.name(), Limits.of(spec.metadata()));
        Preview.listRecords(input, form.facts(), spec, record -> found.add(record.id()));
        if (found.size() != corrections.size()) {
            throw new AutoloadException(
                    ErrorCode.COUNTS_DISAGREE,
                    "Nothing was changed: the %d replayed rows of %s read back as %d."
                            .formatted(corrections.size(), own.lineageName(), found.size()));
        }
        Map<RecordId, RecordId> originals = new HashMap<>();
        for (int i = 0; i < found.size(); i++) {
            originals.put(found.get(i), idOf(corrections.get(i)));
        }
        SelfDescribed described = own.source().described();
        return new Feed(
                new Feed.Source(
                        file,
                        file.name(),
                        file.size(),
                        own.source().modified(),
                        null,
                        form.facts(),
                        described == null ? null : described.corrected()),
                own.lineageName(),
                own.origin(),
                new Selection.Corrections(originals),
                own.strategy(),
                own.loadTime(),
                true);
    }

    private static RecordId idOf(Correction correction) {
        return new RecordId(correction.line(), correction.indexInLine());
    }
}

package dev.autoload.source;

import dev.autoload.format.delivery.Manifest;
import dev.autoload.io.FileInfo;
import dev.autoload.io.Location;
import dev.autoload.io.Scratch;
import dev.autoload.landing.DeliveryFolder;
import dev.autoload.ledger.Ledger;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Notice;
import dev.autoload.problem.Problem;
import dev.autoload.problem.Words;
import dev.autoload.spec.Application;
import dev.autoload.spec.Domain;
import dev.autoload.spec.TableId;
import dev.autoload.spec.Wildcard;
import dev.autoload.spec.project.Project;
import dev.autoload.spec.project.TableDocument;
import dev.autoload.spec.setting.Setting;
import dev.autoload.spec.source.SourceKeys;
import dev.autoload.spec.source.SourceSpec;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Gives an {@link Extractor} all that it needs for one extract of one source. Threads may share it. */
public final class Extraction {
    /** Says what to extract. The tables are the patterns of {@code --tables}, and none means all. */
    public record Request(boolean isFullRefresh, List<String> tables) {
        public static final Request ALL = new Request(false, List.of());

        public Request {
            tables = List.copyOf(tables);
        }
    }

    /** Is told what happens, from several threads. It masks the secrets in messages. */
    public interface Listener {
        void landed(TableId target, Manifest manifest);

        /** The target is null for what concerns the whole source. */
        void tell(@Nullable TableId target, Notice notice);

        void failed(@Nullable TableId target, Problem problem);

        void reached(Shipment.Step step);

        boolean wantsStop();
    }

    private final Project project;
    private final SourceSpec spec;
    private final Request request;
    private final @Nullable SourceStore store;
    private final Listener listener;
    private final Selection selection;
    private final TargetClaims claims;
    private @Nullable Path scratch;

    /** Without a store, the extraction can list tables but land nothing. */
    public Extraction(
            Project project, SourceSpec spec, Request request, @Nullable SourceStore store, Listener listener) {
        this.project = project;
        this.spec = spec;
        this.request = request;
        this.store = store;
        this.listener = listener;
        this.selection = new Selection(spec.settings().get(SourceKeys.SELECT));
        this.claims = new TargetClaims(project, spec, request.isFullRefresh());
    }

    public SourceSpec spec() {
        return spec;
    }

    public Application application() {
        return project.application();
    }

    public Domain domain() {
        return project.domain(spec.domain());
    }

    /** Tells whether the target's spec states or inherits a strategy that merges by a key. */
    public boolean mergesByStatedKey(String target) {
        TableDocument table = project.table(idOf(target));
        return table.problem().isEmpty() && table.spec().writeStrategy().isKeyed();
    }

    /** Returns the folder names of the deliveries whose rows a person has taken out of the target, or kept out of it. */
    public Set<String> withdrawnDeliveries(String target) throws IOException {
        try (Ledger ledger = Ledger.openForReading(application().localStateDir())) {
            return ledger.history().files().withdrawn(idOf(target)).stream()
                    .filter(DeliveryFolder::isManifest)
                    .map(DeliveryFolder::folderOf)
                    .collect(Collectors.toSet());
        }
    }

    public Selection selection() {
        return selection;
    }

    public Request request() {
        return request;
    }

    /** Tells whether {@code --tables} lets this run read the table. */
    public boolean wants(List<String> names, String target) {
        return request.tables().isEmpty()
                || request.tables().stream().anyMatch(pattern -> isNamedBy(pattern, names, target));
    }

    /** Tells whether one pattern of {@code --tables} means the table. */
    public boolean isNamedBy(String pattern, List<String> names, String target) {
        Wildcard wildcard = Wildcard.of(pattern);
        return names.stream().anyMatch(wildcard::matches)
                || wildcard.matches(target)
                || wildcard.matches(idOf(target).toString());
    }

    /** Returns the checkpoint of the last commit. Under {@code --full-refresh} the extractor must ignore it. */
    public Checkpoint checkpoint() throws IOException {
        return (store == null ? StateFile.read(SourceFolder.of(application(), spec.name())) : store.stored())
                .checkpoint();
    }

    public Shipment newShipment() {
        return new Shipment(this, lockedStore());
    }

    /** Returns a folder that only its owner can enter, and that goes when the run ends. */
    public synchronized Path scratch() throws IOException {
        if (scratch == null) {
            scratch = store == null
                    ? Scratch.newFolder("source").localPath().orElseThrow()
                    : store.folder().folder("scratch");
        }
        return scratch;
    }

    /** Returns a lasting folder that only its owner can enter. No commit covers it, so name its files in the notes. */
    public Path keptFolder(String name) throws IOException {
        return lockedStore().folder().folder("kept/" + name);
    }

    /** Deletes a kept folder's other files, which commits have replaced or failed extracts have left. */
    public void deleteKeptFilesExcept(String folder, Set<String> used) throws IOException {
        for (FileInfo file : Location.of(keptFolder(folder)).list()) {
            if (!used.contains(file.name())) {
                file.location().delete();
            }
        }
    }

    /** Returns the command that runs this extract, for messages. */
    public String command() {
        String env = application().env();
        return "autoload extract " + Words.shellWord(spec.name())
                + (env == null ? "" : " --env " + Words.shellWord(env));
    }

    /** Returns this source's value of a setting, or the default. */
    public <T> T setting(Setting<T> setting) {
        return spec.settings().get(setting);
    }

    /** Tells whether SIGTERM or Ctrl-C has come. The extractor should then commit what it can, and end soon. */
    public boolean wantsStop() {
        return listener.wantsStop();
    }

    public void checkNotStopped() {
        if (wantsStop()) {
            throw ErrorCode.INTERRUPTED.exception(
                    "The extract was stopped. The next one goes on from what was landed.");
        }
    }

    public void note(String message) {
        listener.tell(null, Notice.note(message));
    }

    public void warn(String message) {
        listener.tell(null, Notice.warning(message));
    }

    public void note(String target, String message) {
        listener.tell(idOf(target), Notice.note(message));
    }

    public void warn(String target, String message) {
        listener.tell(idOf(target), Notice.warning(message));
    }

    /** Reports that one table has failed. The others go on. */
    public void fail(String target, Problem problem) {
        listener.failed(idOf(target), problem);
    }

    /** Reports a failure that belongs to no one table, and lets the extract go on. */
    public void fail(Problem problem) {
        listener.failed(null, problem);
    }

    Listener listener() {
        return listener;
    }

    TableId claim(String stream, String target) throws IOException {
        claims.claim(stream, idOf(target));
        return idOf(target);
    }

    private TableId idOf(String target) {
        return new TableId(domain().name(), target);
    }

    private SourceStore lockedStore() {
        return Objects.requireNonNull(store, "a listing lands nothing");
    }
}

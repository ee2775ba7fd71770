package dev.autoload.arrival;

import dev.autoload.directory.SpecStore;
import dev.autoload.directory.WorkFolder;
import dev.autoload.intake.Rules;
import dev.autoload.io.Location;
import dev.autoload.landing.Areas;
import dev.autoload.landing.DeliveryFolder;
import dev.autoload.landing.Landed;
import dev.autoload.landing.Scanner;
import dev.autoload.ledger.Delivery;
import dev.autoload.ledger.Ledger;
import dev.autoload.ledger.Outcome;
import dev.autoload.problem.Notice;
import dev.autoload.progress.DryRunPipelineLog;
import dev.autoload.progress.PipelineLog;
import dev.autoload.progress.RunReport;
import dev.autoload.spec.Application.Area;
import dev.autoload.spec.Scope;
import dev.autoload.spec.TableId;
import dev.autoload.spec.WriteStrategy.Type;
import dev.autoload.spec.project.Project;
import dev.autoload.support.DataDirectory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A data directory with a real ledger, whose files are routed and planned but never loaded. */
public abstract class WaitingFilesFixture {
    protected static final TableId ITEM = new TableId("shop", "item");

    protected final RunReport report = new RunReport();
    protected final PipelineLog log = new DryRunPipelineLog(report);
    protected DataDirectory data;
    protected Ledger ledger;

    @BeforeEach
    void open(@TempDir Path root) throws IOException {
        data = new DataDirectory(root);
        ledger = Ledger.openForWriting(
                Files.createDirectories(project().application().localStateDir()));
    }

    @AfterEach
    void close() {
        ledger.close();
    }

    protected Project project() {
        return Project.load(Location.of(data.root()), null, Map.of(), Map.of());
    }

    protected Areas areas() {
        return new Areas(project().application());
    }

    protected FileRouter router() {
        Project project = project();
        WorkFolder work = new WorkFolder(Location.of(data.root().resolve("work")), project.application());
        return new FileRouter(new SpecStore(this::project, project), ledger, work, report);
    }

    protected List<Landed> incoming() {
        return Scanner.scan(project()).files();
    }

    protected FileRouter.Sorted sort(FileRouter.NewTables newTables) {
        FileRouter router = router();
        ChangeQueue queue = router.newChangeQueue(Scope.ALL);
        FileRouter.Sorted sorted = router.sort(incoming(), queue, newTables, false);
        queue.report();
        return sorted;
    }

    protected FileRouter.Sorted sort() {
        return sort(FileRouter.NewTables.INFER);
    }

    /** Returns the files in incoming that {@code shop.item} takes. */
    protected List<WaitingFile> queue() {
        return sort().queues().getOrDefault(ITEM, List.of());
    }

    protected Rules rules() {
        return Rules.of(project().table(ITEM), Instant.now());
    }

    protected List<PlannedFile> plan() throws IOException {
        return new TablePlanner(ledger, log, ITEM).of(queue(), rules());
    }

    /** Records the file as appended to {@code shop.item}, moves it to the archive, and returns its delivery's id. */
    protected long archive(WaitingFile file) throws IOException {
        Landed landed = file.arrival().landed();
        long delivery = file.arrival().register(ledger);
        long id = ledger.files().add(delivery, null, ITEM, file.identify());
        ledger.files().setOutcome(id, Outcome.LOADED, Type.APPEND.name());
        DeliveryFolder.move(landed.location(), areas().in(Area.ARCHIVE, landed.domain(), landed.path()));
        ledger.deliveries().setArchivePath(delivery, landed.path());
        ledger.deliveries().setState(delivery, Delivery.State.ARCHIVED);
        return delivery;
    }

    protected List<String> notices() {
        return report.notices().stream().map(Notice::message).toList();
    }
}

package dev.autoload.support;

import dev.autoload.archive.ClearValueErasure;
import dev.autoload.archive.CorrectionFiles;
import dev.autoload.archive.FileArchiver;
import dev.autoload.audit.AuditStore;
import dev.autoload.audit.AuditWriter;
import dev.autoload.directory.SpecStore;
import dev.autoload.directory.Targets;
import dev.autoload.directory.WorkFolder;
import dev.autoload.io.Hashes;
import dev.autoload.io.Location;
import dev.autoload.landing.Areas;
import dev.autoload.landing.Landed;
import dev.autoload.ledger.Delivery;
import dev.autoload.ledger.Entry;
import dev.autoload.ledger.FileIdentity;
import dev.autoload.ledger.Ledger;
import dev.autoload.ledger.LedgerFile;
import dev.autoload.ledger.Outcome;
import dev.autoload.ledger.RowCounts;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Notice;
import dev.autoload.progress.LedgerPipelineLog;
import dev.autoload.progress.PipelineLog;
import dev.autoload.progress.RunListener;
import dev.autoload.progress.RunReport;
import dev.autoload.progress.TargetRetries;
import dev.autoload.spark.SparkEngine;
import dev.autoload.spec.Application;
import dev.autoload.spec.Application.Area;
import dev.autoload.spec.TableId;
import dev.autoload.spec.project.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * An empty data directory with a real ledger, for unit tests of what happens to files after their batch. Its tables are
 * local Delta tables, and nothing in it starts Spark. A test registers it as an extension.
 */
public final class LedgerFixture implements BeforeEachCallback, AfterEachCallback {
    public static final TableId ORDERS = new TableId("shop", "order");
    private static final Instant LANDED = Instant.parse("2024-03-01T10:00:00Z");

    public final RunReport report = new RunReport();
    public Location root;
    public SpecStore specs;
    public Areas areas;
    public Ledger ledger;
    public Targets targets;
    public WorkFolder workFolder;
    private SparkEngine engine;

    @Override
    public void beforeEach(ExtensionContext context) throws IOException {
        root = Location.of(Files.createTempDirectory("ledger-fixture"));
        ledger = Ledger.openForWriting(read().application().localStateDir());
        configure("");
    }

    @Override
    public void afterEach(ExtensionContext context) throws IOException {
        targets.close();
        ledger.close();
        root.deleteTree();
    }

    /** Sets the application's settings, which are given as the members of a YAML flow mapping. */
    public void configure(String settings) throws IOException {
        write("metadata/application.sl.yml", "version: 1\napplication: {" + settings + "}\n");
        specs = new SpecStore(this::read, read());
        Application application = specs.project().application();
        areas = new Areas(application);
        engine = new SparkEngine(application);
        targets = new Targets(engine);
        workFolder = new WorkFolder(root.resolve("work"), application);
    }

    private Project read() {
        return Project.load(root, null, Map.of(), Map.of());
    }

    public Location write(String path, String text) throws IOException {
        Location file = root.resolve(path);
        file.replace(Location.Content.of(text));
        Files.setLastModifiedTime(file.localPath().orElseThrow(), FileTime.from(LANDED));
        return file;
    }

    /** Returns the paths of the area's files, each with its domain. */
    public List<String> filesIn(Area area) throws IOException {
        return areas.list(area).stream().map(Landed::toString).sorted().toList();
    }

    /** Puts a file of {@link #ORDERS} into ingesting, and records it as a batch with this outcome would. */
    public LedgerFile ingest(String name, String text, Outcome outcome) throws IOException {
        Location place = write("datasets/ingesting/shop/" + name, text);
        long delivery = ledger.deliveries().open("shop", name, place.size(), LANDED, 1);
        long id = ledger.files()
                .add(delivery, null, ORDERS, new FileIdentity(null, null, name, name, Hashes.of(place), place.size()));
        boolean failed = outcome == Outcome.FAILED;
        ledger.files().setOutcome(id, outcome, failed ? null : "APPEND");
        ErrorCode code = failed ? ErrorCode.IO_FAILED : null;
        ledger.entries()
                .add(new Entry(
                        0, id, LANDED, outcome, RowCounts.NONE, code, failed ? "It is torn." : "success", null, null));
        return ledger.files().get(id);
    }

    /** Ingests a file, and moves it on to the archive or to unresolved. */
    public LedgerFile settle(String name, String text, Outcome outcome) throws IOException {
        LedgerFile file = ingest(name, text, outcome);
        archiver().settle();
        return file;
    }

    public Delivery deliveryOf(LedgerFile file) {
        return ledger.deliveries().get(file.deliveryId());
    }

    public List<String> notices() {
        return report.notices().stream().map(Notice::message).toList();
    }

    public PipelineLog log() {
        return new LedgerPipelineLog(report, ledger);
    }

    public CorrectionFiles corrections() {
        return new CorrectionFiles(areas, ledger, workFolder);
    }

    public AuditWriter audit(RunListener listener) {
        Application application = areas.application();
        TargetRetries retries = new TargetRetries(application, listener);
        return new AuditWriter(
                application, ledger, new AuditStore(targets, ledger, engine, workFolder, retries), listener);
    }

    public FileArchiver archiver() {
        return archiver(RunListener.NONE);
    }

    public FileArchiver archiver(RunListener listener) {
        AuditWriter audit = audit(listener);
        ClearValueErasure erasure = new ClearValueErasure(areas.application(), ledger, targets, audit, log(), report);
        return new FileArchiver(areas, ledger, audit, erasure, report, listener);
    }

    /** Returns a listener that throws an {@link Error} at this step, which nothing in a run catches. */
    public static RunListener crashingAt(RunListener.Step fatal) {
        return new RunListener() {
            @Override
            public void reached(Step step) {
                if (step == fatal) {
                    throw new Error("crashed at " + step);
                }
            }
        };
    }
}

package dev.autoload.app;

import dev.autoload.archive.ArchivedFiles;
import dev.autoload.archive.ClearValueErasure;
import dev.autoload.archive.CorrectionFiles;
import dev.autoload.archive.FailedFileAdvice;
import dev.autoload.archive.FileArchiver;
import dev.autoload.archive.Journal;
import dev.autoload.archive.ReplayFiles;
import dev.autoload.arrival.BatchSplitter;
import dev.autoload.arrival.FailedFiles;
import dev.autoload.arrival.FileRouter;
import dev.autoload.arrival.GrownFiles;
import dev.autoload.audit.AuditStore;
import dev.autoload.audit.AuditWriter;
import dev.autoload.batch.BatchBuilder;
import dev.autoload.batch.BatchExecutor;
import dev.autoload.batch.BatchFinisher;
import dev.autoload.batch.BatchReporter;
import dev.autoload.batch.ChangeArchive;
import dev.autoload.batch.FileRemover;
import dev.autoload.batch.HistoryRewrite;
import dev.autoload.batch.SideFiles;
import dev.autoload.change.SourceChanges;
import dev.autoload.correct.ColumnRenames;
import dev.autoload.correct.FilePurge;
import dev.autoload.correct.PipelineControl;
import dev.autoload.correct.Rebuild;
import dev.autoload.correct.Replay;
import dev.autoload.correct.ReplayPlanner;
import dev.autoload.correct.ReplayReader;
import dev.autoload.correct.Unload;
import dev.autoload.correct.UnresolvedFiles;
import dev.autoload.directory.SpecStore;
import dev.autoload.directory.Targets;
import dev.autoload.directory.WorkFolder;
import dev.autoload.feed.ArchiveFeeds;
import dev.autoload.feed.FeedConverter;
import dev.autoload.io.Location;
import dev.autoload.landing.Areas;
import dev.autoload.ledger.Ledger;
import dev.autoload.load.BatchGuards;
import dev.autoload.load.BatchLoader;
import dev.autoload.load.FileMover;
import dev.autoload.load.IdleTables;
import dev.autoload.load.JointLoader;
import dev.autoload.load.LoadPlanner;
import dev.autoload.load.LoadReporter;
import dev.autoload.load.Loader;
import dev.autoload.load.RelatedTables;
import dev.autoload.load.SpecDrafter;
import dev.autoload.load.SpecInference;
import dev.autoload.load.TableLoader;
import dev.autoload.maintain.ArchiveRetention;
import dev.autoload.maintain.Maintenance;
import dev.autoload.maintain.TableUpkeep;
import dev.autoload.preview.BatchPreviewer;
import dev.autoload.preview.Forecast;
import dev.autoload.progress.PipelineLog;
import dev.autoload.progress.RunListener;
import dev.autoload.progress.RunReport;
import dev.autoload.progress.TargetRetries;
import dev.autoload.recover.AuditRestore;
import dev.autoload.recover.HalfWrittenFiles;
import dev.autoload.recover.InterruptedMoves;
import dev.autoload.recover.LedgerRestore;
import dev.autoload.recover.Recovery;
import dev.autoload.recover.UnfinishedArchiving;
import dev.autoload.recover.UnfinishedBatches;
import dev.autoload.spark.SparkEngine;
import dev.autoload.spec.Application;
import dev.autoload.table.TableOpener;

/**
 * Wires the parts of the program together, and hands each command the service that it needs. All that differs between a
 * run and a dry run is in the two subclasses.
 */
public abstract sealed class Services permits RunServices, DryRunServices {
    final SpecStore specs;
    final Application application;
    final RunListener listener;
    final SparkEngine engine;
    final WorkFolder workFolder;
    final Ledger ledger;
    final Targets targets;
    final Areas areas;
    final AuditWriter audit;
    final RunReport report = new RunReport();

    Services(SpecStore specs, RunListener listener, SparkEngine engine, Location workFolder, Ledger ledger) {
        this.specs = specs;
        this.application = specs.application();
        this.listener = listener;
        this.engine = engine;
        this.workFolder = new WorkFolder(workFolder, application);
        this.ledger = ledger;
        this.targets = new Targets(engine);
        this.areas = new Areas(application);
        this.audit = new AuditWriter(application, ledger, auditStore(), listener);
    }

    abstract PipelineLog log();

    abstract BatchExecutor executor();

    abstract FileMover mover();

    abstract FailedFileAdvice advice();

    abstract BatchReporter batchReporter();

    // These services load files.

    public Loader loader(Loader.Options options) {
        LoadPlanner planner = new LoadPlanner(
                builder(), guards(), rewrites(), areas, new LoadReporter(report, batchReporter(), advice()));
        BatchLoader batches = new BatchLoader(executor(), planner, remover(), ledger, application);
        TableLoader tableLoader = new TableLoader(
                specs,
                ledger,
                tables(),
                new BatchSplitter(ledger, areas),
                new JointLoader(batches, inference()),
                log(),
                report,
                listener);
        return new Loader(
                specs,
                report,
                router(),
                mover(),
                new RelatedTables(specs, targets),
                tableLoader,
                idleTables(),
                executor(),
                options);
    }

    public SpecDrafter specDrafter() {
        return new SpecDrafter(specs, areas, router(), inference(), report);
    }

    public Forecast forecast() {
        return new Forecast(router(), log(), new BatchPreviewer(engine, targets, ledger, guards(), workFolder));
    }

    private BatchGuards guards() {
        return new BatchGuards(specs, ledger, areas, archivedFiles());
    }

    public GrownFiles grownFiles() {
        return new GrownFiles(ledger, areas, report, listener);
    }

    IdleTables idleTables() {
        return new IdleTables(specs, ledger, tables(), log(), report);
    }

    private FileRouter router() {
        return new FileRouter(specs, ledger, workFolder, report);
    }

    private SpecInference inference() {
        return new SpecInference(new FeedConverter(engine, listener), areas);
    }

    // These services correct what was loaded.

    public Replay replay() {
        ReplayReader reader = new ReplayReader(ledger, workFolder, corrections(), archiveFeeds(), builder());
        ReplayPlanner planner =
                new ReplayPlanner(ledger, areas, corrections(), archiveFeeds(), builder(), rewrites(), report);
        return new Replay(ledger, areas, tables(), reader, planner, builder(), executor(), batchReporter(), report);
    }

    public Rebuild rebuild() {
        return new Rebuild(tables(), ledger, archiveFeeds(), builder(), executor(), batchReporter(), report, log());
    }

    public Unload unload() {
        return new Unload(tables(), ledger, archiveFeeds(), remover(), executor(), log(), report);
    }

    public FilePurge purge() {
        return new FilePurge(specs, areas, ledger, targets, corrections(), audit, report);
    }

    public UnresolvedFiles unresolvedFiles() {
        return new UnresolvedFiles(areas, ledger, audit, archiver(), new FailedFiles(ledger, areas), report);
    }

    public ColumnRenames columnRenames() {
        return new ColumnRenames(specs, new FailedFiles(ledger, areas), workFolder, report);
    }

    public PipelineControl pipelineControl() {
        return new PipelineControl(specs, areas, ledger, tables(), unresolvedFiles(), auditRestore(), log());
    }

    public ClearValueErasure erasure() {
        return new ClearValueErasure(application, ledger, targets, audit, log(), report);
    }

    // These services keep the data directory in order.

    public Maintenance maintenance() {
        TableUpkeep upkeep = new TableUpkeep(ledger, targets, workFolder);
        ArchiveRetention retention = new ArchiveRetention(areas, ledger, corrections(), grownFiles());
        return new Maintenance(application, ledger, upkeep, retention, grownFiles(), report, listener);
    }

    Recovery recovery() {
        return new Recovery(
                new HalfWrittenFiles(application, ledger, targets, corrections(), workFolder),
                new LedgerRestore(areas, ledger, journal(), targets, auditRestore(), log(), report),
                new InterruptedMoves(areas, ledger, specs),
                new UnfinishedBatches(specs, ledger, finisher(), log(), report),
                new UnfinishedArchiving(areas, ledger, audit, archiver(), corrections(), report));
    }

    private AuditRestore auditRestore() {
        return new AuditRestore(specs, ledger, targets, auditStore(), corrections());
    }

    // The services above share these parts.

    private TableOpener tables() {
        return new TableOpener(specs, ledger, targets, retries(), log(), workFolder);
    }

    private BatchBuilder builder() {
        ChangeArchive changeArchive = new ChangeArchive(ledger, archiveFeeds(), log());
        FeedConverter converter = new FeedConverter(engine, listener);
        return new BatchBuilder(
                converter, new SourceChanges(ledger, areas), changeArchive, archivedFiles(), ledger, log(), report);
    }

    private HistoryRewrite.Factory rewrites() {
        return new HistoryRewrite.Factory(builder(), archiveFeeds(), ledger);
    }

    private FileRemover remover() {
        return new FileRemover(ledger, rewrites(), engine, executor(), batchReporter(), report);
    }

    BatchFinisher finisher() {
        return new BatchFinisher(ledger, targets, specs, sideFiles(), log(), report, listener);
    }

    SideFiles sideFiles() {
        return new SideFiles(specs, ledger, journal(), corrections(), replayFiles(), log(), listener);
    }

    FileArchiver archiver() {
        return new FileArchiver(areas, ledger, audit, erasure(), report, listener);
    }

    ReplayFiles replayFiles() {
        return new ReplayFiles(areas, ledger, log(), report, listener);
    }

    private ArchiveFeeds.Factory archiveFeeds() {
        return (spec, forced) -> new ArchiveFeeds(ledger, areas, workFolder, spec, forced);
    }

    private ArchivedFiles archivedFiles() {
        return new ArchivedFiles(areas, ledger, workFolder);
    }

    private CorrectionFiles corrections() {
        return new CorrectionFiles(areas, ledger, workFolder);
    }

    private Journal journal() {
        return new Journal(application, ledger);
    }

    private AuditStore auditStore() {
        return new AuditStore(targets, ledger, engine, workFolder, retries());
    }

    TargetRetries retries() {
        return new TargetRetries(application, listener);
    }
}

package dev.autoload.spark;

import dev.autoload.convert.task.ThreadRunner;
import dev.autoload.io.HadoopSettings;
import dev.autoload.io.Location;
import dev.autoload.io.Scratch;
import dev.autoload.problem.AutoloadException;
import dev.autoload.rows.RowJobs;
import dev.autoload.rows.merge.ParquetRowEngine;
import dev.autoload.spec.Application;
import java.io.IOException;
import java.util.Map;
import java.util.UUID;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/** Starts Spark only when something needs it. All engines of a process share the context that the first configures. */
public final class SparkEngine {
    private static final String ALL_CORES = "local[*]";
    private static final Object CONTEXT_LOCK = new Object();

    private static @Nullable JavaSparkContext context;

    private final Application application;
    private final boolean mayUseCluster;
    private @Nullable SparkSession session;

    /** Finding that a cluster is down takes a minute, so it is found once. */
    private @Nullable AutoloadException clusterFailure;

    public SparkEngine(Application application) {
        this(application, true);
    }

    private SparkEngine(Application application, boolean mayUseCluster) {
        this.application = application;
        this.mayUseCluster = mayUseCluster;
    }

    /** Returns an engine that runs its tasks in this process, even when the settings name a cluster. */
    public static SparkEngine onThisMachine(Application application) {
        return new SparkEngine(application, false);
    }

    /** Starts Spark in the background, if the settings name a master and so every load needs it. */
    public void warmUp() {
        if (hasStatedMaster()) {
            inBackground(this::context);
        }
    }

    /** A failure comes again, and is reported, when a load needs Spark. */
    static void inBackground(Runnable start) {
        Thread starter = new Thread(start, "spark-start");
        starter.setUncaughtExceptionHandler((thread, failure) -> {});
        starter.setDaemon(true);
        starter.start();
    }

    public Application application() {
        return application;
    }

    /** Returns the jobs that work on stored rows. They run on the cluster if the settings name one, and else on threads. */
    public RowJobs jobs() {
        // A merge has few tasks in each step, and one more thread keeps the cores busy while the last of them end.
        int threads = Runtime.getRuntime().availableProcessors() + 1;
        return new RowJobs(
                hasStatedMaster() ? new SparkRunner(this, bytes -> {}) : new ThreadRunner(threads, bytes -> {}));
    }

    public ParquetRowEngine rowEngine() {
        return new ParquetRowEngine(jobs(), statement -> Statements.execute(this, statement));
    }

    /** Returns a new folder that tasks can read, for a command that holds no lock. The caller deletes it. */
    Location temporaryFolder(String purpose) throws IOException {
        return isLocal(master())
                ? Scratch.newFolder(purpose)
                : application.datasets().resolve(".autoload/" + purpose + "-" + UUID.randomUUID());
    }

    /** Tells whether tasks run in this process. */
    private static boolean isLocal(String master) {
        return master.startsWith("local") && !master.startsWith("local-cluster");
    }

    boolean hasStatedMaster() {
        return System.getProperty("spark.master") != null
                || application.sparkProperties().containsKey("spark.master");
    }

    private String master() {
        String stated = System.getProperty(
                "spark.master", application.sparkProperties().getOrDefault("spark.master", ALL_CORES));
        return mayUseCluster || isLocal(stated) ? stated : ALL_CORES;
    }

    JavaSparkContext context() {
        synchronized (CONTEXT_LOCK) {
            if (context == null || context.sc().isStopped()) {
                context = isLocal(master())
                        ? new JavaSparkContext(SparkContext.getOrCreate(configuration()))
                        : joinCluster();
            }
            return context;
        }
    }

    private JavaSparkContext joinCluster() {
        if (clusterFailure != null) {
            throw clusterFailure;
        }
        try {
            return Cluster.join(configuration());
        } catch (AutoloadException failure) {
            clusterFailure = failure;
            throw failure;
        }
    }

    public synchronized boolean hasStartedSql() {
        return session != null;
    }

    /** Starts Spark SQL, which takes seconds. */
    synchronized SparkSession session() {
        if (session == null) {
            // The general builder finds this one by Scala's reflection, which is slow to start.
            SparkSession started = org.apache.spark.sql.classic.SparkSession.builder()
                    .sparkContext(context().sc())
                    .getOrCreate()
                    .newSession();
            LocalCatalog.install(this, started);
            for (Map.Entry<String, String> setting :
                    application.sparkProperties().entrySet()) {
                if (started.conf().isModifiable(setting.getKey())) {
                    started.conf().set(setting.getKey(), setting.getValue());
                }
            }
            session = started;
        }
        // Spark takes its SQL settings from the calling thread's session, and otherwise its defaults.
        SparkSession.setActiveSession(session);
        return session;
    }

    private SparkConf configuration() {
        SparkConf conf = new SparkConf();
        application.sparkProperties().forEach(conf::setIfMissing);
        HadoopSettings.DEFAULTS.forEach((name, value) -> conf.setIfMissing(HadoopSettings.PREFIX + name, value));
        conf.setMaster(master())
                // Kryo, which many clusters set for all jobs, cannot read the records that tasks return.
                .set("spark.serializer", "org.apache.spark.serializer.JavaSerializer")
                .setIfMissing("spark.app.name", "autoload")
                .setIfMissing("spark.ui.enabled", "false")
                .setIfMissing("spark.ui.showConsoleProgress", "false")
                .setIfMissing("spark.sql.extensions", "io.delta.sql.DeltaSparkSessionExtension")
                .setIfMissing("spark.sql.catalog.spark_catalog", "org.apache.spark.sql.delta.catalog.DeltaCatalog")
                .setIfMissing("spark.sql.warehouse.dir", Scratch.folder().toUri() + "warehouse")
                .setIfMissing("spark.sql.session.timeZone", "UTC")
                .setIfMissing("spark.sql.datetime.java8API.enabled", "true")
                .setIfMissing("spark.sql.parquet.outputTimestampType", "TIMESTAMP_MICROS")
                .setIfMissing("spark.sql.parquet.datetimeRebaseModeInRead", "CORRECTED")
                .setIfMissing("spark.sql.parquet.datetimeRebaseModeInWrite", "CORRECTED")
                .setIfMissing("spark.sql.artifact.isolation.enabled", "false")
                // A process that watches for months must not keep the history of its jobs.
                .setIfMissing("spark.ui.retainedJobs", "10")
                .setIfMissing("spark.ui.retainedStages", "10")
                .setIfMissing("spark.sql.ui.retainedExecutions", "5");
        if (isLocal(master())) {
            int cores = Runtime.getRuntime().availableProcessors();
            conf.setIfMissing("spark.driver.host", "127.0.0.1")
                    .setIfMissing("spark.driver.bindAddress", "127.0.0.1")
                    .setIfMissing("spark.local.dir", Scratch.folder().toString())
                    .setIfMissing("spark.sql.shuffle.partitions", String.valueOf(cores * 4))
                    .setIfMissing("spark.databricks.delta.snapshotPartitions", "1");
        }
        return conf;
    }
}

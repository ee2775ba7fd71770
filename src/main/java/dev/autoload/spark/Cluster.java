package dev.autoload.spark;

import dev.autoload.problem.ErrorCode;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.JavaSparkContext;

/** Starts Spark with executors in other processes. */
final class Cluster {
    private static final String PATIENCE = "spark.autoload.executorWait";

    private Cluster() {}

    /** Returns once an executor has run a task. Left alone, Spark would wait for one for ever, and in silence. */
    static JavaSparkContext join(SparkConf conf) {
        conf.set("spark.jars", ExecutorJars.with(conf.get("spark.jars", "")))
                // As the launcher does here: the locale decodes file names, and nested records take stack.
                .setIfMissing("spark.executorEnv.LC_ALL", "C.UTF-8")
                .setIfMissing("spark.executor.defaultJavaOptions", "-Xss4m");
        JavaSparkContext context = null;
        try {
            long seconds = conf.getTimeAsSeconds(PATIENCE, "300s");
            context = new JavaSparkContext(SparkContext.getOrCreate(conf));
            context.parallelize(List.of(0), 1).countAsync().get(seconds, TimeUnit.SECONDS);
            return context;
        } catch (Exception failure) {
            if (context != null) {
                context.stop();
            }
            if (failure instanceof InterruptedException) {
                Thread.currentThread().interrupt();
            }
            String advice = failure instanceof TimeoutException
                    ? "gave no executor in time. Free some cores and memory there, or raise " + PATIENCE + "."
                    : "could not be used. Check that its master is up, that it runs Spark "
                            + org.apache.spark.package$.MODULE$.SPARK_VERSION_SHORT()
                            + ", and that its workers can reach this machine. Spark said: "
                            + String.valueOf(failure.getMessage())
                                    .lines()
                                    .findFirst()
                                    .orElse("");
            throw ErrorCode.IO_FAILED.exception(
                    "The Spark cluster " + conf.get("spark.master") + " " + advice, failure);
        }
    }
}

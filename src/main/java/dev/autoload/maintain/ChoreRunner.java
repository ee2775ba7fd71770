package dev.autoload.maintain;

import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Problem;
import dev.autoload.progress.Failures;
import dev.autoload.progress.RunListener;
import dev.autoload.progress.RunReport;
import dev.autoload.spec.Application;
import dev.autoload.spec.TableId;
import dev.autoload.spec.setting.Setting;
import dev.autoload.target.UpkeepPlan;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.io.function.IORunnable;

/** Hands each plan of one maintenance to an executor, and keeps count. A chore that fails holds back no other. */
final class ChoreRunner {
    private final IOConsumer<UpkeepPlan> executor;
    private final Application application;
    private final RunReport report;
    private final RunListener listener;
    private final List<Chore.Done> done = new ArrayList<>();

    ChoreRunner(IOConsumer<UpkeepPlan> executor, Application application, RunReport report, RunListener listener) {
        this.executor = executor;
        this.application = application;
        this.report = report;
        this.listener = listener;
    }

    /** Returns the moment before which things expire, or nothing if the user has not set this retention. */
    Optional<Instant> cutoff(Setting<Duration> retention) {
        return application.settings().find(retention).map(Instant.now()::minus);
    }

    /** Reports a failure of the work, and does not start it once the command is asked to stop. */
    void attempt(Object subject, IORunnable work) {
        try {
            listener.checkNotStopped();
            work.run();
        } catch (IOException | RuntimeException failure) {
            Problem problem = Failures.explain(failure, application);
            report.fail(problem.code() == ErrorCode.INTERRUPTED ? "" : subject, problem);
        }
    }

    void execute(UpkeepPlan plan) throws IOException {
        executor.accept(plan);
    }

    void executeAndCount(Object subject, Chore chore, UpkeepPlan plan) throws IOException {
        execute(plan);
        count(subject, chore, plan.count(), plan.bytes());
    }

    void count(Object subject, Chore chore, long count, long bytes) {
        if (count > 0) {
            done.add(new Chore.Done(subject.toString(), chore, count, bytes));
        }
    }

    void warn(TableId table, String message) {
        report.warn(table, message);
    }

    List<Chore.Done> done() {
        return List.copyOf(done);
    }
}

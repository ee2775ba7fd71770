package dev.autoload.support;

import dev.autoload.progress.RunListener;
import dev.autoload.progress.RunListener.Step;
import java.util.concurrent.atomic.AtomicBoolean;

/** Does something to a run from outside, the first time that it reaches a step. */
public final class At implements RunListener {
    @FunctionalInterface
    public interface Action {
        void run() throws Exception;
    }

    private final Step step;
    private final Action action;
    private final AtomicBoolean isDone = new AtomicBoolean();
    private final boolean stops;

    private At(Step step, Action action, boolean stops) {
        this.step = step;
        this.action = action;
        this.stops = stops;
    }

    public static At step(Step step, Action action) {
        return new At(step, action, false);
    }

    /** As SIGTERM does. */
    public static At stop(Step step) {
        return new At(step, () -> {}, true);
    }

    @Override
    public void reached(Step now) {
        try {
            if (now == step && isDone.compareAndSet(false, true)) {
                action.run();
            }
        } catch (Exception failure) {
            throw new AssertionError(failure);
        }
    }

    @Override
    public boolean wantsStop() {
        return stops && isDone.get();
    }
}

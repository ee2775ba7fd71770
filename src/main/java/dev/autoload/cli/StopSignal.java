package dev.autoload.cli;

import dev.autoload.progress.RunListener;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Turns SIGTERM and Ctrl-C into a wish to stop, from the moment that a run first asks; a second signal ends the process
 * at once. A shutdown hook would not do: Spark's own would stop the context under a commit.
 */
final class StopSignal implements RunListener {
    private static final int KILLED_BY_SIGNAL = 143;
    private static final String HANDLER = "sun.misc.SignalHandler";

    private final AtomicInteger received = new AtomicInteger();
    private boolean isListening;

    @Override
    public synchronized boolean wantsStop() {
        if (!isListening) {
            isListening = true;
            listen();
        }
        return received.get() > 0;
    }

    /** Does the slow part of listening, and changes nothing. */
    void prepare() {
        try {
            handler();
        } catch (ClassNotFoundException noSignals) {
            // There is then nothing to prepare.
        }
    }

    // This uses reflection, since javac's --release hides sun.misc.
    private void listen() {
        try {
            Class<?> signal = Class.forName("sun.misc.Signal");
            for (String name : List.of("TERM", "INT")) {
                signal.getMethod("handle", signal, Class.forName(HANDLER))
                        .invoke(null, signal.getConstructor(String.class).newInstance(name), handler());
            }
        } catch (ReflectiveOperationException noSignals) {
            // A signal then ends the process at once, which the next run recovers from.
        }
    }

    private Object handler() throws ClassNotFoundException {
        InvocationHandler onSignal = (proxy, method, arguments) -> {
            if (received.incrementAndGet() > 1) {
                Runtime.getRuntime().halt(KILLED_BY_SIGNAL);
            }
            return null;
        };
        Class<?> handler = Class.forName(HANDLER);
        return Proxy.newProxyInstance(handler.getClassLoader(), new Class<?>[] {handler}, onSignal);
    }
}

package dev.autoload.cli;

import dev.autoload.run.Observer;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Turns SIGTERM and Ctrl-C into a wish to stop, from the moment that a run first asks; a second signal ends the process
 * at once. A shutdown hook would not do: Spark's own would stop the context under a commit.
 */
final class StopSignal implements Observer {
    private static final int KILLED_BY_SIGNAL = 143;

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

    // By reflection, since javac's --release hides sun.misc.
    private void listen() {
        InvocationHandler onSignal = (proxy, method, arguments) -> {
            if (received.incrementAndGet() > 1) {
                Runtime.getRuntime().halt(KILLED_BY_SIGNAL);
            }
            return null;
        };
        try {
            Class<?> signal = Class.forName("sun.misc.Signal");
            Class<?> handler = Class.forName("sun.misc.SignalHandler");
            Object proxy = Proxy.newProxyInstance(handler.getClassLoader(), new Class<?>[] {handler}, onSignal);
            for (String name : List.of("TERM", "INT")) {
                signal.getMethod("handle", signal, handler)
                        .invoke(null, signal.getConstructor(String.class).newInstance(name), proxy);
            }
        } catch (ReflectiveOperationException noSignals) {
            // A signal then ends the process at once, which the next run recovers from.
        }
    }
}

package dev.autoload.acceptance.cluster;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.regex.Pattern;

/** Passes HTTP on to a server on loopback, and acts just before a chosen request gets there. */
final class Tripwire implements AutoCloseable {
    private final ServerSocket listener = new ServerSocket(0, 200, InetAddress.getLoopbackAddress());
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private Pattern request;
    private Callable<Boolean> action;

    Tripwire(int serverPort) throws IOException {
        threads.execute(() -> {
            try {
                while (true) {
                    Socket client = listener.accept();
                    Socket server = new Socket(InetAddress.getLoopbackAddress(), serverPort);
                    threads.execute(() -> pass(client, server));
                    threads.execute(() -> pass(server, client));
                }
            } catch (IOException closed) {
                // The test is over.
            }
        });
    }

    int port() {
        return listener.getLocalPort();
    }

    /** Once. The action returns whether the request still goes through. */
    synchronized void before(String requestLine, Callable<Boolean> action) {
        this.request = Pattern.compile(requestLine);
        this.action = action;
    }

    private synchronized boolean allows(String bytes) throws Exception {
        if (request == null || !request.matcher(bytes).lookingAt()) {
            return true;
        }
        request = null;
        return action.call();
    }

    private void pass(Socket from, Socket to) {
        byte[] buffer = new byte[1 << 16];
        try (from;
                to) {
            to.setTcpNoDelay(true);
            int count;
            while ((count = from.getInputStream().read(buffer)) > 0
                    && allows(new String(buffer, 0, Math.min(count, 1000), StandardCharsets.ISO_8859_1))) {
                to.getOutputStream().write(buffer, 0, count);
            }
        } catch (Exception hungUp) {
            // Both ends find the connection closed.
        }
    }

    @Override
    public void close() throws IOException {
        listener.close();
        threads.shutdownNow();
    }
}

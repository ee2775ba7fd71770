package dev.autoload.acceptance.targets;

import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Pattern;

/** A loopback proxy that hangs up on the first client to send COMMIT. The server gets that late, or never. */
final class CommitCutter implements Closeable {
    private static final Pattern COMMIT = Pattern.compile("COMMIT(?!T)");
    /** Longer than the pause before a retry, so that the client asks after its batch first. */
    private static final long DELAY_MILLIS = 1500;

    private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final AtomicBoolean hasCut = new AtomicBoolean();
    private final boolean delivers;

    @FunctionalInterface
    private interface Job {
        void run() throws IOException, InterruptedException;
    }

    CommitCutter(int serverPort, boolean delivers) throws IOException {
        this.delivers = delivers;
        start(() -> {
            while (!listener.isClosed()) {
                Socket client = listener.accept();
                Socket server = new Socket(InetAddress.getLoopbackAddress(), serverPort);
                start(() -> server.getInputStream().transferTo(client.getOutputStream()));
                start(() -> forward(client, server));
            }
        });
    }

    private void forward(Socket client, Socket server) throws IOException, InterruptedException {
        try (client;
                server) {
            byte[] bytes = new byte[1 << 16];
            for (int count = client.getInputStream().read(bytes);
                    count > 0;
                    count = client.getInputStream().read(bytes)) {
                if (COMMIT.matcher(new String(bytes, 0, count, StandardCharsets.ISO_8859_1))
                                .find()
                        && !hasCut.getAndSet(true)) {
                    client.close();
                    Thread.sleep(DELAY_MILLIS);
                    server.getOutputStream().write(bytes, 0, delivers ? count : 0);
                    return;
                }
                server.getOutputStream().write(bytes, 0, count);
            }
        }
    }

    private static void start(Job job) {
        Thread thread = new Thread(() -> {
            try {
                job.run();
            } catch (IOException | InterruptedException hungUp) {
                // A closed socket is how each of these threads ends.
            }
        });
        thread.setDaemon(true);
        thread.start();
    }

    int port() {
        return listener.getLocalPort();
    }

    boolean hasCut() {
        return hasCut.get();
    }

    @Override
    public void close() throws IOException {
        listener.close();
    }
}

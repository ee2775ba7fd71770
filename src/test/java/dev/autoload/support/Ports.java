package dev.autoload.support;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.BindException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.ArrayList;
import java.util.List;

/**
 * Loopback ports for servers that must be told their number. Asking the system for port 0 and letting it go will not
 * do: it may give that number again, to the next caller or to an outgoing connection, before the server binds it.
 */
public final class Ports {
    private static final int FIRST = 20_000;
    /** Linux, macOS and Windows choose no port below this one by themselves. */
    private static final int FIRST_EPHEMERAL = 32_768;

    /** Holding a number's UDP port leaves its TCP port to the server, and tells every other JVM that it is taken. */
    private static final List<DatagramSocket> CLAIMS = new ArrayList<>();

    private Ports() {}

    /** One that nothing listens on, and that no other test gets while this JVM lives. */
    public static synchronized int reserve() {
        InetAddress loopback = InetAddress.getLoopbackAddress();
        for (int port = FIRST; port < FIRST_EPHEMERAL; port++) {
            try {
                CLAIMS.add(new DatagramSocket(port, loopback));
                new ServerSocket(port, 1, loopback).close();
                return port;
            } catch (BindException taken) {
                // Another test or program has it.
            } catch (IOException failure) {
                throw new UncheckedIOException(failure);
            }
        }
        throw new IllegalStateException("Every port from " + FIRST + " to " + FIRST_EPHEMERAL + " is taken.");
    }
}

package dev.autoload.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PortsTest {
    @Test
    void givesNoPortTwice() {
        List<Integer> ports = Stream.generate(Ports::reserve).limit(400).toList();

        assertThat(ports).doesNotHaveDuplicates();
    }

    @Test
    void leavesThePortToItsServer() throws IOException {
        int port = Ports.reserve();

        try (ServerSocket server = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
            assertThat(server.getLocalPort()).isEqualTo(port);
        }
    }
}

package dev.autoload.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.autoload.support.Seeds;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.Arrays;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.io.input.BrokenInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ReadAheadStreamTest {
    @RegisterExtension
    final Seeds seeds = new Seeds();

    @Test
    void givesTheBytesOfItsSourceInReadsOfAnySize() throws IOException {
        for (int seed : seeds.first(8)) {
            Random random = new Random(seed);
            byte[] content = randomBytes(random, seed == 0 ? 2 << 20 : random.nextInt(7 << 20));
            ByteArrayInputStream source = new ByteArrayInputStream(content);
            ByteArrayOutputStream read = new ByteArrayOutputStream();
            byte[] buffer = new byte[400_000];
            try (ReadAheadStream in = new ReadAheadStream(source, () -> content.length - source.available())) {
                for (int count; (count = in.read(buffer, 0, 1 + random.nextInt(buffer.length))) >= 0; ) {
                    read.write(buffer, 0, count);
                    assertThat(in.progress()).isGreaterThanOrEqualTo(read.size());
                }
                assertThat(in.read()).isEqualTo(-1);
            }
            assertThat(Arrays.mismatch(read.toByteArray(), content)).isEqualTo(-1);
        }
    }

    @Test
    void throwsTheFailureOfItsSourceAfterAllBytesBeforeIt() throws IOException {
        byte[] content = randomBytes(new Random(1), 1_500_000);
        IOException failure = new IOException("The disk is gone");
        InputStream source = new SequenceInputStream(new ByteArrayInputStream(content), new BrokenInputStream(failure) {
            @Override
            public void close() {}
        });
        try (InputStream in = new ReadAheadStream(source, () -> 0)) {
            assertThat(Arrays.mismatch(in.readNBytes(content.length), content)).isEqualTo(-1);
            assertThatThrownBy(in::read).isSameAs(failure);
        }
    }

    @Test
    void startsAThreadOnlyAfterTheHeadAndEndsItOnClosing() throws IOException {
        Set<Thread> readers = ConcurrentHashMap.newKeySet();
        InputStream source = new ByteArrayInputStream(new byte[20 << 20]) {
            @Override
            public synchronized int read(byte[] target, int offset, int length) {
                readers.add(Thread.currentThread());
                return super.read(target, offset, length);
            }
        };
        try (InputStream in = new ReadAheadStream(source, () -> 0)) {
            in.readNBytes(100_000);
            assertThat(readers).containsExactly(Thread.currentThread());
            in.readNBytes(2 << 20);
        }
        readers.remove(Thread.currentThread());
        assertThat(readers).hasSize(1).noneMatch(Thread::isAlive);
    }

    private static byte[] randomBytes(Random random, int length) {
        byte[] bytes = new byte[length];
        random.nextBytes(bytes);
        return bytes;
    }
}

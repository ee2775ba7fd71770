package dev.autoload.source.log;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.apache.kafka.connect.runtime.WorkerConfig;
import org.apache.kafka.connect.storage.MemoryOffsetBackingStore;

/** Tells the engine where to start: at the offset in its settings. Public since the engine makes it by name. */
public final class FixedOffsetStore extends MemoryOffsetBackingStore {
    /** This setting holds the connector's offset, as JSON. */
    static final String SETTING = "offset.storage.given";

    private String offset = "";

    @Override
    public void configure(WorkerConfig settings) {
        offset = String.valueOf(settings.originals().get(SETTING));
    }

    @Override
    public Future<Map<ByteBuffer, ByteBuffer>> get(Collection<ByteBuffer> partitions) {
        Map<ByteBuffer, ByteBuffer> offsets = new HashMap<>();
        partitions.forEach(
                partition -> offsets.put(partition, ByteBuffer.wrap(offset.getBytes(StandardCharsets.UTF_8))));
        return CompletableFuture.completedFuture(offsets);
    }

    @Override
    public Set<Map<String, Object>> connectorPartitions(String connector) {
        return Set.of();
    }
}

package dev.autoload.audit;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * The column {@code detail} of {@code audit.audit}. Together with the row's other columns, it is what a lost ledger is
 * rebuilt from. The names of the components are the keys of the stored JSON.
 */
public record AuditDetail(
        int version,
        String ledger,
        long file,
        long delivery,
        String deliveryPath,
        @Nullable String archivePath,
        long deliverySize,
        long modified,
        @Nullable String member,
        @Nullable String sheet,
        String resendKey,
        long size,
        @Nullable String strategy,
        boolean empties,
        boolean replaces,
        boolean forced) {
    static final int VERSION = 1;
    static final ObjectMapper JSON = new ObjectMapper().disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);

    static AuditDetail parse(String json) throws IOException {
        return JSON.readValue(json, AuditDetail.class);
    }
}

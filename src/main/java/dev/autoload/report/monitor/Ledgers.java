package dev.autoload.report.monitor;

import dev.autoload.ledger.Ledger;
import dev.autoload.spec.Application;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.function.IOFunction;

/** Opens a data directory's ledger to look at it. */
public final class Ledgers {
    private Ledgers() {}

    /** All that the reader sees is as of one moment, also while a run writes. */
    public static <T> T read(Application application, IOFunction<Ledger, T> reader) throws IOException {
        List<T> result = new ArrayList<>();
        try (Ledger ledger = Ledger.openForReading(application.localStateDir())) {
            ledger.transaction(() -> result.add(reader.apply(ledger)));
        }
        return result.get(0);
    }
}

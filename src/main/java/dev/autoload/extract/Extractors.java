package dev.autoload.extract;

import dev.autoload.source.Extraction;
import dev.autoload.source.Extractor;
import dev.autoload.source.jdbc.DatabaseExtractor;
import dev.autoload.source.log.LogExtractor;
import dev.autoload.source.singer.TapExtractor;

/** Chooses the extractor for a source. */
final class Extractors {
    private Extractors() {}

    static Extractor of(Extraction extraction) {
        if (extraction.spec().connection() == null) {
            return new TapExtractor(extraction);
        }
        return new DatabaseExtractor(extraction, new LogExtractor(extraction));
    }
}

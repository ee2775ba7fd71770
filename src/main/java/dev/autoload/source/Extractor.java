package dev.autoload.source;

import java.io.IOException;
import java.util.List;

/** Reads one kind of source for one {@link Extraction}. An {@code AutoloadException} from it fails the whole source. */
public interface Extractor {
    /** Lists all tables that the source has, selected or not, and lands nothing. */
    List<Offer> offers() throws IOException;

    /** Lands what is new through {@link Extraction#newShipment}. A table that fails alone goes to {@link Extraction#fail}. */
    void extract() throws IOException;
}

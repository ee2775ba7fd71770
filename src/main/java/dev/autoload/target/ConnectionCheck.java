package dev.autoload.target;

import java.io.IOException;

/** A target that {@code validate} can try out without writing to it. */
public interface ConnectionCheck {
    /** Throws unless the target can be reached and takes loads. */
    void check() throws IOException;
}

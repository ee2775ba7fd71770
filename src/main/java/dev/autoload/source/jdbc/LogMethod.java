package dev.autoload.source.jdbc;

import java.io.IOException;
import java.util.List;

/** Reads the tables whose method is LOG. It keeps the members {@code log} of the state and of the notes. */
@FunctionalInterface
public interface LogMethod {
    /**
     * Reads the log, after the other tables. It is called when {@code --tables} lets any of these tables run, or when
     * there are none but the state has a log.
     *
     * @param tables all that are selected and sound, whatever {@code --tables} says
     */
    void extract(SourceDatabase database, List<TablePlan> tables) throws IOException;
}

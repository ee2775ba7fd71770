package dev.autoload.format;

import dev.autoload.problem.Notice;
import dev.autoload.spec.LayoutFacts;
import dev.autoload.type.DataType;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/** Describes how one file is to be read, as detected. Equal layouts read a file alike. It travels to Spark tasks. */
public interface Layout extends Serializable {
    /** Returns what a spec and {@code preview} state about the layout. */
    LayoutFacts facts();

    /**
     * Returns the header cells of a tabular file as it spells them, blank where it has none; each good record has
     * exactly that many fields. Returns empty for formats whose records name their own members.
     */
    default List<String> columns() {
        return List.of();
    }

    /** Returns the order of all members, for a layout that declares the types of only some. */
    default List<String> memberNames() {
        return List.of();
    }

    /** Returns the types that a Parquet or Avro file states, under the source's names. */
    default Optional<DataType.Struct> declaredSchema() {
        return Optional.empty();
    }

    /** Returns what a Parquet or Avro file states of some fields, by their {@linkplain FieldFacts#pathOf paths}. */
    default Map<List<String>, FieldFacts> fieldFacts() {
        return Map.of();
    }

    /** Returns a layout whose readers give the durations at these paths in these units, and not in the file's own. */
    default Layout withDurationsIn(Map<List<String>, TimeUnit> units) {
        return this;
    }

    /**
     * Returns a layout whose raw texts give the typed numbers of these {@link #columns}, counted from 0, a decimal
     * comma. A replay reads them as text, in which the table takes 1.125 for a whole number.
     */
    default Layout withDecimalCommaIn(Set<Integer> positions) {
        return this;
    }

    /** Returns the text of the value at this path in a document, which is empty for a null; nothing if there is no such value. */
    default Optional<String> envelopeValue(Input input, List<String> path) throws IOException {
        return Optional.empty();
    }

    /** Returns how many stored bytes its splits cover. */
    default long sizeBytes(Input input) throws IOException {
        return input.location().size();
    }

    /** Returns what detection skipped, joined or left out. */
    List<Notice> notices();

    /**
     * Cuts the file into about this many splits that cover it, the first at 0 and the last without end. The cuts are
     * guesses, which {@link RecordReader.Ending#nextOffset} proves or corrects.
     */
    default List<Split> splits(Input input, int count) throws IOException {
        return List.of(Split.WHOLE_FILE);
    }

    RecordReader open(Input input, Split split) throws IOException;

    ReplayForm replayForm();
}

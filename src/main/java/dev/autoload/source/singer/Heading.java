package dev.autoload.source.singer;

import dev.autoload.format.delivery.Manifest;
import dev.autoload.type.DataType;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Holds what a delivery says of its records.
 *
 * @param awaitsVersion they came in a batch, which has no version, before the tap had activated one
 */
record Heading(String stream, List<String> key, List<Manifest.Column> columns, boolean awaitsVersion) {
    Heading(String stream, List<String> key, List<Manifest.Column> columns) {
        this(stream, key, columns, false);
    }

    Heading awaitingVersion() {
        return new Heading(stream, key, columns, true);
    }

    List<String> names() {
        return columns.stream().map(Manifest.Column::name).toList();
    }

    boolean has(String column) {
        return find(column).isPresent();
    }

    Heading with(String column, DataType type) {
        return has(column) ? this : and(List.of(new Manifest.Column(column, type, null)));
    }

    /** Returns the heading under which the records of both can be delivered together, if there is one. */
    Optional<Heading> joinedWith(Heading later) {
        boolean agrees = key.equals(later.key)
                && awaitsVersion == later.awaitsVersion
                && later.columns.stream()
                        .allMatch(column -> find(column.name())
                                .map(own -> Objects.equals(own.type(), column.type()))
                                .orElse(true));
        List<Manifest.Column> added =
                later.columns.stream().filter(column -> !has(column.name())).toList();
        return agrees ? Optional.of(and(added)) : Optional.empty();
    }

    private Heading and(List<Manifest.Column> more) {
        return new Heading(
                stream, key, Stream.concat(columns.stream(), more.stream()).toList(), awaitsVersion);
    }

    private Optional<Manifest.Column> find(String name) {
        return columns.stream().filter(column -> column.name().equals(name)).findFirst();
    }
}

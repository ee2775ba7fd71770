package dev.autoload.report.monitor;

import dev.autoload.ledger.Events;
import dev.autoload.ledger.Incident;
import dev.autoload.ledger.Incidents;
import dev.autoload.source.ExtractLog;
import dev.autoload.source.SourceFolder;
import dev.autoload.source.StateFile;
import dev.autoload.spec.project.Project;
import dev.autoload.spec.source.SourceSpec;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads what the sources have recorded. An extract does not hold the data directory, so none of it is in the ledger. */
public record SourceHistory(Project project) {
    record Cursor(SourceSpec source, StateFile.Target target) {}

    public record Status(SourceSpec spec, ExtractLog log) {
        public boolean isFailing() {
            return spec.problem().isPresent() || !log.failures().isEmpty();
        }
    }

    List<Status> statuses() throws IOException {
        List<Status> all = new ArrayList<>();
        for (SourceSpec source : project.sources()) {
            all.add(new Status(source, ExtractLog.read(folderOf(source))));
        }
        return all;
    }

    /** Returns the sources' errors and warnings. Their ids are negative, and those of the ledger are not. */
    public List<Incident> incidents() throws IOException {
        List<Incident> incidents = new ArrayList<>();
        for (Status status : statuses()) {
            for (ExtractLog.Event event : status.log().events()) {
                long id = -(event.time().toEpochMilli() * 1000
                        + Math.floorMod((event.table() + event.message()).hashCode(), 1000));
                Events.Kind kind = event.code() == null ? Events.Kind.WARNING : Events.Kind.ERROR;
                incidents.add(new Incident(
                        id, event.time(), kind, event.table(), 0, null, event.code(), event.message(), null));
            }
        }
        return incidents;
    }

    static boolean isOfSource(Incident incident) {
        return incident.id() < 0;
    }

    /** A source's error is one line, and then what its tap last wrote. */
    static @Nullable String errorLinesOf(Incident incident) {
        int end = incident.message().indexOf('\n');
        return isOfSource(incident) && end >= 0 ? incident.message().substring(end + 1) : null;
    }

    /** Merges the sources' incidents with the ledger's, and returns the newest ones first. */
    public List<Incident> among(List<Incident> ofLedger, Incidents.Filter filter, int limit) throws IOException {
        Stream<Incident> own = incidents().stream()
                .filter(incident -> !incident.time().isBefore(filter.since()))
                .filter(incident -> filter.domain() == null
                        || filter.domain().equals(incident.table().domain()))
                .filter(incident -> filter.table() == null
                        || filter.table().equals(incident.table().table()));
        return Stream.concat(ofLedger.stream(), own)
                .sorted(Comparator.comparing(Incident::time).reversed())
                .limit(limit)
                .toList();
    }

    List<Cursor> cursors() throws IOException {
        List<Cursor> cursors = new ArrayList<>();
        for (SourceSpec source : project.sources()) {
            StateFile.read(folderOf(source))
                    .targets()
                    .values()
                    .forEach(target -> cursors.add(new Cursor(source, target)));
        }
        return cursors;
    }

    private SourceFolder folderOf(SourceSpec source) {
        return SourceFolder.of(project.application(), source.name());
    }
}

package dev.autoload.correct;

import dev.autoload.arrival.FailedFiles;
import dev.autoload.convert.BatchConverter;
import dev.autoload.convert.BatchFile;
import dev.autoload.directory.SpecStore;
import dev.autoload.directory.WorkFolder;
import dev.autoload.format.Input;
import dev.autoload.format.Limits;
import dev.autoload.format.detect.Containers;
import dev.autoload.infer.AliasFinder;
import dev.autoload.infer.FileEvidence;
import dev.autoload.io.Location;
import dev.autoload.landing.Landed;
import dev.autoload.ledger.FileIdentity;
import dev.autoload.ledger.LedgerFile;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Words;
import dev.autoload.progress.RunReport;
import dev.autoload.spec.TableId;
import dev.autoload.spec.TableSpec;
import dev.autoload.spec.project.TableDocument;
import dev.autoload.spec.write.SpecChange;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.io.function.IOConsumer;

/** Turns {@code retry --rename NEW=OLD} into aliases, in the specs of those tables whose failed files it fits. */
public record ColumnRenames(SpecStore specs, FailedFiles failures, WorkFolder workFolder, RunReport report) {
    private record Failed(String label, TableId table, FileEvidence evidence) {}

    private static final int MOST_FILES_NAMED = 3;

    /** Returns the aliases to add to each table's spec. It throws unless every rename fits one of the files. */
    public Map<TableId, List<SpecChange>> plan(List<String> renames, List<Landed> unresolved) throws IOException {
        List<Failed> files = new ArrayList<>();
        for (Landed file : unresolved) {
            files.addAll(examine(file));
        }
        Map<TableId, List<SpecChange>> changes = new LinkedHashMap<>();
        for (String rename : renames) {
            addAliases(rename, files, changes);
        }
        return changes;
    }

    /** Gives each edited spec to the writer, reports it, and reads the project again. */
    public void apply(Map<TableId, List<SpecChange>> plan, IOConsumer<TableDocument> writer) throws IOException {
        for (Map.Entry<TableId, List<SpecChange>> aliases : plan.entrySet()) {
            TableId table = aliases.getKey();
            // The spec is read only now, since the tables of an old-style domain share a file.
            TableDocument before = specs.document(table);
            TableDocument after = before.with(aliases.getValue());
            writer.accept(after);
            String path = specs.project().application().displayPath(after.location());
            report.add(new RunReport.SpecLine(after.id(), path, before.text(), after.text()));
            aliases.getValue().forEach(alias -> report.note(after.id(), "--rename " + alias.describe()));
        }
        specs.reload();
    }

    private List<Failed> examine(Landed landed) throws IOException {
        List<Failed> files = new ArrayList<>();
        List<Containers.Member> members = List.of();
        for (LedgerFile file : failures.in(landed)) {
            FileIdentity identity = file.identity();
            if (file.table().isDomainOnly() || !specs.document(file.table()).exists()) {
                continue;
            }
            TableSpec spec = specs.document(file.table()).spec();
            Limits limits = Limits.of(spec.metadata());
            Optional<Input> input =
                    Optional.of(new Input(landed.location(), landed.location().name(), limits));
            if (identity.member() != null) {
                Location folder = workFolder.newPath("unpacked");
                members = members.isEmpty() ? Containers.unpack(input.get(), folder) : members;
                input = members.stream()
                        .filter(member -> member.path().equals(identity.member()))
                        .findFirst()
                        .map(member -> new Input(member.content(), member.path(), limits));
            }
            if (input.isPresent()) {
                BatchConverter.examine(BatchFile.of(input.get(), file.name(), identity.sheet(), null), spec)
                        .ifPresent(evidence -> files.add(new Failed(file.name(), file.table(), evidence)));
            }
        }
        return files;
    }

    // Either name may hold an equals sign itself, so each one is tried as the separator.
    private void addAliases(String rename, List<Failed> files, Map<TableId, List<SpecChange>> changes)
            throws IOException {
        boolean fits = false;
        List<String> differences = new ArrayList<>();
        for (Failed file : files) {
            AliasFinder aliases;
            try {
                aliases = new AliasFinder(planned(file.table(), changes).spec(), file.evidence());
            } catch (AutoloadException unmatched) {
                differences.add(file.label() + " cannot be matched. "
                        + unmatched.problem().message());
                continue;
            }
            for (int sign = rename.indexOf('='); sign >= 0; sign = rename.indexOf('=', sign + 1)) {
                String column = rename.substring(0, sign);
                String attribute = rename.substring(sign + 1);
                Optional<SpecChange> change = aliases.joining(column, attribute);
                if (change.isPresent()) {
                    changes.computeIfAbsent(file.table(), table -> new ArrayList<>())
                            .add(change.get());
                    // This throws now, before any spec is written, if the spec cannot be edited.
                    planned(file.table(), changes);
                }
                fits |= change.isPresent() || aliases.areJoined(column, attribute);
            }
            differences.add(file.label() + " " + aliases.differences() + ".");
        }
        if (!fits) {
            List<String> lines = new ArrayList<>();
            lines.add("Nothing was changed: --rename " + Words.shellWord(rename) + " fits no unresolved file."
                    + " Give the file's new column first, and then the table's column that the file lacks.");
            differences.stream().limit(MOST_FILES_NAMED).forEach(lines::add);
            throw ErrorCode.USAGE.exception(String.join("\n", lines));
        }
    }

    private TableDocument planned(TableId table, Map<TableId, List<SpecChange>> changes) throws IOException {
        return specs.document(table).with(changes.getOrDefault(table, List.of()));
    }
}

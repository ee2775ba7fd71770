package dev.autoload.correct;

import dev.autoload.app.Workspace;
import dev.autoload.convert.BatchConverter;
import dev.autoload.convert.BatchFile;
import dev.autoload.convert.reject.RecordSelection;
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
import dev.autoload.problem.Notice;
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
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Turns {@code retry --rename NEW=OLD} into aliases, in the specs of those tables whose failed files bear it out. */
public final class ColumnRenames {
    private record Failed(String label, TableId table, FileEvidence evidence) {}

    private static final int MOST_FILES_NAMED = 3;

    private final Workspace workspace;
    private final List<Failed> files = new ArrayList<>();
    private final Map<TableId, List<SpecChange>> changes = new LinkedHashMap<>();

    public ColumnRenames(Workspace workspace) {
        this.workspace = workspace;
    }

    /**
     * Changes no spec unless every rename fits one of the files.
     *
     * @param assume takes each edited spec in a dry run, so that the workspace's project has it when next loaded
     */
    public void apply(List<String> renames, FileChoice choice, Consumer<TableDocument> assume) throws IOException {
        for (Map.Entry<Landed, List<LedgerFile>> failed :
                new UnresolvedFiles(workspace).failuresAmong(choice).entrySet()) {
            examine(failed.getKey(), failed.getValue());
        }
        for (String rename : renames) {
            plan(rename);
        }
        for (Map.Entry<TableId, List<SpecChange>> table : changes.entrySet()) {
            write(workspace.specs().document(table.getKey()), table.getValue(), assume);
        }
        workspace.specs().reload();
    }

    private void examine(Landed landed, List<LedgerFile> failed) throws IOException {
        List<Containers.Member> members = List.of();
        for (LedgerFile file : failed) {
            FileIdentity identity = file.identity();
            if (file.table().table().isEmpty()
                    || !workspace.specs().document(file.table()).exists()) {
                continue;
            }
            TableSpec spec = workspace.specs().document(file.table()).spec();
            Limits limits = Limits.of(spec.metadata());
            Optional<Input> input =
                    Optional.of(new Input(landed.location(), landed.location().name(), limits));
            if (identity.member() != null) {
                Location folder = workspace.workFolder().location().resolve("unpacked-" + UUID.randomUUID());
                members = members.isEmpty() ? Containers.unpack(input.get(), folder) : members;
                input = members.stream()
                        .filter(member -> member.path().equals(identity.member()))
                        .findFirst()
                        .map(member -> new Input(member.content(), member.path(), limits));
            }
            if (input.isPresent()) {
                BatchFile content = new BatchFile(
                        input.get(),
                        file.name(),
                        identity.sheet(),
                        null,
                        false,
                        null,
                        RecordSelection.ALL,
                        false,
                        null);
                BatchConverter.examine(content, spec)
                        .ifPresent(evidence -> files.add(new Failed(file.name(), file.table(), evidence)));
            }
        }
    }

    // Either name may hold an equals sign itself, so each one is tried as the divide.
    private void plan(String rename) throws IOException {
        boolean fits = false;
        List<String> differences = new ArrayList<>();
        for (Failed file : files) {
            AliasFinder aliases;
            try {
                aliases = new AliasFinder(planned(file.table()).spec(), file.evidence());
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
                    planned(file.table());
                }
                fits |= change.isPresent() || aliases.areJoined(column, attribute);
            }
            differences.add(file.label() + " " + aliases.differences() + ".");
        }
        if (!fits) {
            throw new AutoloadException(
                    ErrorCode.USAGE,
                    "Nothing was changed: --rename " + Words.shellWord(rename)
                            + " fits no unresolved file. Give the file's new column first, and then the table's column"
                            + " that the file lacks."
                            + differences.stream()
                                    .limit(MOST_FILES_NAMED)
                                    .map(line -> "\n" + line)
                                    .collect(Collectors.joining()));
        }
    }

    private TableDocument planned(TableId table) throws IOException {
        return workspace.specs().document(table).with(changes.getOrDefault(table, List.of()));
    }

    private void write(TableDocument before, List<SpecChange> aliases, Consumer<TableDocument> assume)
            throws IOException {
        TableDocument after = before.with(aliases);
        if (workspace.isDryRun()) {
            assume.accept(after);
        } else {
            after.location().replace(Location.Content.of(after.text()));
        }
        RunReport report = workspace.report();
        report.add(new RunReport.SpecLine(
                after.id(), workspace.application().displayPath(after.location()), before.text(), after.text()));
        aliases.forEach(alias -> report.tell(after.id(), Notice.note("--rename " + alias.describe())));
    }
}

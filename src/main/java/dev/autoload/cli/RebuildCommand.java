package dev.autoload.cli;

import dev.autoload.app.Workspace;
import dev.autoload.correct.Rebuild;
import dev.autoload.spec.TableId;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "rebuild",
        description = "Loads a table anew from the archive under today's spec, in one commit.",
        footer = {
            "  autoload rebuild sales.order --dry-run",
            "  autoload rebuild sales.order --infer",
            "  autoload rebuild --all"
        })
final class RebuildCommand extends WritingCommand {
    @Parameters(paramLabel = "DOMAIN.TABLE", description = "The tables to rebuild.")
    private List<String> tables = new ArrayList<>();

    @Option(names = "--all", description = "Every table that has been loaded.")
    private boolean all;

    @Option(names = "--force", description = "Lifts maxRejected, and gives up rows that Autoload did not load.")
    private boolean force;

    @Option(
            names = "--infer",
            description =
                    "Infers the columns anew under the spec's metadata, and keeps your rules for those that remain.")
    private boolean infer;

    @Override
    int run() throws IOException {
        if (all != tables.isEmpty()) {
            throw usage("Name a table, as in `autoload rebuild sales.order`, or give --all.");
        }
        return super.run();
    }

    @Override
    void carryOut(Workspace workspace) {
        Rebuild rebuild = workspace.services().rebuild();
        Rebuild.Columns columns = infer ? Rebuild.Columns.INFER_ANEW : Rebuild.Columns.AS_STATED;
        if (all) {
            rebuild.all(force, columns);
        }
        tables.stream().map(TableId::parse).toList().forEach(table -> rebuild.table(table, force, columns));
    }

    @Override
    void plan(Workspace workspace) throws IOException {
        super.plan(workspace);
        workspace.services().erasure().foretell(workspace.specs().project());
    }

    @Override
    String nothingToDo() {
        return "No table has been loaded yet.";
    }
}

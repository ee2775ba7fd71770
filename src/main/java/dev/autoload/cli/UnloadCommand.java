package dev.autoload.cli;

import dev.autoload.app.Workspace;
import dev.autoload.correct.FilePurge;
import dev.autoload.correct.Unload;
import dev.autoload.spec.TableId;
import java.io.IOException;
import org.apache.commons.io.function.IOConsumer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "unload",
        description = "Takes one file's rows back out of a table.",
        footer = {
            "  autoload unload sales.order order_20240228.csv --dry-run",
            "  autoload unload sales.order order_20240228.csv --purge"
        })
final class UnloadCommand extends WritingCommand {
    @Parameters(index = "0", paramLabel = "DOMAIN.TABLE", description = "The table.")
    private String table = "";

    @Parameters(index = "1", paramLabel = "FILE", description = "The file, as the column _file names it.")
    private String file = "";

    @Option(
            names = "--purge",
            description =
                    "Also erases its archived copies, its rejected rows and the table's history, and lists what is left.")
    private boolean purge;

    @Option(
            names = "--all",
            description = "Of a name that was used for several files, takes out all and not only the last.")
    private boolean all;

    @Override
    void carryOut(Workspace workspace) throws IOException {
        TableId id = TableId.parse(table);
        Unload.Extent extent = purge ? Unload.Extent.PURGE : all ? Unload.Extent.ALL : Unload.Extent.LAST;
        Unload.Unloaded unloaded = workspace.services().unload().run(id, file, extent);
        if (purge) {
            FilePurge purger = workspace.services().purge();
            IOConsumer<FilePurge.Plan> onPurge = options().dryRun ? purger::describe : purger::carryOut;
            onPurge.accept(purger.plan(id, unloaded.address(), unloaded.versions()));
        }
    }

    @Override
    String nothingToDo() {
        return "Nothing was unloaded.";
    }
}

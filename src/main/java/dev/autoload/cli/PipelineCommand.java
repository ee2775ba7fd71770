package dev.autoload.cli;

import dev.autoload.app.Workspace;
import dev.autoload.correct.PipelineControl;
import dev.autoload.progress.RunReport;
import dev.autoload.spec.TableId;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "pipeline",
        description = "Pauses a table's loads, resumes them, or gives up the file that halted them.",
        footer = {
            "  autoload pipeline stop sales.order      its files wait",
            "  autoload pipeline start sales.order     resume; a file that halted it is tried again",
            "  autoload pipeline skip sales.order      resume, and archive that file unloaded"
        })
final class PipelineCommand extends WritingCommand {
    /** The names are in lower case, as help and completion show them. */
    enum Action {
        stop,
        start,
        skip
    }

    @Parameters(index = "0", paramLabel = "ACTION", description = "${COMPLETION-CANDIDATES}.")
    private Action action = Action.stop;

    @Parameters(index = "1", paramLabel = "DOMAIN.TABLE", description = "The pipeline.")
    private String table = "";

    private String done = "";

    @Override
    boolean takesDryRun() {
        return false;
    }

    @Override
    void carryOut(Workspace workspace) throws IOException {
        PipelineControl control = workspace.services().pipelineControl();
        TableId id = TableId.parse(table);
        done = switch (action) {
            case stop -> control.stop(id);
            case start -> control.start(id);
            case skip -> control.skip(id);
        };
    }

    @Override
    void printResults(RunReport report) {
        say(done);
    }
}

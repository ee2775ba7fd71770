package dev.autoload.cli;

import dev.autoload.app.Workspace;
import dev.autoload.maintain.Chore;
import dev.autoload.problem.Words;
import dev.autoload.progress.RunReport;
import dev.autoload.report.Json;
import dev.autoload.report.Text;
import java.util.List;
import picocli.CommandLine.Command;

@Command(
        name = "maintain",
        description = {
            "Compacts tables, and applies the retention that you set in application.sl.yml. With none set, it deletes nothing."
        },
        footer = {"  autoload maintain --dry-run", "  autoload maintain --domains sales,audit --wait 600"})
final class MaintainCommand extends ScopedCommand {
    private List<Chore.Done> done = List.of();

    @Override
    void carryOut(Workspace workspace) {
        done = workspace.services().maintenance().carryOut(scope());
    }

    @Override
    void plan(Workspace workspace) {
        done = workspace.services().maintenance().plan(scope());
    }

    @Override
    void printResults(RunReport report) {
        String compacted = options().dryRun ? "would compact " : "compacted ";
        String deleted = options().dryRun ? "would delete " : "deleted ";
        if (done.isEmpty() && report.failures().isEmpty()) {
            say("Nothing to compact, and nothing is past a retention.");
        }
        for (Chore.Done each : done) {
            String phrase =
                    switch (each.chore()) {
                        case COMPACTED_FILES -> compacted + Words.count(each.count(), "small file");
                        case HISTORY_FILES -> deleted + Words.count(each.count(), "file") + " of old versions";
                        case ARCHIVED_FILES -> deleted + Words.count(each.count(), "archived file");
                        case LEDGER_RECORDS -> deleted + Words.count(each.count(), "old record");
                        case AUDIT_ROWS -> deleted + Words.count(each.count(), "old row");
                    };
            say(each.subject() + ": " + phrase + (each.bytes() > 0 ? " (" + Text.bytes(each.bytes()) + ")" : ""));
        }
        if (options().dryRun && !done.isEmpty()) {
            say("A dry run: nothing was written.");
        }
    }

    @Override
    Json.Value json(RunReport report, int exitCode) {
        return json -> {
            json.writeStartObject();
            json.writeNumberField("exitCode", exitCode);
            json.writeBooleanField("dryRun", options().dryRun);
            Json.writeObjects(json, "chores", done, each -> {
                json.writeStringField("subject", each.subject());
                json.writeStringField("chore", each.chore().name());
                json.writeNumberField("count", each.count());
                json.writeNumberField("bytes", each.bytes());
            });
            json.writeFieldName("run");
            super.json(report, exitCode).writeTo(json);
            json.writeEndObject();
        };
    }
}

package dev.autoload.report.monitor;

import dev.autoload.landing.Router;
import dev.autoload.ledger.FileHistory.Standing;
import dev.autoload.ledger.Ledger;
import dev.autoload.ledger.LedgerFile.Ending;
import dev.autoload.ledger.Outcome;
import dev.autoload.spec.project.Project;
import java.io.IOException;
import java.util.Comparator;
import org.apache.commons.io.function.IOConsumer;

record FileTable(Project project) {
    static final String SOURCE_TYPE = "FS";

    SchemaTable<?> files() {
        return new SchemaTable<Standing>("pipelines_files", this::eachFile, Standing::table)
                .text("source_type", file -> SOURCE_TYPE)
                .text("file_name", Standing::name)
                .whole("file_size", Standing::sizeBytes)
                .text("file_state", FileTable::stateOf)
                .whole("batch_id", file -> file.batchId() == 0 ? null : file.batchId())
                .text("outcome", file -> file.outcome().name())
                .text(
                        "ended_as",
                        file -> file.ending() == null ? null : file.ending().name());
    }

    static String stateOf(Standing file) {
        return switch (file.outcome()) {
            case PENDING -> "Unloaded";
            case LOADED -> file.ending() == Ending.UNLOADED || file.ending() == Ending.FORGOTTEN ? "Removed" : "Loaded";
            case UNLOADED -> "Removed";
            case DUPLICATE, SUPERSEDED, NO_DATA, FAILED, DISMISSED -> "Skipped";
        };
    }

    void eachFile(Ledger ledger, IOConsumer<Standing> visitor) throws IOException {
        ledger.history().files().each(visitor);
        for (PendingFile file : new PendingFiles(project, ledger.history().files())
                .waiting().stream()
                        .sorted(Comparator.comparing(PendingFile::since))
                        .toList()) {
            String name = Router.nameOf(file.path()).toString();
            visitor.accept(new Standing(
                    file.table(), name, file.path(), file.sizeBytes(), Outcome.PENDING, null, 0, file.since()));
        }
    }
}

package dev.autoload.correct;

import dev.autoload.app.Workspace;
import dev.autoload.ledger.LedgerFile;
import dev.autoload.table.OpenTable;
import java.io.IOException;
import java.util.List;
// BRIDGE

record Purge(Workspace workspace, OpenTable table) {
    void erase(List<LedgerFile> versions) throws IOException {
        FilePurge purge = new FilePurge(workspace);
        FilePurge.Plan plan = purge.plan(table.id(), table.target(), versions);
        if (workspace.isDryRun()) {
            purge.describe(plan);
        } else {
            purge.carryOut(plan);
        }
    }
}

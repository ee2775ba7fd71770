package dev.autoload.cli;

import dev.autoload.app.Workspace;
import dev.autoload.io.FileInfo;
import dev.autoload.io.Location;
import dev.autoload.load.Loader;
import dev.autoload.problem.Words;
import dev.autoload.spec.Scope;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import picocli.CommandLine.Command;

@Command(
        name = "demo",
        description = "Copies a sample bakery's files into incoming, and loads them.",
        footer = {"  autoload demo", "  autoload demo --root /tmp/bakery"})
final class DemoCommand extends WritingCommand {
    private static final String DOMAIN = "starbake";

    @Override
    boolean takesDryRun() {
        return false;
    }

    @Override
    int run() throws IOException {
        Path root = locate(rootSetting()).localPath().orElseThrow();
        if (!Files.isDirectory(root)) {
            Files.createDirectories(root);
        }
        int exitCode = super.run();
        String where = options().root == null ? "" : " --root " + Words.shellWord(options().root);
        console().err().flush();
        say("");
        say("The specs are in metadata/load/starbake/. Try next:");
        say("  autoload show starbake.product" + where);
        say("  autoload sql \"select status, count(*) from starbake.order group by status\"" + where);
        say("  autoload sql \"select file_name, line, error from audit.rejected\"" + where);
        return exitCode;
    }

    @Override
    void carryOut(Workspace workspace) throws IOException {
        Location samples = Location.of(Path.of(System.getProperty("autoload.home", ""), "samples", DOMAIN));
        List<FileInfo> files = samples.list();
        if (files.isEmpty()) {
            throw usage("The samples are missing from " + samples + ". Unpack the whole package.");
        }
        Location incoming = workspace.application().incomingFolders().get(0).resolve(DOMAIN);
        for (FileInfo sample : files) {
            Location copy = incoming.resolve(sample.name());
            byte[] bytes = sample.location().readBytes();
            if (!copy.exists()) {
                copy.publish(out -> out.write(bytes));
                // The copy is complete, so the run need not wait for it to settle.
                for (Path local : copy.localPath().stream().toList()) {
                    Files.setLastModifiedTime(local, FileTime.from(Instant.now().minusSeconds(3600)));
                }
            }
        }
        Loader.Options options = Loader.Options.of(new Scope(List.of(DOMAIN), List.of()));
        workspace.services().loader(options).stageAndLoad();
    }
}

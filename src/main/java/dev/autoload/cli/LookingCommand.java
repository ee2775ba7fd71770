package dev.autoload.cli;

import dev.autoload.spec.Project;
import java.io.IOException;

/** A command that changes nothing and takes no lock. */
abstract class LookingCommand extends BaseCommand {
    final Project settings() throws IOException {
        return loggedProject();
    }
}

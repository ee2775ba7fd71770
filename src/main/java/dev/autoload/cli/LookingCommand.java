package dev.autoload.cli;

import dev.autoload.spec.Project;
import java.io.IOException;

/** A command that changes nothing and takes no lock. */
abstract class LookingCommand extends BaseCommand {
    final Project settings() throws IOException {
        Project project = Project.load(
                root(), options().env, options().variables, invocation().environment());
        if (project.problem().isPresent()) {
            throw project.problem().get().toException();
        }
        return project;
    }
}

package dev.autoload.archive;

import dev.autoload.problem.Problem;
import dev.autoload.spec.Application;
import dev.autoload.spec.Application.Area;

/** Tells the user where a failed file goes, in the words of a run or of a dry run. */
public record FailedFileAdvice(String text) {
    public static FailedFileAdvice ofRun(Application application) {
        return new FailedFileAdvice("Nothing of it is loaded. It is in " + folderOf(application)
                + ": `autoload retry` tries it again, `autoload dismiss` gives it up.");
    }

    public static FailedFileAdvice ofDryRun(Application application) {
        return new FailedFileAdvice("It would go to " + folderOf(application) + ".");
    }

    private static String folderOf(Application application) {
        return application.displayPath(application.area(Area.UNRESOLVED));
    }

    public Problem addTo(Problem problem) {
        return problem.followedBy("\n" + text);
    }
}

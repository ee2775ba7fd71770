package dev.autoload.intake;

import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Problem;
import dev.autoload.problem.Words;

/**
 * Tells why a file waits for a person, and what they can do.
 *
 * @param doubt whole sentences
 * @param ifForced what {@code retry --force} would mean, as the start of a sentence; empty when it would not help
 * @param otherwise what to do for its other meanings, as the start of a sentence that ends in a plain retry; empty for none
 */
public record Hold(ErrorCode code, String doubt, String ifForced, String otherwise) {
    public static Hold of(Problem problem) {
        return new Hold(problem.code(), problem.message(), "", "");
    }

    public Problem problemOf(String unresolvedPath) {
        if (ifForced.isEmpty()) {
            return new Problem(code, doubt);
        }
        String file = Words.shellWord(unresolvedPath);
        return new Problem(
                code,
                doubt + " It is held in unresolved, and nothing of it is loaded.\n" + ifForced
                        + ": `autoload retry --force " + file + "`."
                        + (otherwise.isEmpty() ? "" : "\n" + otherwise + ", then `autoload retry " + file + "`.")
                        + "\nIf it is not wanted: `autoload dismiss " + file + "`.");
    }
}

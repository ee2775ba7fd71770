package dev.autoload.ledger;

import dev.autoload.problem.Problem;
import org.jspecify.annotations.Nullable;

/**
 * Represents a record that was not loaded.
 *
 * @param indexInLine tells apart the records that start on one line
 * @param isPrivate the text may hold a value under {@code privacy}: it goes to the replay file and nowhere else
 */
public record RejectedRecord(
        long line, int indexInLine, @Nullable String column, Problem problem, String text, boolean isPrivate) {}

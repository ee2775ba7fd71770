package dev.autoload.intake;

import dev.autoload.spec.WriteStrategy.Type;

/**
 * Represents one line of a plan.
 *
 * @param index of the file among those that were given to the planner
 * @param unit equal for the members of an archive that replace stored rows together. Those load in one commit, or none does.
 */
public record Decision(int index, int unit, Type strategy, Verdict verdict) {}

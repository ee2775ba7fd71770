package dev.autoload.intake;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tells what a file does to its table, and why. */
public sealed interface Verdict {
    String reason();

    /**
     * Its rows go into the table.
     *
     * @param replaces the files whose rows go. It is empty for an overwrite that is last in order, which takes out all rows.
     * @param isLate whether a live file stands after it
     * @param twin a live file of another period with the same bytes, so that it loads only if its rows hold no date
     * @param lookalikes live files that by its name it may be another run of, so that it loads only if its rows are others
     */
    record Load(
            String reason,
            List<Loaded> replaces,
            boolean isLate,
            @Nullable Loaded twin,
            List<Loaded> lookalikes) implements Verdict {
        /** Makes the verdict for a file whose rows cannot be in the table already. */
        public Load(String reason, List<Loaded> replaces, boolean isLate) {
            this(reason, replaces, isLate, null, List.of());
        }
    }

    /** Its rows are in the table already, or were until a newer file came. */
    record Duplicate(String reason) implements Verdict {}

    /** A newer snapshot or version of it is in the table. */
    record Superseded(String reason) implements Verdict {}

    record Held(Hold hold) implements Verdict {
        @Override
        public String reason() {
            return hold.doubt();
        }
    }
}

package dev.autoload.format;

import dev.autoload.spec.LayoutFacts;
import java.io.Serializable;

/**
 * Describes how the raw texts of rejected records make a UTF-8 file that a person can correct and that reads back as
 * the same columns: {@code opening}, then each record and a line feed, then {@code closing}.
 *
 * @param extension without its dot
 * @param facts how to read that file
 * @param hasInertFormulas whether the file that a person gets has an apostrophe before each formula; false in the stored
 *     forms of releases that wrote none
 */
public record ReplayForm(String extension, String opening, String closing, LayoutFacts facts, boolean hasInertFormulas)
        implements Serializable {
    public static final ReplayForm JSON_LINES = new ReplayForm("jsonl", "", "", LayoutFacts.JSON_LINES);

    public ReplayForm(String extension, String opening, String closing, LayoutFacts facts) {
        this(extension, opening, closing, facts, extension.equals("csv"));
    }
}

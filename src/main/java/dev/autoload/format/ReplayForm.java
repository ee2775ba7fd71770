package dev.autoload.format;

import dev.autoload.spec.LayoutFacts;
import java.io.Serializable;

/**
 * How the raw texts of rejected records make a UTF-8 file that a person can correct and that reads back as the same
 * columns: {@code opening}, then each record and a line feed, then {@code closing}.
 *
 * @param extension without its dot
 * @param facts how to read that file
 */
public record ReplayForm(String extension, String opening, String closing, LayoutFacts facts) implements Serializable {}

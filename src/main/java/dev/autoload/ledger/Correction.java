package dev.autoload.ledger;

/**
 * Represents a record that {@code replay} loaded in place of the rejected one at this place in its file.
 *
 * @param original the text that was first rejected there
 */
public record Correction(long line, int indexInLine, String text, String original) {}

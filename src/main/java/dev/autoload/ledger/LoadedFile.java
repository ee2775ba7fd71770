package dev.autoload.ledger;

import java.time.Instant;

/**
 * Represents a file that was loaded, with what is known of its delivery.
 *
 * @param path of the landed file, under its domain's folder
 * @param modified of the landed file, but no later than its load: a sender's clock may be far ahead
 */
public record LoadedFile(LedgerFile file, String path, Instant modified) {}

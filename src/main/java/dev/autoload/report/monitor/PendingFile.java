package dev.autoload.report.monitor;

import dev.autoload.spec.TableId;
import java.time.Instant;

/**
 * Describes a file that is in no table yet: it waits, or is unresolved.
 *
 * @param table its name is empty when no table takes the file, or only opening it would tell
 * @param path under the domain's folder
 * @param shownPath from the root of the data directory, where the file is under it
 * @param since when it was last changed
 * @param why a phrase that says what it waits for, or why it failed
 */
public record PendingFile(TableId table, String path, String shownPath, long sizeBytes, Instant since, String why) {}

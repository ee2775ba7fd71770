package dev.autoload.load;

import dev.autoload.arrival.Arrival;
import dev.autoload.arrival.WaitingFile;
import dev.autoload.spec.TableId;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Tables whose waiting files are loaded side by side. Most groups have one table.
 *
 * @param queues the files of each table, with those that others refer to first
 * @param archives those whose members load all together or not at all
 */
record TableGroup(Map<TableId, List<WaitingFile>> queues, Set<Arrival> archives) {}

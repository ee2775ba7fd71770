package dev.autoload.cli;

import dev.autoload.report.Json;
import dev.autoload.report.result.CsvPrinter;
import dev.autoload.report.result.JsonLinesPrinter;
import dev.autoload.report.result.JsonPrinter;
import dev.autoload.report.result.ResultPrinter;
import dev.autoload.report.result.TablePrinter;
import java.io.IOException;
import java.util.List;

/** Runs a command whose result is rows of a table. */
abstract class RowsCommand extends BaseCommand {
    @Override
    final List<OutputFormat> formats() {
        return List.of(OutputFormat.TABLE, OutputFormat.CSV, OutputFormat.JSONL, OutputFormat.JSON);
    }

    final boolean wantsTable() {
        return options().format == OutputFormat.TABLE;
    }

    /** @param jsonMembers what {@code --format json} says ahead of the columns and rows */
    final ResultPrinter printer(long limit, Json.Value jsonMembers) throws IOException {
        if (limit < 0) {
            throw usage("--limit takes 0 or more.");
        }
        return switch (options().format) {
            case CSV -> new CsvPrinter(console(), limit);
            case JSONL -> new JsonLinesPrinter(console(), limit);
            case JSON -> new JsonPrinter(console(), limit, jsonMembers);
            case TABLE, PROMETHEUS -> new TablePrinter(console(), limit);
        };
    }
}

package dev.autoload.report;

import dev.autoload.extract.ExtractReport;
import dev.autoload.progress.RunReport;
import dev.autoload.report.TextTable.Column;
import java.util.Locale;

/** Prints what an extract landed, for a person or a script. */
public record ExtractOutput(ExtractReport extract) {
    public void print(Console console) {
        if (console.quiet()) {
            return;
        }
        if (extract.lines().isEmpty()) {
            if (extract.messages().failures().isEmpty()) {
                console.print("The source " + extract.source() + " has nothing new.");
            }
            return;
        }
        TextTable table =
                new TextTable(Column.left("extracted"), Column.left("into"), Column.right("rows"), Column.left("as"));
        for (ExtractReport.Line line : extract.lines()) {
            table.add(
                    line.stream(),
                    line.target().toString(),
                    Text.count(line.rows()),
                    line.strategy().name().toLowerCase(Locale.ROOT).replace('_', ' '));
        }
        table.print(console);
    }

    /** Returns a run's JSON, with the keys {@code source} and {@code landed} added. */
    public Json.Value json(RunReport load, int exitCode) {
        return json -> {
            json.writeStartObject();
            json.writeStringField("source", extract.source());
            Json.writeObjects(json, "landed", extract.lines(), line -> {
                json.writeStringField("table", line.target().toString());
                json.writeStringField("from", line.stream());
                json.writeStringField("strategy", line.strategy().name());
                json.writeNumberField("deliveries", line.deliveries());
                json.writeNumberField("rows", line.rows());
                json.writeNumberField("bytes", line.sizeBytes());
            });
            new RunJson(load, false, exitCode).writeFields(json);
            json.writeEndObject();
        };
    }
}

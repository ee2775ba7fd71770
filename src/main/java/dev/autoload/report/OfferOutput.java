package dev.autoload.report;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.autoload.problem.Words;
import dev.autoload.report.Console.Style;
import dev.autoload.report.TextTable.Cell;
import dev.autoload.report.TextTable.Column;
import dev.autoload.source.Offer;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Prints the tables and columns of a source, for a person or a script. */
public record OfferOutput(String source, String domain, List<Offer> offers) implements Json.Value {
    /** Returns a copy without the tables and columns that are left out. */
    public OfferOutput selected() {
        return new OfferOutput(
                source,
                domain,
                offers.stream().filter(Offer::isSelected).map(Offer::selected).toList());
    }

    public void print(Console console, boolean withColumns) {
        if (offers.isEmpty()) {
            console.print("Nothing is selected. `autoload select " + Words.shellWord(source)
                    + " --all` lists what the source has.");
            return;
        }
        Column method = Column.left(withColumns ? "method or type" : "method");
        TextTable table = new TextTable(Column.left(""), Column.left("name"), method, Column.left(""));
        for (Offer offer : offers) {
            String into = offer.isSelected() ? "into " + domain + "." + offer.target() : "";
            add(table, offer.isSelected(), Style.BOLD, offer.name(), offer.method(), into);
            for (Offer.Column column : withColumns ? offer.columns() : List.<Offer.Column>of()) {
                boolean isIn = offer.isSelected() && column.isSelected();
                add(table, isIn, Style.PLAIN, offer.name() + "." + column.name(), column.type(), column.remark());
            }
        }
        table.print(console);
    }

    private static void add(TextTable table, boolean isIn, Style style, String... texts) {
        table.add(Stream.concat(Stream.of(isIn ? "in" : "out"), Arrays.stream(texts))
                .map(text -> new Cell(text, isIn ? style : Style.DIM))
                .toList());
    }

    @Override
    public void writeTo(JsonGenerator json) throws IOException {
        json.writeStartObject();
        json.writeStringField("source", source);
        Json.writeObjects(json, "tables", offers, offer -> {
            json.writeStringField("name", offer.name());
            json.writeBooleanField("selected", offer.isSelected());
            json.writeStringField("method", offer.method());
            json.writeStringField("target", domain + "." + offer.target());
            json.writeStringField(
                    "error",
                    offer.problem() == null ? null : offer.problem().code().name());
            Json.writeObjects(json, "columns", offer.columns(), column -> {
                json.writeStringField("name", column.name());
                json.writeStringField("type", column.type());
                json.writeBooleanField("selected", offer.isSelected() && column.isSelected());
                json.writeStringField("remark", column.remark());
            });
        });
        json.writeEndObject();
    }
}

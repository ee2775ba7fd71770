package dev.autoload.report.result;

import dev.autoload.report.Console;
import dev.autoload.report.Json;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Prints an object on a line for each row, nulls included. */
public final class JsonLinesPrinter extends ResultPrinter {
    private final List<String> keys = new ArrayList<>();

    public JsonLinesPrinter(Console console, long limit) {
        super(console, limit);
    }

    // A join may give two columns one name, and a JSON reader would keep only the last.
    @Override
    public void start(List<Column> columns) {
        List<String> names = columns.stream().map(Column::name).toList();
        for (String name : names) {
            String key = name;
            for (int next = 2; keys.contains(key) || (!key.equals(name) && names.contains(key)); next++) {
                key = name + "_" + next;
            }
            keys.add(key);
        }
    }

    @Override
    void print(List<@Nullable Object> row) throws IOException {
        Json.print(console, json -> {
            json.writeStartObject();
            for (int i = 0; i < row.size(); i++) {
                json.writeFieldName(keys.get(i));
                ResultValues.write(json, row.get(i));
            }
            json.writeEndObject();
        });
    }
}

package dev.autoload.target.sql;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.autoload.problem.Words;
import dev.autoload.target.sql.SqlType.Trait;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Checks the values of columns that hold text: plain, JSON, labels and bits. Each returns what to send. */
final class TextChecks {
    static final String HAS_NUL = "cannot hold the NUL character in the value";

    private TextChecks() {}

    static String text(String text, SqlType column) throws Misfit {
        Misfit.when(column.has(Trait.NO_NUL) && text.indexOf(0) >= 0, HAS_NUL);
        if (column.has(Trait.COUNTS_BYTES)) {
            checkSize(text.getBytes(StandardCharsets.UTF_8).length, "byte", column);
        } else {
            checkSize(text.codePointCount(0, text.length()), "character", column);
        }
        Misfit.when(
                column.has(Trait.DROPS_TRAILING_SPACES) && text.endsWith(" "),
                "would drop the value's trailing spaces");
        BitSet characters = column.characters();
        Misfit.when(
                characters != null && !text.codePoints().allMatch(characters::get), "lacks a character of the value");
        return text;
    }

    static void checkSize(int size, String unit, SqlType column) throws Misfit {
        if (size > column.size()) {
            String inKey =
                    column.has(Trait.IN_KEY) ? ", since the primary key takes at most " + column.size() + " there" : "";
            throw new Misfit("is too short for the value's " + Words.count(size, unit) + inKey);
        }
        if (size < column.size() && column.has(Trait.FIXED_SIZE)) {
            throw new Misfit("takes exactly " + Words.count(column.size(), unit));
        }
    }

    /** Checks a JSON text. A key that occurs twice is a misfit, since a database may keep only its last value. */
    static String json(String text, SqlType column) throws Misfit {
        try (JsonParser json = SqlText.JSON.createParser(text).enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION)) {
            int documents = 0;
            while (json.nextToken() != null) {
                String token = json.getText();
                Misfit.when(column.has(Trait.NO_NUL) && token.indexOf(0) >= 0, HAS_NUL);
                Misfit.when(
                        token.codePoints().anyMatch(point -> Character.getType(point) == Character.SURROGATE),
                        "cannot hold half of a character");
                documents += json.getParsingContext().inRoot() ? 1 : 0;
            }
            Misfit.when(documents != 1, "takes only one JSON value");
        } catch (IOException malformed) {
            throw new Misfit("takes only JSON, with no key twice");
        }
        return text(text, column);
    }

    /** Returns the texts of the scalars in a JSON array. */
    static List<@Nullable String> jsonElements(String text) throws Misfit {
        List<@Nullable String> elements = new ArrayList<>();
        try (JsonParser json = SqlText.JSON.createParser(text)) {
            if (json.nextToken() != JsonToken.START_ARRAY) {
                throw Misfit.otherKind();
            }
            while (json.nextToken().isScalarValue()) {
                elements.add(json.hasToken(JsonToken.VALUE_NULL) ? null : json.getText());
            }
            if (!json.hasToken(JsonToken.END_ARRAY) || json.nextToken() != null) {
                throw Misfit.otherKind();
            }
        } catch (IOException malformed) {
            throw Misfit.otherKind();
        }
        return elements;
    }

    /**
     * Checks that the text is exactly one of the column's labels. A database may take a number for a label's position,
     * and a label in another case for that label.
     */
    static String label(String text, SqlType column) throws Misfit {
        Misfit.when(!column.names().contains(text), "has no such label");
        return text;
    }

    static String labels(String text, SqlType column) throws Misfit {
        int last = -1;
        for (String label : text.isEmpty() ? new String[0] : text.split(",", -1)) {
            int position = column.names().indexOf(label(label, column));
            Misfit.when(position <= last || label.isEmpty(), "would put the labels in another order, or drop one");
            last = position;
        }
        return text;
    }

    static String bits(String text, SqlType column) throws Misfit {
        Misfit.when(!text.matches("[01]++"), "takes only zeros and ones");
        checkSize(text.length(), "bit", column);
        return text;
    }
}

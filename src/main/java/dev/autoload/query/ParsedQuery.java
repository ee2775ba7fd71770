package dev.autoload.query;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.autoload.spec.TableId;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A user's text that DuckDB's own parser has shown to be one query that only reads. */
final class ParsedQuery {
    /** DuckDB gives no tree for an {@code EXPLAIN}, so that word is set aside and the query after it is checked. */
    private static final Pattern EXPLAIN =
            Pattern.compile("(?is)(?:\\s|--[^\\r\\n]*+|/\\*.*?\\*/)*+(explain(?:\\s+analy[sz]e)?)\\b");

    /** Other table functions read files, run a text as SQL, or, like {@code enable_logging}, write files. */
    static final List<String> TABLE_FUNCTIONS = List.of(
            "range",
            "generate_series",
            "unnest",
            "repeat",
            "repeat_row",
            "json_each",
            "json_tree",
            "duckdb_functions",
            "duckdb_keywords",
            "pg_timezone_names");

    // DuckDB limits a query's depth itself, and writes a number that is too large as Infinity.
    private static final ObjectMapper JSON = new ObjectMapper(JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(Integer.MAX_VALUE)
                    .build())
            .build());

    /** @param offset where the name starts in the query, in bytes of UTF-8 */
    record TableReference(TableId name, int offset) {}

    /** What a {@code SHOW} asks for. Without a domain it asks about all of them. */
    record Listing(Subject subject, @Nullable String domain) {
        enum Subject {
            TABLES,
            DOMAINS
        }
    }

    private final String explain;
    private final String query;
    private final JsonNode root;
    private final List<JsonNode> tables = new ArrayList<>();
    private final Set<String> commonTableNames = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);

    private ParsedQuery(String explain, String query, JsonNode root) {
        this.explain = explain;
        this.query = query;
        this.root = root;
    }

    /** Throws {@code SQL_INVALID} unless the text is one query that only reads. */
    static ParsedQuery parse(DuckDbSession session, String text) throws SQLException, IOException {
        if (text.indexOf('\0') >= 0) {
            throw QueryErrors.unparsable("it holds a zero character");
        }
        Matcher explain = EXPLAIN.matcher(text);
        boolean explains = explain.lookingAt();
        // Blanks take the place of what is set aside, so that a mistake is reported where it was typed.
        String query = explains ? explain.group().replaceAll("[^\\n]", " ") + text.substring(explain.end()) : text;
        JsonNode tree = JSON.readTree(session.syntaxTreeOf(query));
        if (tree.path("error").asBoolean(true)) {
            throw tree.path("error_type").asText().equals("not implemented")
                    ? QueryErrors.onlyReads()
                    : QueryErrors.unparsable(
                            query,
                            tree.path("position").asInt(-1),
                            tree.path("error_message").asText());
        }
        if (tree.path("statements").size() != 1) {
            throw QueryErrors.unparsable("it must be exactly one statement");
        }
        ParsedQuery parsed = new ParsedQuery(explains ? explain.group(1) : "", query, tree.at("/statements/0/node"));
        if (parsed.listing().isEmpty()) {
            parsed.inspect(parsed.root);
        }
        return parsed;
    }

    private void inspect(JsonNode node) {
        String type = node.path("type").asText();
        if (type.equals("BASE_TABLE")) {
            tables.add(node);
        } else if (type.equals("TABLE_FUNCTION")) {
            String function = node.at("/function/function_name").asText();
            if (!TABLE_FUNCTIONS.contains(function.toLowerCase(Locale.ROOT))) {
                throw QueryErrors.tableFunctionRefused(function);
            }
        } else if (type.equals("SHOW_REF") && !node.hasNonNull("query")) {
            throw QueryErrors.showRefused();
        }
        node.at("/cte_map/map")
                .forEach(entry -> commonTableNames.add(entry.path("key").asText()));
        node.forEach(this::inspect);
    }

    boolean isExplain() {
        return !explain.isEmpty();
    }

    /** Returns what the query asks for, if it is a {@code SHOW} of tables or domains. */
    Optional<Listing> listing() {
        JsonNode from = root.path("from_table");
        if (isExplain() || !from.path("type").asText().equals("SHOW_REF")) {
            return Optional.empty();
        }
        if (from.path("show_type").asText().equals("SHOW_FROM")) {
            return Optional.of(new Listing(Listing.Subject.TABLES, qualifierOf(from)));
        }
        return switch (from.path("table_name").asText().toLowerCase(Locale.ROOT)) {
            case "\"tables\"", "__show_tables_expanded" -> Optional.of(new Listing(Listing.Subject.TABLES, null));
            case "\"schemas\"", "\"databases\"" -> Optional.of(new Listing(Listing.Subject.DOMAINS, null));
            default -> Optional.empty();
        };
    }

    /** Returns each mention of a table that no {@code WITH} defines. A name without a domain has an empty one. */
    List<TableReference> tableReferences() {
        return tables.stream()
                .map(table -> new TableReference(
                        new TableId(qualifierOf(table), table.path("table_name").asText()),
                        table.path("query_location").asInt()))
                .filter(reference -> !reference.name().domain().isEmpty()
                        || !commonTableNames.contains(reference.name().table()))
                .toList();
    }

    private static String qualifierOf(JsonNode table) {
        String catalog = table.path("catalog_name").asText();
        return (catalog.isEmpty() ? "" : catalog + ".")
                + table.path("schema_name").asText();
    }

    /** Returns the statement to run, with each prefix put before the domain of its reference. A prefix may be empty. */
    String withDomainPrefixes(Map<TableReference, String> prefixes) {
        // One character for each byte makes DuckDB's offsets usable as indexes.
        StringBuilder bytes =
                new StringBuilder(new String(query.getBytes(StandardCharsets.UTF_8), StandardCharsets.ISO_8859_1));
        prefixes.keySet().stream()
                .filter(reference -> !prefixes.getOrDefault(reference, "").isEmpty())
                .sorted(Comparator.comparingInt(TableReference::offset).reversed())
                .forEach(reference -> bytes.insert(startOfDomain(bytes, reference), prefixes.get(reference)));
        return explain + new String(bytes.toString().getBytes(StandardCharsets.ISO_8859_1), StandardCharsets.UTF_8);
    }

    // The domain may start later than its offset: after a quote, or since DuckDB counts a no-break space as one byte.
    private static int startOfDomain(StringBuilder bytes, TableReference reference) {
        byte[] domain = reference.name().domain().replace("\"", "\"\"").getBytes(StandardCharsets.UTF_8);
        int start = bytes.indexOf(new String(domain, StandardCharsets.ISO_8859_1), reference.offset());
        if (start < 0) {
            throw QueryErrors.unparsable("write the name " + reference.name() + " without escapes");
        }
        return start;
    }
}

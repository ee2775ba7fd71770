package dev.autoload.support;

import java.io.IOException;
import java.nio.file.Files;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Change events as PostgreSQL's connector writes them, from rows in JSON with single quotes. */
public record Debezium(String database, String schema, String table) {
    public static final String UNCHANGED = "__debezium_unavailable_value";

    public static Debezium of(String table) {
        return new Debezium("db", "public", table);
    }

    /** Gives the domain {@code shop} a {@code changes} block with these keys. */
    public static DataDirectory configure(DataDirectory data, String changes) throws IOException {
        String path = "metadata/load/shop/_config.sl.yml";
        String config = Files.exists(data.root().resolve(path)) ? data.read(path) : "";
        Matcher rename = Pattern.compile("rename: '[^']*'").matcher(config);
        return data.write(
                path,
                "version: 1\nload: {name: shop, " + (rename.find() ? rename.group() + ", " : "")
                        + "metadata: {changes: {" + changes + "}}}\n");
    }

    public String insert(long lsn, String row) {
        return event("c", lsn, "null", row);
    }

    public String update(long lsn, String row) {
        return event("u", lsn, "null", row);
    }

    public String delete(long lsn, String key) {
        return event("d", lsn, key, "null");
    }

    public String truncate(long lsn) {
        return event("t", lsn, "null", "null");
    }

    /** The clocks run backwards, so that nothing can lean on them. */
    public String event(String operation, long lsn, String before, String after) {
        long time = 1_700_000_000_000L - lsn * 1000;
        return ("{'before':" + before + ",'after':" + after + ",'op':'" + operation + "','ts_ms':" + time
                        + ",'source':{'connector':'postgresql','db':'" + database + "','schema':'" + schema
                        + "','table':'" + table
                        + "','snapshot':'false','ts_ms':" + time + ",'txId':7,'lsn':" + lsn + "}}\n")
                .replace('\'', '"');
    }
}

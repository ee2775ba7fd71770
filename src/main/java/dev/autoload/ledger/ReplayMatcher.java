package dev.autoload.ledger;

import java.io.IOException;
import org.apache.commons.io.function.IOConsumer;

/**
 * Tells which rejected record each record of an edited replay file stands for. The file holds the records alone, so
 * that any editor can correct them; what ties them to their lines is their text and their order. It works in a
 * temporary database, since there may be more of them than the heap holds.
 */
public final class ReplayMatcher implements AutoCloseable {
    /** Past this many comparisons, what is left is paired in order. */
    private static final long MOST_COMPARISONS = 4_000_000;

    private static final String UNMATCHED = "edited WHERE n NOT IN (SELECT edited FROM pair) AND NOT loaded";
    private static final String FREE = "reject WHERE n NOT IN (SELECT reject FROM pair)";

    /** Represents an edited record at this place in the replay file, and what it makes of the rejected one. */
    public record Match(long line, int indexInLine, Correction correction) {}

    private record Text(long number, String text) {}

    private final Database database = Database.connect("jdbc:sqlite:", "(its temporary file for a replay)");

    public ReplayMatcher() {
        // The one transaction is never committed: SQLite deletes the file when it is closed.
        database.execute("""
                PRAGMA journal_mode = OFF;
                BEGIN;
                CREATE TABLE edited (n INTEGER PRIMARY KEY, line INTEGER, index_in_line INTEGER, text TEXT, loaded INTEGER DEFAULT 0);
                CREATE TABLE reject (n INTEGER PRIMARY KEY, line INTEGER, index_in_line INTEGER, text TEXT, UNIQUE (line, index_in_line));
                CREATE TABLE loaded (text TEXT, original TEXT);
                CREATE TABLE pair (edited INTEGER PRIMARY KEY, reject INTEGER UNIQUE)""");
    }

    /** Adds the next record of the replay file. */
    public void addEdited(long line, int indexInLine, String text) {
        database.update("INSERT INTO edited (line, index_in_line, text) VALUES (?, ?, ?)", line, indexInLine, text);
    }

    /** Adds the next reject that is waiting for a correction. */
    public void addReject(long line, int indexInLine, String text) {
        database.update("INSERT INTO reject (line, index_in_line, text) VALUES (?, ?, ?)", line, indexInLine, text);
    }

    /** Adds what an earlier replay loaded. */
    public void addLoaded(Correction correction) {
        database.update("INSERT INTO loaded VALUES (?, ?)", correction.text(), correction.original());
    }

    /** Call it after all records are added, and before any question. */
    public void match() throws IOException {
        database.execute("""
                INSERT INTO pair SELECT e.n, r.n
                FROM (SELECT n, text, row_number() OVER (PARTITION BY text ORDER BY n) AS k FROM edited
                  WHERE text IN (SELECT text FROM reject)) e
                JOIN (SELECT n, text, row_number() OVER (PARTITION BY text ORDER BY n) AS k FROM reject
                  WHERE text IN (SELECT text FROM edited)) r USING (text, k)""");
        if (count("loaded") > 0) {
            markLoaded();
        }
        long records = count(UNMATCHED);
        long free = count(FREE);
        if (records >= free || records * free > MOST_COMPARISONS) {
            database.execute("""
                    INSERT INTO pair SELECT e.n, r.n FROM (SELECT n, row_number() OVER (ORDER BY n) AS k FROM %s) e
                    JOIN (SELECT n, row_number() OVER (ORDER BY n) AS k FROM %s) r USING (k)""".formatted(UNMATCHED, FREE));
        } else {
            pairMostAlike();
        }
    }

    /**
     * An editor that still had an older state of the file has saved lines again that a replay took. But two rejects with
     * one text may well get one correction, in two replays.
     */
    private void markLoaded() {
        database.execute("""
                CREATE TABLE again AS
                  SELECT e.n, l.original, row_number() OVER (PARTITION BY l.original ORDER BY e.n) AS k
                  FROM (SELECT n, text FROM %1$s) e JOIN (SELECT text, original, min(rowid) FROM loaded GROUP BY text) l USING (text);
                UPDATE edited SET loaded = 1 WHERE n IN (
                  SELECT n FROM again LEFT JOIN (SELECT text, count(*) AS twins FROM %2$s GROUP BY text) ON text = original
                  WHERE k > coalesce(twins, 0)
                  UNION ALL SELECT n FROM %1$s AND text IN (SELECT original FROM loaded))""".formatted(UNMATCHED, FREE));
    }

    private void pairMostAlike() throws IOException {
        database.execute("CREATE TABLE free AS SELECT n, text FROM " + FREE);
        for (long number : database.list("SELECT n FROM " + UNMATCHED + " ORDER BY n", ResultRow::firstNumber)) {
            String text = database.first("SELECT text FROM edited WHERE n = ?", row -> row.text("text"), number)
                    .orElseThrow();
            long[] best = {0};
            int[] mostShared = {-1};
            database.each(
                    "SELECT n, text FROM free WHERE n NOT IN (SELECT reject FROM pair) ORDER BY rowid",
                    row -> new Text(row.number("n"), row.text("text")),
                    reject -> {
                        int shared = sharedAtEnds(text, reject.text());
                        if (shared > mostShared[0]) {
                            best[0] = reject.number();
                            mostShared[0] = shared;
                        }
                    });
            database.update("INSERT INTO pair VALUES (?, ?)", number, best[0]);
        }
    }

    private static int sharedAtEnds(String text, String other) {
        int most = Math.min(text.length(), other.length());
        int start = 0;
        while (start < most && text.charAt(start) == other.charAt(start)) {
            start++;
        }
        int end = 0;
        while (start + end < most && text.charAt(text.length() - 1 - end) == other.charAt(other.length() - 1 - end)) {
            end++;
        }
        return start + end;
    }

    public long rejects() {
        return count("reject");
    }

    /** Returns how many edited records stand for no reject. */
    public long surplus() {
        return count(UNMATCHED);
    }

    /** Returns how many edited records an earlier replay loaded. */
    public long alreadyLoaded() {
        return count("edited WHERE loaded");
    }

    /** Visits the matches in the order of the replay file. */
    public void eachMatch(IOConsumer<Match> visitor) throws IOException {
        database.each(
                """
                SELECT e.line AS edited_line, e.index_in_line AS edited_index, r.line, r.index_in_line, e.text AS record, r.text AS original
                FROM pair JOIN edited e ON e.n = pair.edited JOIN reject r ON r.n = pair.reject ORDER BY pair.edited""",
                row -> new Match(
                        row.number("edited_line"), (int) row.number("edited_index"), Rejects.readCorrection(row)),
                visitor);
    }

    /** Takes away the match of the reject at this place, whose edited record still fails. */
    public void dropMatch(long line, int indexInLine) {
        database.update(
                "DELETE FROM pair WHERE reject = (SELECT n FROM reject WHERE line = ? AND index_in_line = ?)",
                line,
                indexInLine);
    }

    private long count(String rows) {
        return database.number("SELECT count(*) FROM " + rows);
    }

    @Override
    public void close() {
        database.close();
    }
}

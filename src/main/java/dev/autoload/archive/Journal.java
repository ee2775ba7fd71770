package dev.autoload.archive;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.autoload.io.Location;
import dev.autoload.ledger.Batch;
import dev.autoload.ledger.JournalRows;
import dev.autoload.ledger.Ledger;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.spec.Application;
import dev.autoload.spec.TableId;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Says which files each table holds, so that the ledger can be lost. It has a record for each batch, written before the
 * commit: {@code datasets/journal/00000012.jsonl}, a header and then the ledger's rows that changed. The numbers have no
 * gaps, so one look for the next record tells whether the ledger is an old one.
 */
public record Journal(Application application, Ledger ledger) {
    private static final int VERSION = 1;
    private static final Pattern RECORD = Pattern.compile("(\\d{8,18})\\.jsonl");

    /**
     * The first line of a record. The names of the components are the keys of the stored JSON.
     *
     * @param previous the table's record before this one; 0 when this one has all of its rows
     * @param undone the batch was not committed, and the record has no rows
     * @param lacksTables some other table had no record yet
     */
    public record Header(
            int version,
            String ledger,
            String domain,
            String table,
            long batch,
            long previous,
            boolean undone,
            boolean lacksTables) {
        public TableId tableId() {
            return new TableId(domain, table);
        }
    }

    public Location folder() {
        return application.datasets().resolve("journal");
    }

    public Location locate(long number) {
        String digits = Long.toString(number);
        return folder().resolve("0".repeat(Math.max(0, 8 - digits.length())) + digits + ".jsonl");
    }

    /** Returns whether the journal has a record that the ledger does not know. */
    public boolean isAhead() throws IOException {
        return locate(ledger.journal().last() + 1).exists();
    }

    /** Returns the numbers of the records after this one, in order. */
    public List<Long> numbersAfter(long number) throws IOException {
        return folder().list().stream()
                .map(file -> RECORD.matcher(file.name()))
                .filter(Matcher::matches)
                .map(name -> Long.parseLong(name.group(1)))
                .filter(found -> found > number)
                .sorted()
                .toList();
    }

    /** If someone deleted the journal, the table's next record starts it anew. */
    public void renewIfMissing(TableId table) throws IOException {
        long last = ledger.journal().lastOf(table);
        if (last > 0 && !locate(last).exists()) {
            ledger.journal().startOver(table);
        }
    }

    public void write(Batch batch) throws IOException {
        write(batch, false);
    }

    /** Empties the record of a batch that is being undone. */
    public void cancel(Batch batch) throws IOException {
        write(batch, true);
    }

    private void write(Batch batch, boolean undone) throws IOException {
        JournalRows rows = ledger.journal();
        long number = rows.numberOf(batch.id());
        if (number == 0) {
            return;
        }
        TableId table = batch.pipeline();
        long previous = rows.lastOf(table);
        Header header = new Header(
                VERSION, ledger.id(), table.domain(), table.table(), batch.id(), previous, undone, rows.lacksTables());
        locate(number).replace(out -> {
            JsonLines.write(out, header);
            if (!undone) {
                rows.each(batch, row -> out.write((row + "\n").getBytes(StandardCharsets.UTF_8)));
            }
        });
    }

    public Header headerOf(long number) throws IOException {
        try (JsonLines lines = new JsonLines(locate(number), VERSION)) {
            return lines.header(Header.class);
        } catch (JsonProcessingException failure) {
            throw damaged(number);
        }
    }

    /** Puts the record's rows in the ledger. */
    public void restore(long number) throws IOException {
        JournalRows rows = ledger.journal();
        try (JsonLines lines = new JsonLines(locate(number), VERSION)) {
            Header header = lines.header(Header.class);
            lines.forEach(JournalRows.Row.class, row -> {
                if (row.values() == null || !rows.restore(row)) {
                    throw damaged(number);
                }
            });
            if (rows.numberOf(header.batch()) != number) {
                throw damaged(number);
            }
        } catch (JsonProcessingException failure) {
            throw damaged(number);
        }
    }

    private AutoloadException damaged(long number) {
        return ErrorCode.LEDGER_FAILED.exception(
                "The ledger cannot be restored: " + application.displayPath(locate(number))
                        + " is damaged. Put it back from a backup, or move it away to go on without the files of that batch.");
    }
}

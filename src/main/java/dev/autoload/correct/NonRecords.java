package dev.autoload.correct;

import dev.autoload.convert.reject.RecordId;
import dev.autoload.convert.reject.RecordIds;
import dev.autoload.convert.reject.RecordSelection;
import dev.autoload.format.ReplayForm;
import dev.autoload.io.Location;
import dev.autoload.ledger.Correction;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Problem;
import dev.autoload.spec.MetadataKeys;
import dev.autoload.spec.TableSpec;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Keeps a replay from loading totals, trailers and the rows of another table. They were rejected for where they stood, which
 * a replay file does not show, so there they would pass. Each stays rejected until a person changes it.
 */
final class NonRecords {
    /** Matches what a spreadsheet may change in a row that nobody edited: quotes, separators, spaces and zeros. */
    private static final Pattern SPELLING = Pattern.compile("[^\\p{L}1-9]");

    private final Map<ErrorCode, RecordIds.Builder> rejects = new EnumMap<>(ErrorCode.class);
    private final Map<ErrorCode, RecordIds> built = new EnumMap<>(ErrorCode.class);
    private final Map<ErrorCode, RecordIds.Builder> unchanged = new EnumMap<>(ErrorCode.class);

    NonRecords(TableSpec spec, Location replayFile, ReplayForm form) throws IOException {
        if (spec.get(MetadataKeys.TOTAL_ROWS) == MetadataKeys.TotalRows.REJECT) {
            rejects.put(ErrorCode.ROW_FOOTER, new RecordIds.Builder());
            rejects.put(ErrorCode.ROW_WRONG_TRAILER, new RecordIds.Builder());
        }
        // Whoever puts the second header at the top wants its rows loaded by its names.
        if (startsWith(replayFile, form.opening())) {
            rejects.put(ErrorCode.ROW_OTHER_HEADER, new RecordIds.Builder());
        }
    }

    private static boolean startsWith(Location file, String opening) throws IOException {
        try (InputStream in = file.open(0)) {
            String start = new String(in.readNBytes(8 * opening.length()), StandardCharsets.UTF_8);
            List<String> lines = start.lines().limit(opening.lines().count()).toList();
            return isSame(String.join("", lines), opening);
        }
    }

    /** Takes the source's rejects, in the order of its lines. */
    void addReject(RecordId id, ErrorCode code) {
        RecordIds.Builder ids = rejects.get(code);
        if (ids != null) {
            ids.add(id);
        }
    }

    /** Takes the replay file's records, in the order of its lines. Call it only after all rejects have been added. */
    void addRecord(RecordId id, Correction correction) {
        RecordId original = new RecordId(correction.line(), correction.indexInLine());
        rejects.forEach((code, ids) -> {
            if (built.computeIfAbsent(code, unused -> ids.build()).indexOf(original) >= 0
                    && isSame(correction.text(), correction.original())) {
                unchanged
                        .computeIfAbsent(code, unused -> new RecordIds.Builder())
                        .add(id);
            }
        });
    }

    private static boolean isSame(String text, String other) {
        String significant = SPELLING.matcher(text).replaceAll("");
        return significant.equals(SPELLING.matcher(other).replaceAll(""));
    }

    /** Returns the records that stay rejected, as {@link RecordSelection.Corrections} takes them. */
    Map<Problem, RecordIds> stillRejected() {
        Map<Problem, RecordIds> records = new HashMap<>();
        unchanged.forEach((code, ids) -> records.put(new Problem(code, reasonFor(code)), ids.build()));
        return records;
    }

    private static String reasonFor(ErrorCode code) {
        return code == ErrorCode.ROW_OTHER_HEADER
                ? "The row is of a table with other names. To load it by those, delete the lines above them in the replay file."
                : "The row is a total, a trailer or a note, not a record. Delete it from the replay file to give it up.";
    }
}

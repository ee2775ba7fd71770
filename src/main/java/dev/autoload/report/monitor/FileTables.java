package dev.autoload.report.monitor;

import dev.autoload.landing.Router;
import dev.autoload.ledger.FileHistory.Standing;
import dev.autoload.ledger.Ledger;
import dev.autoload.ledger.LedgerFile.Ending;
import dev.autoload.ledger.Outcome;
import dev.autoload.spec.Project;
import dev.autoload.spec.TableId;
import java.io.IOException;
import java.time.Instant;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** {@code pipelines_files} and {@code pipelines_cursors}. */
record FileTables(Project project) {
    private static final String SOURCE_TYPE = "FS";

    private record Folder(TableId table, String path) {}

    /** How far one pipeline has come in one folder. */
    private record Cursor(
            Folder folder,
            String first,
            String lastLanded,
            @Nullable String lastLoaded,
            Instant updated,
            long files,
            long waiting) {

        static Cursor of(Standing file) {
            String path = file.table().domain() + "/" + file.path();
            return new Cursor(
                    new Folder(file.table(), path.substring(0, path.lastIndexOf('/'))),
                    file.name(),
                    file.name(),
                    stateOf(file).equals("Loaded") ? file.name() : null,
                    file.time(),
                    1,
                    file.outcome() == Outcome.PENDING ? 1 : 0);
        }

        Cursor then(Cursor next) {
            return new Cursor(
                    folder,
                    first,
                    next.lastLanded,
                    next.lastLoaded == null ? lastLoaded : next.lastLoaded,
                    next.updated.isAfter(updated) ? next.updated : updated,
                    files + next.files,
                    waiting + next.waiting);
        }
    }

    SchemaTable<?> files() {
        return new SchemaTable<Standing>("pipelines_files", this::eachFile, Standing::table)
                .text("source_type", file -> SOURCE_TYPE)
                .text("file_name", Standing::name)
                .whole("file_size", Standing::sizeBytes)
                .text("file_state", FileTables::stateOf)
                .whole("batch_id", file -> file.batchId() == 0 ? null : file.batchId())
                .text("outcome", file -> file.outcome().name())
                .text(
                        "ended_as",
                        file -> file.ending() == null ? null : file.ending().name());
    }

    SchemaTable<?> cursors() {
        return new SchemaTable<Cursor>(
                        "pipelines_cursors",
                        this::eachCursor,
                        cursor -> cursor.folder().table())
                .text("source_type", cursor -> SOURCE_TYPE)
                .text("source_partition_id", cursor -> cursor.folder().path())
                .text("earliest_offset", Cursor::first)
                .text("latest_offset", Cursor::lastLanded)
                .text("cursor_offset", Cursor::lastLanded)
                .text("successful_cursor_offset", Cursor::lastLoaded)
                .unixTime("updated_unix_timestamp", Cursor::updated)
                .text(
                        "extra_fields",
                        cursor -> "{\"files\":" + cursor.files() + ",\"waiting\":" + cursor.waiting() + "}");
    }

    private static String stateOf(Standing file) {
        return switch (file.outcome()) {
            case PENDING -> "Unloaded";
            case LOADED -> file.ending() == Ending.UNLOADED || file.ending() == Ending.FORGOTTEN ? "Removed" : "Loaded";
            case UNLOADED -> "Removed";
            case DUPLICATE, NO_DATA, FAILED, DISMISSED -> "Skipped";
        };
    }

    private void eachFile(Ledger ledger, Ledger.Visitor<Standing> visitor) throws IOException {
        ledger.history().files().each(visitor);
        for (OpenFile file : new OpenFiles(project, ledger.history().files())
                .waiting().stream()
                        .sorted(Comparator.comparing(OpenFile::since))
                        .toList()) {
            String name = Router.nameOf(file.path()).toString();
            visitor.visit(new Standing(
                    file.table(), name, file.path(), file.sizeBytes(), Outcome.PENDING, null, 0, file.since()));
        }
    }

    private void eachCursor(Ledger ledger, Ledger.Visitor<Cursor> visitor) throws IOException {
        Map<Folder, Cursor> cursors = new LinkedHashMap<>();
        eachFile(ledger, file -> {
            if (!file.table().table().isEmpty()) {
                Cursor cursor = Cursor.of(file);
                cursors.merge(cursor.folder(), cursor, Cursor::then);
            }
        });
        for (Cursor cursor : cursors.values()) {
            visitor.visit(cursor);
        }
    }
}

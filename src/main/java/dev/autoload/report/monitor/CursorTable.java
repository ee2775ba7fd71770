package dev.autoload.report.monitor;

import dev.autoload.landing.DeliveryFolder;
import dev.autoload.ledger.FileHistory.Standing;
import dev.autoload.ledger.Ledger;
import dev.autoload.ledger.Outcome;
import dev.autoload.source.StateFile;
import dev.autoload.spec.TableId;
import dev.autoload.spec.project.Project;
import java.io.IOException;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.apache.commons.io.function.IOConsumer;
import org.jspecify.annotations.Nullable;

/** Declares {@code pipelines_cursors}, with a row for each landing folder of a table and for each table of a source. */
record CursorTable(Project project) {
    private record Folder(TableId table, String path) {}

    private record Cursor(
            String type,
            Folder folder,
            @Nullable String first,
            @Nullable String lastLanded,
            @Nullable String lastLoaded,
            Instant updated,
            long files,
            long waiting) {
        static Cursor of(Standing file) {
            String path = file.table().domain() + "/" + file.path();
            return new Cursor(
                    FileTable.SOURCE_TYPE,
                    new Folder(
                            file.table(), DeliveryFolder.isManifest(path) ? folderOf(folderOf(path)) : folderOf(path)),
                    file.name(),
                    file.name(),
                    FileTable.stateOf(file).equals("Loaded") ? file.name() : null,
                    file.time(),
                    1,
                    file.outcome() == Outcome.PENDING ? 1 : 0);
        }

        private static String folderOf(String path) {
            return path.substring(0, path.lastIndexOf('/'));
        }

        Cursor then(Cursor next) {
            String loaded = next.lastLoaded == null ? lastLoaded : next.lastLoaded;
            Instant latest = next.updated.isAfter(updated) ? next.updated : updated;
            return new Cursor(
                    type, folder, first, next.lastLanded, loaded, latest, files + next.files, waiting + next.waiting);
        }
    }

    SchemaTable<?> cursors() {
        return new SchemaTable<Cursor>(
                        "pipelines_cursors",
                        this::eachCursor,
                        cursor -> cursor.folder().table())
                .text("source_type", Cursor::type)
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

    private void eachCursor(Ledger ledger, IOConsumer<Cursor> visitor) throws IOException {
        Map<Folder, Cursor> ofFiles = new LinkedHashMap<>();
        new FileTable(project).eachFile(ledger, file -> {
            if (!file.table().isDomainOnly()) {
                Cursor cursor = Cursor.of(file);
                ofFiles.merge(cursor.folder(), cursor, Cursor::then);
            }
        });
        Map<Folder, Cursor> all = new LinkedHashMap<>(ofFiles);
        for (SourceHistory.Cursor source : new SourceHistory(project).cursors()) {
            TableId table = source.target().table();
            Folder deliveries = new Folder(table, table.domain() + "/" + table.table());
            all.remove(deliveries);
            Cursor cursor = ofSource(source, ofFiles.get(deliveries));
            all.put(cursor.folder(), cursor);
        }
        IOConsumer.forEach(all.values(), visitor);
    }

    private static Cursor ofSource(SourceHistory.Cursor source, @Nullable Cursor deliveries) {
        StateFile.Target target = source.target();
        boolean isLoaded = deliveries != null
                && deliveries.waiting() == 0
                && Objects.equals(deliveries.lastLanded(), deliveries.lastLoaded());
        return new Cursor(
                source.source().connection() == null ? "SINGER" : "JDBC",
                new Folder(target.table(), source.source().name() + "/" + target.stream()),
                null,
                target.cursor(),
                isLoaded ? target.cursor() : null,
                target.landed(),
                deliveries == null ? 0 : deliveries.files(),
                deliveries == null ? 0 : deliveries.waiting());
    }
}

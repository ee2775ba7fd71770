package dev.autoload.source;

import com.fasterxml.jackson.databind.JsonNode;
import dev.autoload.format.delivery.Manifest;
import dev.autoload.format.delivery.ManifestJson;
import dev.autoload.io.Hashes;
import dev.autoload.io.Location;
import dev.autoload.parquet.Part;
import dev.autoload.parquet.PartWriter;
import dev.autoload.spec.Application;
import dev.autoload.spec.TableId;
import dev.autoload.spec.source.SourceSpec;
import dev.autoload.type.DataType;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** Collects the files of a delivery, which may have none. Its setters may be called at any time before the commit. */
public final class OpenDelivery {
    private static final String LINES = "rows.jsonl";

    private final TableId target;
    private final String stream;
    private final String path;
    private final Location folder;
    private final List<Manifest.DataFile> files = new ArrayList<>();

    private final Manifest.Strategy strategy;
    private List<String> key = List.of();
    private List<Manifest.Column> columns = List.of();
    private @Nullable String deleteColumn;
    private Manifest.@Nullable Expiry expiry;
    private @Nullable String comment;
    private @Nullable JsonNode cursor;
    private @Nullable OutputStream lines;
    private long lineCount;

    OpenDelivery(TableId target, String stream, Manifest.Strategy strategy, String path, Location folder) {
        this.target = target;
        this.stream = stream;
        this.strategy = strategy;
        this.path = path;
        this.folder = folder;
    }

    public void setKey(List<String> key) {
        this.key = List.copyOf(key);
    }

    public void setColumns(List<Manifest.Column> columns) {
        this.columns = List.copyOf(columns);
    }

    public void setDeleteColumn(@Nullable String deleteColumn) {
        this.deleteColumn = deleteColumn;
    }

    public void setExpiry(Manifest.@Nullable Expiry expiry) {
        this.expiry = expiry;
    }

    public void setComment(@Nullable String comment) {
        this.comment = comment;
    }

    /** Sets the cursor that people see in the manifest and in {@code pipelines_cursors}, with secrets masked. */
    public void setCursor(@Nullable JsonNode cursor) {
        this.cursor = cursor;
    }

    /** Returns a writer for one thread. The caller hands it to {@link #finish}, and closes it. */
    public PartWriter newParts(DataType.Struct schema) {
        return new PartWriter(schema, List.of(), folder);
    }

    /** Adds the writer's files, after those added before. */
    public void finish(PartWriter writer) throws IOException {
        for (Part part : writer.finish()) {
            add(part.file(), part.rowCount());
        }
    }

    /** Returns the stream for this many more JSON lines, each ending in a line break. The caller must not close it. */
    public OutputStream lines(long count) throws IOException {
        if (lines == null) {
            lines = new BufferedOutputStream(folder.resolve(LINES).create(), 1 << 16);
        }
        lineCount += count;
        return lines;
    }

    public synchronized long rowCount() {
        return lineCount + files.stream().mapToLong(Manifest.DataFile::rowCount).sum();
    }

    private void add(Location file, long rows) throws IOException {
        Manifest.DataFile described = new Manifest.DataFile(file.name(), file.size(), rows, Hashes.of(file));
        synchronized (this) {
            files.add(described);
        }
    }

    TableId target() {
        return target;
    }

    String path() {
        return path;
    }

    /** Makes it durable, with a manifest that loads do not see. */
    synchronized Manifest seal(SourceSpec source, Application application) throws IOException {
        if (lines != null) {
            lines.close();
            lines = null;
            folder.resolve(LINES).sync();
            add(folder.resolve(LINES), lineCount);
            lineCount = 0;
        }
        String shown = cursor == null
                ? null
                : StateMasks.masked(cursor, source, application).toString();
        Manifest manifest = new Manifest(
                source.name(), stream, strategy, key, deleteColumn, expiry, comment, columns, shown, files);
        folder.resolve(SourceStore.HIDDEN_MANIFEST).replace(Location.Content.of(ManifestJson.write(manifest)));
        folder.parent().sync();
        folder.parent().parent().sync();
        folder.parent().parent().parent().sync();
        return manifest;
    }

    /** Closes the open file, which the caller is about to delete. */
    void abandon() {
        IOUtils.closeQuietly(lines);
    }
}

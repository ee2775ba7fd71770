package dev.autoload.benchmark;

import dev.autoload.io.Location;
import dev.autoload.problem.Words;
import dev.autoload.report.Text;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The input files of a workload.
 *
 * @param totals what the table holds after the load, which is known for generated sales; other files are compared by the contenders' row counts alone
 */
record Dataset(List<Path> files, @Nullable Totals totals) {
    /** Long past, so that no run waits for a file to settle. */
    private static final FileTime DELIVERED = FileTime.from(Instant.parse("2024-01-01T00:00:00Z"));

    /** Generated on first use, and then kept in the cache. */
    static Dataset sales(Path cache, Sales.Form form, int fileCount, long rowsEach) throws IOException {
        String extension = form.name().toLowerCase(Locale.ROOT);
        Path folder = Files.createDirectories(cache.resolve(extension + "-" + fileCount + "x" + rowsEach));
        List<Path> files = new ArrayList<>();
        for (int i = 1; i <= fileCount; i++) {
            files.add(folder.resolve(String.format(Locale.ROOT, "sale_%05d.%s", i, extension)));
        }
        Path summary = folder.resolve("totals.txt");
        if (!Files.exists(summary)) {
            System.err.println("Generating " + folder);
            Sales sales = new Sales();
            for (Path file : files) {
                try (Writer out = Files.newBufferedWriter(file)) {
                    sales.write(form, rowsEach, out);
                }
            }
            Totals totals = sales.totals();
            Files.writeString(summary, totals.rows() + " " + totals.ids() + " " + totals.cents());
        }
        return new Dataset(files, Totals.parse(Files.readString(summary), " "));
    }

    static Dataset csvSales(Path cache, long rows) throws IOException {
        return sales(cache, Sales.Form.CSV, 1, rows);
    }

    static Dataset oneFile(Path cache, Sales.Form form, double rows) throws IOException {
        return sales(cache, form, 1, Math.max(2, Math.round(rows)));
    }

    /** Copies, since delivery changes the times of what it links to. */
    static Dataset copyOf(Path folder, Path cache) throws IOException {
        Path copy = cache.resolve(folder.getFileName());
        Location.of(copy).deleteTree();
        Files.createDirectories(copy);
        List<Path> files = new ArrayList<>();
        for (var file : Location.of(folder).walk()) {
            files.add(Files.copy(file.location().localPath().orElseThrow(), copy.resolve(file.name())));
        }
        if (files.isEmpty()) {
            throw new IOException(folder + " has no files");
        }
        return new Dataset(files, null);
    }

    /** Returns the same totals, for a contender that finds the rows already stored. */
    Dataset withoutFiles() {
        return new Dataset(List.of(), totals);
    }

    /** For people. Data that a server or a table holds has no files. */
    String size() {
        if (files.isEmpty() && totals != null) {
            return Words.count(totals.rows(), "row");
        }
        long bytes = files.stream().mapToLong(file -> file.toFile().length()).sum();
        return Words.count(files.size(), "file") + ", " + Text.bytes(bytes);
    }

    /** Brings the files into the page cache, so that no contender is the one to wait for the disk. */
    void warm() throws IOException {
        for (Path file : files) {
            Files.copy(file, OutputStream.nullOutputStream());
        }
    }

    void deliverTo(Path folder) throws IOException {
        Files.createDirectories(folder);
        for (Path file : files) {
            Path delivered = folder.resolve(file.getFileName());
            try {
                Files.createLink(delivered, file);
            } catch (FileSystemException noLinks) {
                Files.copy(file, delivered);
            }
            Files.setLastModifiedTime(delivered, DELIVERED);
        }
    }
}

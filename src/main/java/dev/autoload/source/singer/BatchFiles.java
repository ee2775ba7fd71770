package dev.autoload.source.singer;

import com.fasterxml.jackson.core.JsonParser;
import dev.autoload.format.Input;
import dev.autoload.format.Limits;
import dev.autoload.format.ReadOptions;
import dev.autoload.format.RecordReader;
import dev.autoload.format.Split;
import dev.autoload.format.parquet.ParquetFormat;
import dev.autoload.io.Location;
import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Problem;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads the files that BATCH messages name. They are the tap's, and are left where they are.
 *
 * @param locations resolves a URI, or a path relative to the tap's folder
 */
record BatchFiles(Function<String, Location> locations, Limits limits) {
    private static final Pattern SCHEME = Pattern.compile("([a-zA-Z][a-zA-Z0-9+.-]{0,15})://.*", Pattern.DOTALL);
    private static final Set<String> SCHEMES = Set.of("file", "s3", "s3a", "hdfs");

    @FunctionalInterface
    interface Receiver {
        void accept(JsonParser record) throws MalformedMessageException, IOException;
    }

    void read(TapMessage batch, Receiver receiver) throws MalformedMessageException, IOException {
        String format = batch.object("encoding").path("format").asText().toLowerCase(Locale.ROOT);
        if (!format.equals("jsonl") && !format.equals("parquet")) {
            throw new MalformedMessageException(
                    "is a batch in another format than jsonl and parquet, which are those that can be read");
        }
        List<String> urls = batch.texts("manifest");
        for (int i = 0; i < urls.size(); i++) {
            // A URL may be signed, so it is named by its place.
            String which = "is a batch whose file " + (i + 1);
            try {
                Location file = locate(urls.get(i));
                Input input = new Input(file, file.name(), limits);
                if (format.equals("jsonl")) {
                    readLines(input, receiver);
                } else {
                    readParquet(input, receiver);
                }
            } catch (MalformedMessageException wrong) {
                throw new MalformedMessageException(which + " " + wrong.getMessage());
            } catch (AutoloadException unreadable) {
                if (unreadable.code().owner() != ErrorCode.Owner.DATA) {
                    throw unreadable;
                }
                throw new MalformedMessageException(
                        which + " is damaged, cut off, or past a limit (" + unreadable.code() + ")");
            }
        }
    }

    private Location locate(String url) throws MalformedMessageException, IOException {
        Matcher scheme = SCHEME.matcher(url);
        if (scheme.matches() && !SCHEMES.contains(scheme.group(1))) {
            throw new MalformedMessageException(
                    "is at " + scheme.group(1) + "://, and only local files, S3 and HDFS can be read");
        }
        try {
            Location plain =
                    locations.apply(url.replaceFirst("^s3://", "s3a://").replaceFirst("^file://(localhost(?=/))?", ""));
            // Some taps percent-encode the path, and some do not.
            Location file = plain.exists() || !url.startsWith("file:") || !url.contains("%")
                    ? plain
                    : Location.of(Path.of(URI.create(url)));
            if (!file.exists()) {
                throw new MalformedMessageException("does not exist");
            }
            return file;
        } catch (IllegalArgumentException wrong) {
            throw new MalformedMessageException("has no valid path or URL");
        }
    }

    private void readLines(Input input, Receiver receiver) throws MalformedMessageException, IOException {
        try (InputStream content = input.open(0)) {
            ByteLineReader lines = new ByteLineReader(content, limits.maxRecordBytes());
            while (lines.next()) {
                try {
                    lines.refuseIfTooLong();
                    receiver.accept(TapJson.FACTORY.createParser(lines.bytes(), 0, lines.length()));
                } catch (MalformedMessageException wrong) {
                    throw new MalformedMessageException("has a line " + lines.number() + " that " + wrong.getMessage());
                }
            }
        }
    }

    private static void readParquet(Input input, Receiver receiver) throws MalformedMessageException, IOException {
        try (RecordReader records =
                ParquetFormat.detect(input, ReadOptions.DETECT_ALL).open(input, Split.WHOLE_FILE)) {
            while (records.next()) {
                Problem fault = records.fault();
                if (fault != null) {
                    throw new MalformedMessageException(
                            "has a record " + records.line() + " that cannot be read (" + fault.code() + ")");
                }
                receiver.accept(TapJson.FACTORY.createParser(records.rawText()));
            }
        }
    }
}

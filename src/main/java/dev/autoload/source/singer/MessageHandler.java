package dev.autoload.source.singer;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import dev.autoload.format.Limits;
import dev.autoload.io.HadoopSettings;
import dev.autoload.io.Location;
import dev.autoload.problem.Words;
import dev.autoload.source.ExactJson;
import dev.autoload.source.Extraction;
import dev.autoload.spec.source.TapKeys;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Follows the messages of one run of a tap. */
final class MessageHandler {
    private static final int MOST_UNKNOWN_TYPES = 5;

    private final Extraction extraction;
    private final Function<String, StreamRules> rules;
    private final BatchFiles batches;
    private final TableNotes notes;
    private final Spool spool;
    private final SpoolCommitter committer;
    private final Limits limits;
    private final long commitBytes;
    private final Duration commitInterval;
    private final Map<String, TapStream> byName = new HashMap<>();
    private final Map<String, TapStream> byId = new LinkedHashMap<>();
    private final Set<String> unknownTypes = new LinkedHashSet<>();
    private final ByteArrayOutputStream line = new ByteArrayOutputStream();
    private final @Nullable JsonNode firstState;
    private @Nullable String lastState;
    private boolean isStateUnsaved;
    private boolean isStateTooEarly;
    private long lastCommitNanos = System.nanoTime();

    /** The rules are looked up by the name that messages give a stream. */
    MessageHandler(
            Extraction extraction,
            Function<String, StreamRules> rules,
            Predicate<String> isInCatalog,
            TableNotes notes,
            @Nullable JsonNode firstState,
            Path tapsFolder)
            throws IOException {
        this.extraction = extraction;
        this.rules = rules;
        this.notes = notes;
        this.firstState = firstState;
        this.limits = Limits.of(extraction.domain().metadata());
        Map<String, String> hadoop =
                HadoopSettings.among(extraction.application().sparkProperties());
        Location folder = Location.of(tapsFolder);
        this.batches = new BatchFiles(url -> folder.resolveSetting(url).configuredBy(hadoop), limits);
        this.spool = new Spool(Files.createTempDirectory(extraction.scratch(), "records"));
        Bookmarks bookmarks = new Bookmarks(
                extraction,
                extraction.setting(TapKeys.PASS_STATE) ? firstState : null,
                name -> isInCatalog.test(name)
                        || byName.containsKey(name)
                        || notes.knows(new StreamRules(extraction, name).target()));
        this.committer = new SpoolCommitter(extraction, bookmarks, notes, spool, byId);
        this.commitBytes = extraction.setting(TapKeys.COMMIT_BYTES);
        this.commitInterval = extraction.setting(TapKeys.COMMIT_INTERVAL);
    }

    /** Reads the run's messages, and closes it. When it fails, all up to its last state is landed before this throws. */
    void follow(Tap.Run run) throws IOException {
        Optional<String> fault;
        try (run) {
            fault = read(run.output());
        }
        if (fault.isEmpty() && run.output().succeeded()) {
            committer.finish(state());
            tellOfOddities();
            return;
        }
        String kept = lastState == null ? "No state had come, so nothing is kept." : keepUpTo(lastState);
        extraction.checkNotStopped();
        throw run.failure(fault.orElseGet(run::reason) + ". " + kept);
    }

    /** Lands what a tap that failed had sent before its last state, and returns what to say of that. */
    private String keepUpTo(String state) throws IOException {
        long dropped = spool.rowsAfterMark();
        Map<TapStream, RecordHolds.Reason> held = committer.heldStreams(true);
        boolean isLanded = committer.commitWithout(held.keySet(), ExactJson.parse(state));
        StringBuilder words = new StringBuilder(
                isLanded
                        ? "What came up to the last state is kept"
                                + (dropped == 0
                                        ? ""
                                        : ", without the " + Words.count(dropped, "record") + " after that")
                                + ", and the next extract goes on from there."
                        : "Its last state is not kept.");
        held.forEach((stream, reason) -> words.append(" The next extract reads the records of '%s' again, since %s."
                .formatted(stream.rules().id(), reason.words)));
        return words.toString();
    }

    /** Returns what is wrong with a message, on which it stops. */
    private Optional<String> read(TapProcess output) throws IOException {
        output.whileIdle(this::commitIfDue);
        ByteLineReader lines = new ByteLineReader(output, limits.maxRecordBytes());
        try {
            while (lines.next()) {
                lines.refuseIfTooLong();
                if (lines.isEnded() || output.succeeded()) {
                    accept(TapMessage.parse(lines.bytes(), lines.length()));
                }
            }
            return Optional.empty();
        } catch (MalformedMessageException wrong) {
            return Optional.of("Line " + lines.number() + " of the tap's output " + wrong.getMessage());
        }
    }

    private void accept(TapMessage message) throws MalformedMessageException, IOException {
        String type = message.type();
        switch (type) {
            case "RECORD" -> add(streamOf(message), message.record(), message.version(), false);
            case "SCHEMA" -> {
                TapStream stream = streamOf(message);
                stream.describe(
                        message.object("schema"),
                        message.has("key_properties")
                                ? message.texts("key_properties")
                                : stream.rules().catalogKey(),
                        message.textsIfAny("bookmark_properties"));
            }
            case "STATE" -> {
                lastState = message.value();
                isStateUnsaved = true;
                isStateTooEarly = false;
                spool.mark();
                commitIfDue();
            }
            case "ACTIVATE_VERSION" ->
                streamOf(message)
                        .activate(
                                message.version().orElseThrow(() -> new MalformedMessageException("has no 'version'")));
            case "BATCH" -> {
                TapStream stream = streamOf(message);
                OptionalLong version = stream.versionOfBatch(message.version(), notes.activeVersion(stream.target()));
                batches.read(message, record -> {
                    if (extraction.wantsStop()) {
                        throw new MalformedMessageException("was not read to its end");
                    }
                    add(stream, record, version, version.isEmpty());
                });
            }
            default -> {
                if (unknownTypes.size() < MOST_UNKNOWN_TYPES) {
                    unknownTypes.add(type.matches("[A-Z_-]{1,30}") ? type : "others");
                }
            }
        }
    }

    private TapStream streamOf(TapMessage message) throws MalformedMessageException {
        String name = message.stream();
        TapStream stream = byName.get(name);
        if (stream == null) {
            TapStream fresh = new TapStream(rules.apply(name));
            stream = byId.computeIfAbsent(fresh.rules().id(), id -> fresh);
            for (TapStream other : byId.values()) {
                if (!other.equals(stream)
                        && other.isSelected()
                        && stream.isSelected()
                        && other.target().equalsIgnoreCase(stream.target())) {
                    throw new MalformedMessageException(
                            "is of the stream '" + name + "', which would share the table " + stream.target()
                                    + " with '" + other.rules().id() + "'. Give one of them a `rename` under `tables`");
                }
            }
            byName.put(name, stream);
        }
        return stream;
    }

    private void add(TapStream stream, JsonParser record, OptionalLong version, boolean awaitsVersion)
            throws MalformedMessageException, IOException {
        try (record) {
            stream.countRecord();
            if (!stream.isSelected()) {
                return;
            }
            if (version.isPresent()) {
                long active = Math.max(stream.activated(), notes.activeVersion(stream.target()));
                if (version.getAsLong() < active) {
                    throw new MalformedMessageException("is a record of version " + version.getAsLong()
                            + ", which would displace rows of the newer version " + active
                            + ". If the tap now counts its versions anew, extract with --full-refresh");
                }
            }
            line.reset();
            Heading heading = stream.write(record, version, line);
            spool.add(awaitsVersion ? stream.awaitingVersion(heading) : heading, line);
        }
    }

    private void commitIfDue() throws IOException {
        if (lastState != null
                && isStateUnsaved
                && !isStateTooEarly
                && spool.endsAtMark()
                && (spool.sizeBytes() >= commitBytes
                        || Duration.ofNanos(System.nanoTime() - lastCommitNanos).compareTo(commitInterval) >= 0)) {
            isStateTooEarly = !committer.commitMidway(ExactJson.parse(lastState));
            if (isStateTooEarly) {
                return;
            }
            isStateUnsaved = false;
            lastCommitNanos = System.nanoTime();
        }
    }

    private @Nullable JsonNode state() throws IOException {
        return lastState == null ? firstState : ExactJson.parse(lastState);
    }

    private void tellOfOddities() {
        if (!unknownTypes.isEmpty()) {
            extraction.note("Passed over messages of unknown types: " + String.join(", ", unknownTypes) + ".");
        }
        for (TapStream stream : byId.values()) {
            if (stream.recordCount() > 0 && !stream.isSelected()) {
                extraction.note("Left out " + Words.count(stream.recordCount(), "record") + " of '"
                        + stream.rules().id() + "', which the tap sent and which is not selected.");
            }
        }
    }
}

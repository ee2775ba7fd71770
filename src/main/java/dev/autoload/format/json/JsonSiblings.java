package dev.autoload.format.json;

import dev.autoload.format.ReadOptions.LeaveOut;
import dev.autoload.format.document.Envelope;
import dev.autoload.format.document.Member;
import dev.autoload.format.document.Vocabulary;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Problem;
import java.util.ArrayList;
import java.util.List;

/** Follows what one wrapper has beside its records, and tells its envelope from the data that is rejected. */
final class JsonSiblings {
    private static final int MOST_REMEMBERED = 1_000;

    /** These are the lists of GeoJSON and Spring Data, whose own values may precede the mark of the standard. */
    private static final List<String> STANDARD_LISTS = List.of("features", "content");

    private final String recordPath;
    private final LeaveOut leaveOut;
    private final Envelope envelope;
    private final List<Member> passed = new ArrayList<>();
    private boolean isStandard;
    private boolean hasOwnValues;

    JsonSiblings(String recordPath, LeaveOut leaveOut) {
        this.recordPath = recordPath;
        this.leaveOut = leaveOut;
        this.envelope = new Envelope("", JsonLayout.lastName(recordPath));
    }

    /** Returns whether the member would be rejected, unless the spec or the rest of its wrapper excuses it. */
    boolean holdsRecords(Member member) {
        return (member.isList() || !member.fields().isEmpty()) && envelope.isData(member);
    }

    /** Returns whether the objects in the list of this path and name are records. */
    boolean isListOfRecords(String path, String name) {
        return !isExcused(path, name) && !Vocabulary.isEnvelopeBlock(name);
    }

    /** Returns whether an object of this path and name needs a look at its keys to be told from a record. */
    boolean mayBeRecord(String path, String name) {
        return !isExcused(path, name)
                && !(leaveOut.anyValue() && objectsAreParts())
                && envelope.isData(new Member(name, "", List.of(Member.plain("id", "")), false));
    }

    // Where an invoice's lines are the records, its buyer is no other record.
    boolean objectsAreParts() {
        return hasOwnValues && envelope.namesRecordAndParts();
    }

    /** Returns whether the member at this path is a plain value of data that the spec does not let be skipped. */
    boolean rejectsValue(String path, Member member) {
        String holder = JsonLayout.lastName(path.substring(0, Math.max(0, path.lastIndexOf('.'))));
        return rejectsValues()
                && !member.value().isEmpty()
                && !isExcused(path, member.name())
                && new Envelope(holder, envelope.list()).isData(member);
    }

    boolean rejectsValues() {
        return !leaveOut.anyValue() && !STANDARD_LISTS.contains(envelope.list());
    }

    /** Returns whether the spec names each field of the object at this path, or something inside that field. */
    boolean excusesAll(String path, List<Member> fields) {
        return fields.stream()
                .map(field -> path + "." + field.name())
                .allMatch(field -> leaveOut.names().stream().anyMatch(name -> (name + ".").startsWith(field + ".")));
    }

    private boolean isExcused(String path, String name) {
        // With sorted keys, these come before the member that marks GeoJSON.
        boolean isGeoJson = envelope.list().equals("features") && (name.equals("crs") || name.equals("bbox"));
        return isStandard || isGeoJson || leaveOut.contains(path) || leaveOut.contains(name);
    }

    void noteRejectedValue() {
        hasOwnValues = true;
    }

    /** Notes a member that is left out. */
    void pass(Member member) {
        isStandard |= JsonWrappers.marksStandard(member);
        hasOwnValues |= !member.value().isEmpty() && envelope.isData(member);
        if (passed.size() < MOST_REMEMBERED) {
            passed.add(member);
        }
    }

    /** Returns whether a wrapper whose list was null or absent is an empty delivery. */
    boolean allowNoRecords(boolean listIsNull) {
        return (listIsNull || envelope.counts(0, passed)) && envelope.allowsNoRecords(passed);
    }

    Problem rejection(String path, boolean isRecord) {
        return new Problem(
                isRecord ? ErrorCode.ROW_OTHER_RECORD : ErrorCode.ROW_OTHER_VALUE,
                "This is in `" + path + "`, and the table's records are in `" + recordPath
                        + "`. To skip it in future, list `" + path + "` under `leaveOut`. To store whole documents,"
                        + " infer the table again with `recordPath: \"\"`.");
    }
}

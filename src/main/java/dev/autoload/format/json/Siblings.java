package dev.autoload.format.json;

import dev.autoload.format.document.Envelope;
import dev.autoload.format.document.Member;
import dev.autoload.format.document.Vocabulary;
import dev.autoload.problem.ErrorCode;
import dev.autoload.problem.Problem;
import java.util.ArrayList;
import java.util.List;

/** What one wrapper has had beside its records so far. Tells other records, which are rejected, from its envelope. */
final class Siblings {
    private static final int MOST_REMEMBERED = 1_000;

    private final String recordPath;
    private final List<String> leaveOut;
    private final Envelope envelope;
    private final List<Member> passed = new ArrayList<>();
    private boolean isStandard;
    private boolean hasOwnValues;

    Siblings(String recordPath, List<String> leaveOut) {
        this.recordPath = recordPath;
        this.leaveOut = leaveOut;
        this.envelope = envelopeOf(recordPath);
    }

    private static Envelope envelopeOf(String recordPath) {
        return new Envelope("", JsonLayout.lastName(recordPath));
    }

    /** Whether the member would be rejected, unless the spec or the rest of its wrapper excuses it. */
    static boolean mayBeRecords(Member member, String recordPath) {
        return (member.isList() || !member.fields().isEmpty())
                && envelopeOf(recordPath).isData(member);
    }

    /** Whether the objects in the list of this path and name are records. */
    boolean isListOfRecords(String path, String name) {
        return !isExcused(path, name) && !Vocabulary.isEnvelopeBlock(name);
    }

    /** Whether an object of this path and name needs a look at its keys to be told from a record. */
    boolean mayBeRecord(String path, String name) {
        // Where the spec takes an invoice's lines for the records, its buyer is no other record.
        return !isExcused(path, name)
                && !(hasOwnValues && envelope.namesRecordAndParts())
                && envelope.isData(new Member(name, "", List.of(Member.plain("id", "")), false));
    }

    boolean isRecord(Member object) {
        return mayBeRecords(object, recordPath);
    }

    private boolean isExcused(String path, String name) {
        return isStandard || leaveOut.contains(path) || leaveOut.contains(name);
    }

    /** Notes a member that is left out. */
    void pass(Member member) {
        isStandard |= Wrappers.marksStandard(member);
        hasOwnValues |= !member.value().isEmpty() && envelope.isData(member);
        if (passed.size() < MOST_REMEMBERED) {
            passed.add(member);
        }
    }

    /** Whether a wrapper that had no list is an empty delivery. Its list was null, or else absent. */
    boolean allowNoRecords(boolean listIsNull) {
        return (listIsNull || envelope.counts(0, passed)) && envelope.allowsNoRecords(passed);
    }

    Problem rejection(String path) {
        return new Problem(
                ErrorCode.ROW_OTHER_RECORD,
                "The record is in `" + path + "`, and the table's records are in `" + recordPath
                        + "`. To skip such records, list `" + path + "` under `leaveOut`. To store whole documents,"
                        + " infer the table again with `recordPath: \"\"`.");
    }
}

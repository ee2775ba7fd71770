package dev.autoload.spec;

import dev.autoload.problem.Suggestions;
import dev.autoload.spec.yaml.Mistake;
import java.util.List;
import java.util.stream.Stream;

/** Lists the fields of a change event that are read. {@code changes.fields} gives them other names. */
public enum EventField {
    BEFORE("before"),
    AFTER("after"),
    METADATA("metadata"),
    OP("op"),
    KEY("key"),
    DB("db"),
    SCHEMA("schema"),
    TABLE("table"),
    TS_MS("ts_ms"),
    TS_US("ts_us"),
    TX_ID("txId"),
    GTID("gtid"),
    SNAPSHOT("snapshot"),
    LSN("lsn"),
    SEQUENCE("sequence"),
    FILE("file"),
    POS("pos"),
    ROW("row"),
    COMMIT_LSN("commit_lsn"),
    CHANGE_LSN("change_lsn"),
    EVENT_SERIAL_NO("event_serial_no"),
    COMMIT_SCN("commit_scn"),
    SCN("scn"),
    TX_SEQ("txSeq"),
    RS_ID("rs_id"),
    SSN("ssn");

    private final String usualName;

    EventField(String usualName) {
        this.usualName = usualName;
    }

    public String usualName() {
        return usualName;
    }

    static EventField parse(String name) {
        List<String> names = Stream.of(values()).map(EventField::usualName).toList();
        if (!names.contains(name)) {
            throw new Mistake("has no field '" + name + "'." + Suggestions.offer(name, names));
        }
        return values()[names.indexOf(name)];
    }
}

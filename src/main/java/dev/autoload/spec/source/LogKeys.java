package dev.autoload.spec.source;

import dev.autoload.spec.setting.Section;
import dev.autoload.spec.setting.Setting;
import dev.autoload.spec.setting.ValueType;
import dev.autoload.spec.yaml.Mistake;
import java.time.Duration;

public final class LogKeys {
    static final Section SECTION = new Section("log");

    public static final Setting<String> SLOT = SECTION.optional(
            "log.slot",
            objectName(),
            "PostgreSQL's replication slot. Unset, it is `autoload_<source>`, with `__<env>` in an environment.");
    public static final Setting<String> PUBLICATION = SECTION.optional(
            "log.publication",
            objectName(),
            "PostgreSQL's publication. Unset, it is named like the slot. One that Autoload did not make is never altered.");
    public static final Setting<Duration> MAX_WAIT = SECTION.add(
            "log.maxWait",
            ValueType.DURATION,
            Duration.ofMinutes(2),
            "How long to wait for PostgreSQL's open transactions and locks before a snapshot, and for another reader to leave the slot.");
    public static final Setting<Integer> SERVER_ID = SECTION.optional(
            "log.serverId",
            ValueType.integer(1),
            "The replica's id under which MariaDB's binlog is read. Unset, each extract draws one at random.");
    public static final Setting<Integer> EVENTS_PER_COMMIT = SECTION.add(
            "log.eventsPerCommit",
            ValueType.integer(1),
            1_000_000,
            "After so many events, what was read is landed at the end of the transaction, and the position moves.");

    private LogKeys() {}

    private static ValueType<String> objectName() {
        return ValueType.parsed("name", text -> {
            if (!text.matches("[a-z0-9_]{1,63}")) {
                throw new Mistake("must be up to 63 lower-case letters, digits and underscores.");
            }
            return text;
        });
    }
}

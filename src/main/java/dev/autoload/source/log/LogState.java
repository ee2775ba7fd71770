package dev.autoload.source.log;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.autoload.source.Checkpoint;
import java.util.Map;
import java.util.Optional;

/**
 * Holds the member {@code log} of a source's state.
 *
 * @param position all that was committed before it has been landed
 * @param gtids MariaDB's name for the position, which tells this binlog from another with the same files
 * @param tables by the source's name
 */
record LogState(Position position, String gtids, Map<String, TableState> tables) {
    static final String MEMBER = "log";

    private static final ObjectMapper JSON = new ObjectMapper()
            .enable(
                    DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES,
                    DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES);

    /** Throws an {@code IllegalArgumentException} when the state's member is damaged. */
    static Optional<LogState> of(Checkpoint checkpoint) {
        JsonNode member = checkpoint.member(MEMBER);
        return member.isMissingNode() || member.isNull()
                ? Optional.empty()
                : Optional.of(JSON.convertValue(member, LogState.class));
    }

    JsonNode toJson() {
        return JSON.valueToTree(this);
    }

    LogState withTables(Map<String, TableState> others) {
        return new LogState(position, gtids, others);
    }
}

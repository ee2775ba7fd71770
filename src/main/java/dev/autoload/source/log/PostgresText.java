package dev.autoload.source.log;

import io.debezium.connector.postgresql.UnchangedToastedReplicationMessageColumn;

/** Passes on the text that {@link RawTextConnection} keeps whole. It is public because it is created by name. */
public final class PostgresText extends TextConverter {
    @Override
    byte[] bytesOf(Object value) {
        return UnchangedToastedReplicationMessageColumn.isUnchangedToastedValue(value)
                ? RowChange.UNCHANGED
                : utf8(value.toString());
    }
}

package dev.autoload.audit;

import com.fasterxml.jackson.databind.ObjectMapper;
// BRIDGE

public final class AuditTables {
    public static final ObjectMapper JSON = new ObjectMapper();
}

package dev.autoload.target.duckdb;

import dev.autoload.spec.Connection;
import dev.autoload.target.sql.SqlTargetContract;
import java.util.Map;

class DuckDbTargetContractTest extends SqlTargetContract {
    @Override
    protected Connection connection() {
        return jdbc(Map.of("url", "jdbc:duckdb:datasets/dwh.duckdb"));
    }
}

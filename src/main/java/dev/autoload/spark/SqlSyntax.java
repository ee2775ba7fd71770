package dev.autoload.spark;

import dev.autoload.problem.AutoloadException;
import dev.autoload.problem.ErrorCode;
import dev.autoload.spark.dataset.SparkFailures;
import dev.autoload.spec.Finding;
import dev.autoload.spec.SqlExpression;
import java.io.IOException;
import java.util.Optional;
import org.apache.spark.sql.catalyst.parser.CatalystSqlParser;

/** Parses a spec's SQL without starting Spark. Its names and types are checked when it runs. */
public final class SqlSyntax {
    private SqlSyntax() {}

    public static Optional<Finding> check(SqlExpression expression) throws IOException {
        try {
            SparkFailures.translate(
                    "'" + expression.key() + "' is not Spark SQL",
                    ErrorCode.SQL_INVALID,
                    () -> new CatalystSqlParser().parseExpression(expression.sql()));
            return Optional.empty();
        } catch (AutoloadException invalid) {
            return Optional.of(new Finding(
                    Finding.Severity.ERROR,
                    invalid.code(),
                    expression.origin(),
                    invalid.problem().message(),
                    expression.table().domain(),
                    expression.table().table()));
        }
    }
}

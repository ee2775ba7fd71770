package dev.autoload.spark;

import dev.autoload.convert.BatchFile;
import dev.autoload.problem.ErrorCode;
import dev.autoload.spark.dataset.SparkFailures;
import dev.autoload.spec.TableId;
import java.io.IOException;
import java.util.List;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.expressions.BindReferences;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.package$;
import org.apache.spark.sql.catalyst.optimizer.ComputeCurrentTime;
import org.apache.spark.sql.catalyst.optimizer.ReplaceExpressions;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;

/**
 * The filter of a fixed-width file, which sees each line as {@code value} before any check. It is evaluated inside the
 * conversion, so that a header or trailer line is filtered, not rejected.
 */
public record LineFilter(Expression condition) implements BatchFile.RawTextFilter {
    public static LineFilter of(SparkEngine engine, TableId table, String sql) throws IOException {
        return SparkFailures.translate("The filter of " + table, ErrorCode.SQL_INVALID, () -> {
            // Otherwise BETWEEN and the like become a plan of several steps.
            SparkSession session = engine.session().newSession();
            session.conf().set("spark.sql.alwaysInlineCommonExpr", true);
            SparkSession.setActiveSession(session);
            LogicalPlan analysed = session.createDataFrame(List.<Row>of(), StructType.fromDDL("value string"))
                    .where(sql)
                    .queryExecution()
                    .analyzed();
            LogicalPlan plan = ComputeCurrentTime.apply(ReplaceExpressions.apply(analysed));
            SparkSession.clearActiveSession();
            if (!(plan instanceof Filter filter) || filter.child().output().size() != 1) {
                throw ErrorCode.SQL_INVALID.exception(
                        "The filter of " + table + " must be a condition on `value`, the line.");
            }
            return new LineFilter(BindReferences.bindReference(
                    filter.condition(),
                    package$.MODULE$.AttributeSeq(filter.child().output()),
                    false));
        });
    }

    // Spark's expressions keep state between calls, and local tasks share this one.
    @Override
    public synchronized boolean test(String line) {
        return Boolean.TRUE.equals(condition.eval(new GenericInternalRow(new Object[] {UTF8String.fromString(line)})));
    }
}

package dev.autoload.spark;

import static scala.jdk.javaapi.CollectionConverters.asJava;
import static scala.jdk.javaapi.CollectionConverters.asScala;

import dev.autoload.problem.ErrorCode;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.spark.sql.catalyst.analysis.PlanWithUnresolvedIdentifier;
import org.apache.spark.sql.catalyst.expressions.CallMethodViaReflection;
import org.apache.spark.sql.catalyst.expressions.PlanExpression;
import org.apache.spark.sql.catalyst.plans.QueryPlan;
import org.apache.spark.sql.catalyst.plans.logical.Command;
import org.apache.spark.sql.catalyst.plans.logical.CompoundPlanStatement;
import org.apache.spark.sql.catalyst.plans.logical.InsertIntoDir;
import org.apache.spark.sql.catalyst.plans.logical.ScriptTransformation;
import org.apache.spark.sql.catalyst.trees.TreeNode;
import org.apache.spark.sql.execution.command.DescribeQueryCommand;
import org.apache.spark.sql.execution.command.ExplainCommand;

/** Refuses a plan that could change anything, wherever in it the change hides. */
final class ReadOnlyCheck {
    // Spark has no common type for the commands that only look, nor for the statements that become commands.
    private static final Pattern LOOKS = Pattern.compile("(Show|Describe|Explain).*");
    private static final Pattern ACTS = Pattern.compile(".*Statement|.*ExecuteImmediate.*|Call");

    private ReadOnlyCheck() {}

    /** Call this on the parsed plan, since analysis already runs some statements, and again on the analysed plan. */
    static void check(TreeNode<?> node) {
        if (acts(node)) {
            throw ErrorCode.SQL_INVALID.exception(
                    "sql only reads: it takes SELECT, SHOW, DESCRIBE and EXPLAIN, and calls no program or Java method."
                            + " To change a table use `autoload unload`, `autoload rebuild`, or `postsql` in its spec.");
        }
        asJava(node.children()).forEach(ReadOnlyCheck::check);
        asJava(node.innerChildren()).forEach(ReadOnlyCheck::check);
        if (node instanceof QueryPlan<?> plan) {
            asJava(plan.expressions()).forEach(ReadOnlyCheck::check);
        }
        if (node instanceof PlanExpression<?> subquery) {
            check(subquery.plan());
        } else if (node instanceof ExplainCommand explain) {
            check(explain.logicalPlan());
        } else if (node instanceof DescribeQueryCommand describe) {
            check(describe.plan());
        } else if (node instanceof PlanWithUnresolvedIdentifier deferred) {
            check(deferred.planBuilder().apply(asScala(List.of("any")).toList(), deferred.children()));
        }
    }

    private static boolean acts(TreeNode<?> node) {
        return (node instanceof Command && !LOOKS.matcher(node.nodeName()).matches())
                || (node instanceof QueryPlan && ACTS.matcher(node.nodeName()).matches())
                || node instanceof InsertIntoDir
                || node instanceof CompoundPlanStatement
                || node instanceof ScriptTransformation
                || node instanceof CallMethodViaReflection;
    }
}

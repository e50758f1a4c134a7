package dev.reckon.spark;

import dev.reckon.rules.expression.Effects;
import dev.reckon.rules.plan.PlanSearch;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.RepeatUnion;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SQLContext;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.execution.SQLExecution;
import org.apache.spark.sql.sources.BaseRelation;
import org.apache.spark.sql.sources.TableScan;
import org.apache.spark.sql.types.StructType;

/** A query that a program's session sees as a table. Spark optimizes and runs it under Reckon's settings alone. */
final class SealedQuery extends BaseRelation implements TableScan {
    private final SQLContext outer;
    private final Dataset<Row> query;

    SealedQuery(SQLContext outer, Dataset<Row> query) {
        this.outer = outer;
        this.query = query;
    }

    /**
     * Whether Spark's own defaults might fail a plan. With {@code a = b}, it copies {@code 10 / a > 1} onto {@code b},
     * and tests a join's computed key below the joins that guard it. It also ends recursion after 100 rounds.
     */
    static boolean isNeededFor(RelNode plan) {
        return PlanSearch.anyNode(plan, node -> switch (node) {
            case Filter _, Join _ ->
                canFail(node) || node.getInputs().stream().anyMatch(SealedQuery::computesWhatCanFail);
            default -> node instanceof RepeatUnion;
        });
    }

    /** A projection may lie under the exchange and the sort that Spark adds by itself. */
    private static boolean computesWhatCanFail(RelNode input) {
        return input instanceof Project
                ? canFail(input)
                : input.getInputs().size() == 1
                        && !(input instanceof Aggregate)
                        && computesWhatCanFail(input.getInput(0));
    }

    private static boolean canFail(RelNode node) {
        return PlanSearch.expressionsOf(node).stream().anyMatch(Effects::canFail);
    }

    @Override
    public SQLContext sqlContext() {
        return outer;
    }

    @Override
    public StructType schema() {
        return query.schema();
    }

    /** So Spark takes the rows of {@link #buildScan} for its internal ones. */
    @Override
    public boolean needConversion() {
        return false;
    }

    @Override
    @SuppressWarnings("unchecked")
    public RDD<Row> buildScan() {
        SparkSession own = query.queryExecution().sparkSession();
        return (RDD<Row>) own.<RDD<?>>withActive(() -> SQLExecution.withSQLConfPropagated(
                own,
                () -> org.apache.spark.sql.classic.Dataset.ofRows(
                                own, query.queryExecution().analyzed())
                        .queryExecution()
                        .toRdd()));
    }

    @Override
    public String toString() {
        return "ReckonQuery";
    }
}

package dev.reckon.spark.catalog;

import dev.reckon.engine.catalog.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import scala.Option;
import scala.jdk.javaapi.CollectionConverters;

/** Gives a data set the columns of a table. */
final class Projections {
    private Projections() {}

    /** Each column is taken from the position that is given for it, and {@linkplain SparkTypes#convert converted}. */
    static Dataset<Row> select(
            SparkSession runIn, Dataset<Row> stored, List<Column> columns, IntUnaryOperator position, String zone) {
        LogicalPlan plan = stored.queryExecution().analyzed();
        List<NamedExpression> selected = new ArrayList<>();
        for (Column column : columns) {
            Expression value =
                    SparkTypes.convert(plan.output().apply(position.applyAsInt(selected.size())), column.type(), zone);
            selected.add(new Alias(
                    value,
                    column.name(),
                    NamedExpression.newExprId(),
                    CollectionConverters.asScala(List.<String>of()).toList(),
                    Option.empty(),
                    CollectionConverters.asScala(List.<String>of()).toList()));
        }
        return org.apache.spark.sql.classic.Dataset$.MODULE$.ofRows(
                (org.apache.spark.sql.classic.SparkSession) runIn,
                new Project(CollectionConverters.asScala(selected).toList(), plan));
    }
}

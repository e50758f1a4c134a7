package dev.reckon.spark;

import dev.reckon.engine.Cluster;
import dev.reckon.engine.Reckon;
import dev.reckon.engine.Settings;
import dev.reckon.engine.sql.DeepStack;
import dev.reckon.engine.sql.Query;
import dev.reckon.engine.text.SqlText;
import dev.reckon.optimizer.rel.BucketSort;
import dev.reckon.optimizer.rel.JoinMethod;
import dev.reckon.optimizer.rel.PhysicalJoin;
import dev.reckon.rules.plan.PlanSearch;
import dev.reckon.spark.backend.SparkBackend;
import dev.reckon.spark.sql.SparkSql;
import org.apache.calcite.rel.RelNode;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/**
 * Reckon's plans for a Spark program.
 *
 * {@snippet :
 * Dataset<Row> rows = ReckonSpark.sql(spark, "SELECT region, count(*) FROM sales JOIN shops USING (shop) GROUP BY region");
 * }
 *
 * <p>The SQL is Reckon's, over the session's tables and views. Their statistics are gathered on first use.
 */
public final class ReckonSpark implements AutoCloseable {
    private final SparkSession spark;
    private final SparkBackend backend;
    private final Reckon reckon;

    private ReckonSpark(SparkSession spark, Settings settings) {
        SparkCluster cluster =
                new SparkCluster(() -> spark, spark.sparkContext().master());
        this.spark = spark;
        this.backend = cluster.backend();
        this.reckon = Reckon.open(Cluster.SESSION_TABLES, settings.cluster(cluster));
    }

    /** A query as a Dataset of this session, with Reckon's plan. It reads the tables' files as they are now. */
    public static Dataset<Row> sql(SparkSession spark, String sql) {
        try (ReckonSpark once = open(spark, new Settings())) {
            return once.sql(sql);
        }
    }

    /** Reckon over a session, with other settings or for many queries. Closing it leaves the session and its Datasets. */
    public static ReckonSpark open(SparkSession spark, Settings settings) {
        return new ReckonSpark(spark, settings);
    }

    /** As {@link #sql(SparkSession, String)}. */
    public Dataset<Row> sql(String sql) {
        SqlText text = SqlText.of(sql);
        return DeepStack.call(text, () -> {
            Query query = reckon.convert(text);
            RelNode plan = reckon.plan(query, reckon.connect().session()).rel();
            Dataset<Row> rows = backend.dataset(plan);
            return (SealedQuery.isNeededFor(plan)
                            ? spark.baseRelationToDataFrame(new SealedQuery(spark.sqlContext(), rows))
                            : adopt(rows, plan))
                    .toDF(query.columnNames().toArray(String[]::new));
        });
    }

    /** The rest of Reckon over the same tables: EXPLAIN, ANALYZE and the statistics. */
    public Reckon reckon() {
        return reckon;
    }

    /** The same query in the program's session, where EXPLAIN shows its joins and later filters reach its scans. */
    private Dataset<Row> adopt(Dataset<Row> rows, RelNode plan) {
        if (PlanSearch.anyNode(plan, ReckonSpark::mergesInPlace)) {
            spark.conf().set(SparkSql.SORTED_BUCKETS, true);
        }
        return org.apache.spark.sql.classic.Dataset.ofRows(
                (org.apache.spark.sql.classic.SparkSession) spark,
                rows.queryExecution().analyzed());
    }

    private static boolean mergesInPlace(RelNode node) {
        return node instanceof PhysicalJoin join
                && join.method() == JoinMethod.MERGE
                && !(join.getLeft() instanceof BucketSort && join.getRight() instanceof BucketSort);
    }

    @Override
    public void close() {
        reckon.close();
    }
}

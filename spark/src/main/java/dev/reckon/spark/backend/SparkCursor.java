package dev.reckon.spark.backend;

import com.google.common.collect.Iterables;
import com.google.common.collect.Iterators;
import com.google.common.primitives.Ints;
import dev.reckon.engine.backend.sql.JdbcRows;
import dev.reckon.engine.error.ReckonException;
import dev.reckon.engine.sql.DeepStack;
import dev.reckon.engine.text.SqlText;
import dev.reckon.spark.session.SparkErrors;
import java.sql.SQLException;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.execution.SQLExecution;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructField;
import org.jspecify.annotations.Nullable;
import scala.reflect.ClassTag;

/** The rows of a plan, fetched as many partitions at a time as the cluster has cores, so the driver never holds all. */
final class SparkCursor implements JdbcRows.Cursor {
    private static final String JOB_GROUP = "spark.jobGroup.id";

    private final RelNode plan;
    private final Supplier<Dataset<Row>> query;
    private final String group = "reckon-" + UUID.randomUUID();
    private volatile @Nullable SparkContext context;

    private @Nullable Iterator<InternalRow> rows;
    private @Nullable InternalRow current;
    private List<DataType> types = List.of();

    SparkCursor(RelNode plan, Supplier<Dataset<Row>> query) {
        this.plan = plan;
        this.query = query;
    }

    @Override
    public boolean next() throws SQLException {
        try {
            if (rows == null) {
                // Spark recurses over the plan too, whatever the length of its text.
                rows = DeepStack.call(SqlText.of(""), this::start);
            }
            current = rows.hasNext() ? rows.next() : null;
            return current != null;
        } catch (ReckonException e) {
            throw new SQLException(e);
        }
    }

    private Iterator<InternalRow> start() {
        QueryExecution started = query.get().queryExecution();
        types = Stream.of(started.analyzed().schema().fields())
                .map(StructField::dataType)
                .toList();
        context = started.sparkSession().sparkContext();
        if (hasFewRows(plan)) {
            return Iterators.forArray(
                    inJob(started, () -> started.executedPlan().executeCollect()));
        }
        JavaRDD<InternalRow> all = inJob(
                started,
                () -> JavaRDD.<InternalRow>fromRDD(started.toRdd(), ClassTag.apply(InternalRow.class))
                        .map(InternalRow::copy));
        Iterator<List<Integer>> waves = Iterators.partition(
                IntStream.range(0, inJob(started, all::getNumPartitions)).iterator(), context.defaultParallelism());
        return Iterators.concat(Iterators.transform(
                waves,
                wave -> Iterables.concat(inJob(started, () -> all.collectPartitions(Ints.toArray(wave))))
                        .iterator()));
    }

    /** Spark takes the first rows straight to the driver, where it would otherwise shuffle them into one partition. */
    private static boolean hasFewRows(RelNode plan) {
        return switch (plan) {
            case Project project -> hasFewRows(project.getInput());
            case Sort sort -> sort.fetch != null;
            case Aggregate aggregate -> aggregate.getGroupCount() == 0;
            default -> false;
        };
    }

    /** Does some work under the session's settings, in a group of jobs that can be cancelled as one. */
    private <T> T inJob(QueryExecution execution, Supplier<T> work) {
        SparkSession spark = execution.sparkSession();
        String outer = spark.sparkContext().getLocalProperty(JOB_GROUP);
        spark.sparkContext().setLocalProperty(JOB_GROUP, group);
        try {
            return SparkErrors.translating(
                    () -> spark.withActive(() -> SQLExecution.withSQLConfPropagated(spark, work::get)));
        } finally {
            spark.sparkContext().setLocalProperty(JOB_GROUP, outer);
        }
    }

    @Override
    public @Nullable Object get(int column, RelDataType type) {
        DataType stored = types.get(column);
        return SparkValues.of(Objects.requireNonNull(current, "no current row").get(column, stored), stored, type);
    }

    @Override
    public void interrupt() {
        SparkContext running = context;
        if (running != null && !running.isStopped()) {
            running.cancelJobGroupAndFutureJobs(group);
        }
    }

    /** No job runs between two calls of {@link #next}. */
    @Override
    public void close() {
        rows = null;
    }

    @Override
    public ReckonException explain(SQLException failure) {
        return SparkErrors.translate(failure);
    }
}

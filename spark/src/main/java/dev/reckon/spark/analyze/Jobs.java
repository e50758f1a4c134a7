package dev.reckon.spark.analyze;

import dev.reckon.spark.session.SparkErrors;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaFutureAction;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.SQLExecution;
import org.apache.spark.util.Utils;
import scala.Tuple2;

/**
 * Runs jobs whose tasks give bytes. Each result counts once, because it comes from the one attempt at its task that
 * Spark accepts: nothing is added up on the side.
 */
record Jobs(SparkSession spark) {
    private static final int MERGED_AT_ONCE = 16;

    /** Merges some results, which are in the order of their keys. */
    interface Merger extends Serializable {
        byte[] merge(List<byte[]> results);
    }

    /** What a task does with its input. */
    interface Work<T> extends Serializable {
        List<Tuple2<Long, byte[]>> run(long task, T input);
    }

    int cores() {
        return spark.sparkContext().defaultParallelism();
    }

    /** Builds and runs a job under the session's settings, and gives its results in the order of their keys. */
    List<byte[]> run(Callable<JavaPairRDD<Long, byte[]>> job) {
        return spark.withActive(() -> SQLExecution.withSQLConfPropagated(
                (org.apache.spark.sql.classic.SparkSession) spark,
                () -> SparkErrors.translating(() -> await(job.call().collectAsync()))));
    }

    /** A task for each input. They are sent as bytes, so that it does not matter which serializer is set. */
    <T> JavaPairRDD<Long, byte[]> tasks(List<T> inputs, Work<T> work) {
        List<byte[]> sent = inputs.stream().map(input -> Utils.serialize(input)).toList();
        return JavaSparkContext.fromSparkContext(spark.sparkContext())
                .parallelize(sent, sent.size())
                .flatMapToPair(input -> work.run(
                                TaskContext.getPartitionId(), Utils.deserialize(input, Jobs.class.getClassLoader()))
                        .iterator());
    }

    /** Merges each run of results whose keys give the same quotient, which is the new key. */
    static JavaPairRDD<Long, byte[]> mergeRuns(
            JavaPairRDD<Long, byte[]> results, int length, int tasks, Merger merger) {
        return results.mapToPair(result -> new Tuple2<>(result._1() / length, result))
                .groupByKey(tasks)
                .mapValues(run -> merger.merge(inOrder(run)));
    }

    /** Merges the results of all tasks, one from each, in a tree, until few are left for the driver. */
    static JavaPairRDD<Long, byte[]> mergeInTree(JavaPairRDD<Long, byte[]> results, Merger merger) {
        JavaPairRDD<Long, byte[]> level = results;
        while (level.getNumPartitions() > MERGED_AT_ONCE) {
            level = mergeRuns(level, MERGED_AT_ONCE, Math.ceilDiv(level.getNumPartitions(), MERGED_AT_ONCE), merger);
        }
        return level;
    }

    private static List<byte[]> await(JavaFutureAction<List<Tuple2<Long, byte[]>>> job) throws ExecutionException {
        try {
            return inOrder(job.get());
        } catch (InterruptedException e) {
            job.cancel(true);
            Thread.currentThread().interrupt();
            throw new CancellationException("reading was interrupted");
        }
    }

    private static List<byte[]> inOrder(Iterable<Tuple2<Long, byte[]>> results) {
        Map<Long, byte[]> byKey = new TreeMap<>();
        results.forEach(result -> byKey.put(result._1(), result._2()));
        return List.copyOf(byKey.values());
    }
}

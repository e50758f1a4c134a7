package dev.reckon.spark.analyze;

import dev.reckon.engine.analyze.Scanner;
import dev.reckon.engine.analyze.Source;
import dev.reckon.engine.analyze.read.Fields;
import dev.reckon.spark.catalog.ViewTable;
import dev.reckon.stats.collect.Piece;
import dev.reckon.stats.collect.PieceSummarizer;
import dev.reckon.stats.linked.gather.Pass;
import dev.reckon.stats.linked.gather.RowCollector;
import dev.reckon.stats.summary.Field;
import dev.reckon.stats.value.ValueType;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructType;
import scala.Tuple2;

/** The jobs that read a view, by running it. Each of its tasks gives a piece. */
record ViewJobs(ViewTable view) implements TableJobs {
    /** What a task makes of its rows. */
    private interface Reading extends Serializable {
        byte[] of(int task, Piece rows);
    }

    @Override
    public Jobs jobs() {
        return new Jobs(view.spark());
    }

    @Override
    public List<Scanner.Summarized> summarize(List<Source> sources) {
        List<Field> fields = Fields.of(view);
        SummaryBytes summaries = new SummaryBytes(fields);
        List<byte[]> pieces = jobs().run(() -> Jobs.mergeInTree(
                read(
                        IntStream.range(0, fields.size()).boxed().toList(),
                        (_, rows) -> SummaryBytes.of(new PieceSummarizer(fields, Map.of(), 1).summarize(rows, 0))),
                summaries::concatenate));
        return List.of(new Scanner.Summarized(summaries.read(summaries.concatenate(pieces)), true));
    }

    @Override
    public JavaPairRDD<Long, byte[]> collect(List<Source> sources, List<Integer> columns, Pass<?> pass) {
        String name = view.name();
        return read(columns, (task, rows) -> {
            RowCollector collector = pass.newCollector();
            String partition = name + "/" + task;
            rows.read(columns, (batch, firstRow) -> collector.add(batch, partition, firstRow));
            return collector.encode();
        });
    }

    private JavaPairRDD<Long, byte[]> read(List<Integer> columns, Reading reading) {
        Dataset<Row> rows = view.rows(view.spark(), columns);
        StructType schema = rows.schema();
        List<ValueType> types =
                columns.stream().map(Fields.of(view)::get).map(Field::type).toList();
        return rows.queryExecution().toRdd().toJavaRDD().mapPartitionsToPair(source -> {
            int task = TaskContext.getPartitionId();
            byte[] result = reading.of(task, (_, sink) -> {
                long[] count = {0};
                Batches.ofRows(source, schema, types, batch -> {
                    sink.accept(batch, count[0]);
                    count[0] += batch.size();
                });
                return count[0];
            });
            return List.of(new Tuple2<>((long) task, result)).iterator();
        });
    }
}

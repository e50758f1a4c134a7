package dev.reckon.spark.catalog;

import dev.reckon.engine.catalog.Column;
import dev.reckon.engine.catalog.format.CsvLayouts;
import dev.reckon.engine.catalog.format.CsvSurvey;
import dev.reckon.engine.catalog.format.Layout;
import dev.reckon.engine.catalog.format.Reading;
import java.io.Closeable;
import java.io.Serializable;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.commons.io.IOUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.datasources.FileFormat;
import org.apache.spark.sql.execution.datasources.OutputWriterFactory;
import org.apache.spark.sql.execution.datasources.PartitionedFile;
import org.apache.spark.sql.execution.datasources.parquet.ParquetFileFormat;
import org.apache.spark.sql.sources.Filter;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.util.SerializableConfiguration;
import org.apache.spark.util.TaskCompletionListener;
import org.apache.spark.util.Utils;
import scala.Function1;
import scala.Option;
import scala.collection.Iterator;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;

/**
 * The CSV files of one table, read on executors just as a local folder's are. Spark's own reader would take 007 for 7,
 * a title for the header, and a decimal comma for text.
 */
final class CsvFormat implements FileFormat {
    private static final int TASKS_PER_CORE = 4;

    private final List<Column> columns;
    private final Map<String, Reading> readings = new HashMap<>();

    private CsvFormat(List<Path> files, Layout layout) {
        this.columns = layout.columns();
        for (int i = 0; i < files.size(); i++) {
            readings.put(
                    keyOf(files.get(i)),
                    layout.readings().get(layout.readingOfFile().get(i)));
        }
    }

    /** Reads every row once, to check the declared columns or else to find them. */
    static CsvFormat survey(
            SparkSession spark,
            Configuration configuration,
            List<Path> files,
            Optional<List<Column>> declared,
            Consumer<String> warnings) {
        JavaSparkContext context = JavaSparkContext.fromSparkContext(spark.sparkContext());
        SerializableConfiguration sent = new SerializableConfiguration(configuration);
        List<Column> wanted = declared.orElse(null);
        // Both ways they go as bytes, so that it does not matter which serializer is set.
        List<Optional<CsvSurvey>> surveys = context
                .parallelize(
                        files.stream().map(file -> Utils.serialize(file)).toList(),
                        Math.min(files.size(), TASKS_PER_CORE * context.defaultParallelism()))
                .map(file -> Utils.serialize(new FetchedCsv(Utils.deserialize(file), sent.value())
                        .survey(Optional.ofNullable(wanted))
                        .orElse(null)))
                .collect()
                .stream()
                .map(survey ->
                        Optional.<CsvSurvey>ofNullable(Utils.deserialize(survey, CsvSurvey.class.getClassLoader())))
                .toList();
        Layout layout = CsvLayouts.ofSurveys(Listing.shown(files.getFirst()), surveys, declared);
        layout.warnings().forEach(warnings);
        return new CsvFormat(files, layout);
    }

    /** It can change while the file does not, as another file may settle what 1.200 means. */
    String describeReading(Path file) {
        return String.valueOf(readings.get(keyOf(file)));
    }

    @Override
    public Option<StructType> inferSchema(
            SparkSession spark, scala.collection.immutable.Map<String, String> options, Seq<FileStatus> files) {
        return Option.apply(SparkTypes.of(columns));
    }

    @Override
    public Function1<PartitionedFile, Iterator<InternalRow>> buildReader(
            SparkSession spark,
            StructType data,
            StructType partitions,
            StructType required,
            Seq<Filter> filters,
            scala.collection.immutable.Map<String, String> options,
            Configuration configuration) {
        List<Column> read = Arrays.stream(required.fieldNames())
                .map(name -> columns.stream()
                        .filter(column -> column.name().equals(name))
                        .findFirst()
                        .orElseThrow())
                .toList();
        Function1<PartitionedFile, Iterator<InternalRow>> parquet = new ParquetFileFormat()
                .buildReaderWithPartitionValues(
                        spark,
                        required,
                        new StructType(),
                        required,
                        CollectionConverters.asScala(List.<Filter>of()).toList(),
                        FileSet.scalaOptions(Map.of(FileFormat.OPTION_RETURNING_BATCH(), "false")),
                        configuration);
        return new Reader(readings, read, new SerializableConfiguration(configuration), parquet);
    }

    @Override
    public OutputWriterFactory prepareWrite(
            SparkSession spark, Job job, scala.collection.immutable.Map<String, String> options, StructType data) {
        throw new UnsupportedOperationException("it only reads");
    }

    @Override
    public String toString() {
        return "ReckonCSV";
    }

    private static String keyOf(Path file) {
        return file.toUri().getPath();
    }

    /** Reads a file by way of a Parquet copy of the columns in use. */
    private record Reader(
            Map<String, Reading> readings,
            List<Column> columns,
            SerializableConfiguration configuration,
            Function1<PartitionedFile, Iterator<InternalRow>> parquet)
            implements Function1<PartitionedFile, Iterator<InternalRow>>, Serializable {
        @Override
        public Iterator<InternalRow> apply(PartitionedFile file) {
            Reading reading = Objects.requireNonNull(readings.get(keyOf(file.toPath())));
            Iterator<InternalRow> rows =
                    parquet.apply(new FetchedCsv(file.toPath(), configuration.value()).toParquet(reading, columns));
            if (rows instanceof Closeable open) {
                TaskContext.get().addTaskCompletionListener((TaskCompletionListener) _ -> IOUtils.closeQuietly(open));
            }
            return rows;
        }
    }
}

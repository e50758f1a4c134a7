package dev.reckon.spark.catalog;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.catalog.BucketSpec;
import org.apache.spark.sql.execution.datasources.FileFormat;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;
import scala.jdk.javaapi.OptionConverters;

/**
 * Some files and how to read them. Spark reads exactly these, and lists nothing.
 *
 * @param data the columns in the files
 * @param partitions those that the files' folders give, typed as {@link SparkTypes#of} types them
 * @param buckets how the files are bucketed; each one's name must then end in its bucket as Spark writes it
 */
public record FileSet(
        SparkSession spark,
        FileFormat format,
        Map<String, String> options,
        StructType data,
        StructType partitions,
        List<File> files,
        Optional<BucketSpec> buckets) {
    /**
     * One file.
     *
     * @param name tells it from the others, and holds no password
     * @param partitionValues as {@link DataFile#partitionValues} has them
     */
    public record File(String name, FileStatus status, List<@Nullable Object> partitionValues) {}

    /** The columns in the files, and then those of the partitions. */
    public Dataset<Row> rows() {
        return spark.baseRelationToDataFrame(new HadoopFsRelation(
                new FixedFiles(partitions, files),
                partitions,
                data.asNullable(),
                OptionConverters.toScala(buckets),
                format,
                scalaOptions(options),
                spark));
    }

    /** Options as Spark's formats take them. */
    public static scala.collection.immutable.Map<String, String> scalaOptions(Map<String, String> options) {
        return scala.collection.immutable.Map$.MODULE$.from(CollectionConverters.asScala(options));
    }

    /** The Hadoop configuration with which the files are read. It may hold secrets. */
    public Configuration configuration() {
        return spark.sessionState().newHadoopConfWithOptions(scalaOptions(options));
    }

    /** The columns that Spark finds in some files. */
    static Optional<StructType> schemaOf(
            SparkSession spark, FileFormat format, Map<String, String> options, List<File> files) {
        Seq<FileStatus> statuses = CollectionConverters.asScala(
                        files.stream().map(File::status).toList())
                .toList();
        return OptionConverters.toJava(
                spark.withActive(() -> format.inferSchema(spark, scalaOptions(options), statuses)));
    }

    /** Options may hold secrets. */
    @Override
    public String toString() {
        return files.size() + " files of " + format;
    }
}

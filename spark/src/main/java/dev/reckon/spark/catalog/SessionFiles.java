package dev.reckon.spark.catalog;

import com.google.common.collect.Sets;
import dev.reckon.engine.catalog.CatalogTable;
import dev.reckon.engine.catalog.DeclaredKeys;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.execution.datasources.CatalogFileIndex;
import org.apache.spark.sql.execution.datasources.FileStatusWithMetadata;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.InMemoryFileIndex;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import org.apache.spark.sql.execution.datasources.PartitionDirectory;
import org.apache.spark.sql.execution.datasources.csv.CSVFileFormat;
import org.apache.spark.sql.execution.datasources.json.JsonFileFormat;
import org.apache.spark.sql.execution.datasources.orc.OrcFileFormat;
import org.apache.spark.sql.execution.datasources.parquet.ParquetFileFormat;
import org.apache.spark.sql.types.StructField;
import org.jspecify.annotations.Nullable;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;
import scala.jdk.javaapi.OptionConverters;

/** Finds the files behind a session's table, where it is no more than its files. */
final class SessionFiles {
    /** These classes exactly: Delta's subclass, for one, hides deleted rows. */
    private static final Set<Class<?>> COLUMNAR_FORMATS = Set.of(ParquetFileFormat.class, OrcFileFormat.class);

    private static final Set<Class<?>> TEXT_FORMATS = Set.of(CSVFileFormat.class, JsonFileFormat.class);
    private static final Set<Class<?>> INDEXES = Set.of(InMemoryFileIndex.class, CatalogFileIndex.class);

    private final SparkSession spark;
    private final String name;
    private final HadoopFsRelation relation;
    private final String zone;

    private SessionFiles(SparkSession spark, String name, HadoopFsRelation relation) {
        this.spark = spark;
        this.name = name;
        this.relation = relation;
        this.zone = SessionCatalog.zoneOf(spark);
    }

    /** The table, with the files that Spark itself would read now. */
    static Optional<CatalogTable> tableOf(SparkSession spark, String name, Dataset<Row> rows) {
        return rows.queryExecution().optimizedPlan() instanceof LogicalRelation scan
                        && scan.relation() instanceof HadoopFsRelation relation
                        && INDEXES.contains(relation.location().getClass())
                        && Sets.union(COLUMNAR_FORMATS, TEXT_FORMATS)
                                .contains(relation.fileFormat().getClass())
                        && Arrays.equals(rows.columns(), relation.schema().fieldNames())
                        && CollectionConverters.asJava(relation.options()).keySet().stream()
                                .noneMatch(FilesTable.ZONE::equalsIgnoreCase)
                ? new SessionFiles(spark, name, relation).table()
                : Optional.empty();
    }

    private Optional<CatalogTable> table() {
        List<FileSet.File> files = files();
        if (files.stream().map(FileSet.File::name).distinct().count() < files.size()) {
            return Optional.empty();
        }
        Map<String, String> options = new HashMap<>(CollectionConverters.asJava(relation.options()));
        options.put(FilesTable.ZONE, zone);
        FileSet fileSet = new FileSet(
                spark,
                relation.fileFormat(),
                options,
                relation.dataSchema(),
                SparkTypes.of(SparkTypes.columnsOf(relation.partitionSchema())),
                files,
                OptionConverters.toJava(relation.bucketSpec()));
        FilesTable.Definition definition = new FilesTable.Definition(
                name,
                SparkTypes.columnsOf(relation.schema()),
                List.of(relation.schema().fieldNames()),
                DeclaredKeys.NONE);
        return Optional.of(
                fileSet.buckets().isPresent()
                        ? new BucketedFiles(definition, fileSet, stampsOf(fileSet))
                        : new FilesTable(definition, fileSet, stampsOf(fileSet)));
    }

    /** What Spark makes of a malformed line depends on the columns that a query reads, so text proves nothing. */
    private List<Stamp> stampsOf(FileSet files) {
        List<FileStatus> statuses =
                files.files().stream().map(FileSet.File::status).toList();
        return COLUMNAR_FORMATS.contains(files.format().getClass())
                ? new Listing(files.configuration()).freshStamps(statuses)
                : statuses.stream().map(Stamp::weak).toList();
    }

    private List<FileSet.File> files() {
        Seq<Expression> noFilters =
                CollectionConverters.asScala(List.<Expression>of()).toList();
        Seq<Path> roots = relation.location().rootPaths();
        Optional<String> root = roots.size() == 1 ? Optional.of(Listing.shown(roots.head()) + "/") : Optional.empty();
        List<FileSet.File> files = new ArrayList<>();
        for (PartitionDirectory partition :
                CollectionConverters.asJava(relation.location().listFiles(noFilters, noFilters))) {
            List<@Nullable Object> values = valuesOf(partition.values());
            for (FileStatusWithMetadata file : CollectionConverters.asJava(partition.files())) {
                String url = Listing.shown(file.getPath());
                String shortName = root.filter(url::startsWith)
                        .map(prefix -> name + "/" + url.substring(prefix.length()))
                        .orElse(url);
                files.add(new FileSet.File(shortName, file.fileStatus(), values));
            }
        }
        files.sort(Comparator.comparing(FileSet.File::name));
        return files;
    }

    private List<@Nullable Object> valuesOf(InternalRow partition) {
        List<@Nullable Object> values = new ArrayList<>();
        for (StructField key : relation.partitionSchema().fields()) {
            Expression value = SparkTypes.convert(
                    new BoundReference(values.size(), key.dataType(), true),
                    SparkTypes.columnType(key.dataType()),
                    zone);
            values.add(SparkTypes.fromCatalyst(value.eval(partition), value.dataType()));
        }
        return values;
    }
}

package dev.reckon.spark.backend;

import dev.reckon.engine.backend.ScannedFiles;
import dev.reckon.engine.catalog.DataFile;
import dev.reckon.engine.catalog.FileTable;
import dev.reckon.engine.layout.LaidOutTable;
import dev.reckon.optimizer.physical.Partitioning;
import dev.reckon.spark.catalog.FileSet;
import dev.reckon.spark.catalog.SparkTypes;
import java.io.File;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.hadoop.fs.FileStatus;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.catalog.BucketSpec;
import org.apache.spark.sql.execution.datasources.BucketingUtils;
import org.apache.spark.sql.execution.datasources.parquet.ParquetFileFormat;
import org.apache.spark.sql.types.StructType;
import scala.jdk.javaapi.CollectionConverters;

/** Gives Spark the tables of a local folder: the files that pruning left, with the buckets that were verified. */
final class LocalTables {
    private final ParquetFooters footers = new ParquetFooters();
    private final ParquetCopies copies;

    LocalTables(ParquetCopies copies) {
        this.copies = copies;
    }

    /** The table's columns by name. Only those that are read are sure to have their values. The session is Reckon's own. */
    Dataset<Row> rows(SparkSession spark, FileTable table, TableScan scan, ImmutableBitSet read) {
        // Otherwise a file that spells a column in another letter case would give NULLs.
        spark.conf().set("spark.sql.caseSensitive", false);
        ImmutableBitSet inFolders = ImmutableBitSet.of(table.partitionColumns());
        ImmutableBitSet inFiles = ImmutableBitSet.range(table.columns().size()).except(inFolders);
        ImmutableBitSet needed = read.intersect(inFiles);
        List<DataFile> files = ScannedFiles.of(scan, table);
        List<FileSet.File> readable = files.parallelStream()
                .map(file -> describe(
                        file,
                        !ParquetCopies.anyMapped(table, needed) && footers.readsAlike(table, file, needed)
                                ? file.path()
                                : copies.of(table, file, needed)))
                .toList();
        return new FileSet(
                        spark,
                        new ParquetFileFormat(),
                        Map.of(),
                        schemaOf(table, inFiles.asList()),
                        schemaOf(table, table.partitionColumns()),
                        readable,
                        table instanceof LaidOutTable laidOut ? buckets(laidOut, scan, readable) : Optional.empty())
                .rows();
    }

    private static FileSet.File describe(DataFile file, Path read) {
        File local = read.toFile();
        FileStatus status = new FileStatus(
                local.length(),
                false,
                1,
                local.length(),
                local.lastModified(),
                new org.apache.hadoop.fs.Path(read.toUri()));
        return new FileSet.File(file.name(), status, file.partitionValues());
    }

    private static StructType schemaOf(FileTable table, List<Integer> positions) {
        return SparkTypes.of(positions.stream().map(table.columns()::get).toList());
    }

    /** Spark takes a file's bucket from its name, so the names must agree with the rows. */
    private static Optional<BucketSpec> buckets(LaidOutTable table, TableScan scan, List<FileSet.File> files) {
        if (!(table.propertiesOf(scan).partitioning() instanceof Partitioning.Hashed hashed)) {
            return Optional.empty();
        }
        Map<String, Integer> verified = new HashMap<>();
        List<List<DataFile>> buckets = table.bucketsOf(scan).orElseThrow();
        for (int bucket = 0; bucket < buckets.size(); bucket++) {
            for (DataFile file : buckets.get(bucket)) {
                verified.put(file.name(), bucket);
            }
        }
        for (FileSet.File file : files) {
            scala.Option<Object> named =
                    BucketingUtils.getBucketId(file.status().getPath().getName());
            if (named.isEmpty() || !named.get().equals(verified.getOrDefault(file.name(), (Integer) named.get()))) {
                return Optional.empty();
            }
        }
        return Optional.of(new BucketSpec(
                hashed.buckets(), names(table, hashed.keys()), names(table, table.ascendingKeysOf(scan))));
    }

    private static scala.collection.immutable.Seq<String> names(FileTable table, List<Integer> columns) {
        return CollectionConverters.asScala(
                        columns.stream().map(table.columnNames()::get).toList())
                .toSeq();
    }
}

package dev.reckon.spark.catalog;

import dev.reckon.engine.catalog.Column;
import dev.reckon.engine.catalog.DataFile;
import dev.reckon.engine.catalog.FileTable;
import dev.reckon.engine.catalog.Fingerprint;
import dev.reckon.engine.error.ReckonException;
import dev.reckon.spark.session.SparkErrors;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.datasources.FileFormat;
import org.apache.spark.sql.execution.datasources.parquet.ParquetFileFormat;
import org.apache.spark.sql.types.StructType;

/** Shows a table of a local folder to executors, which must have that folder at the same path. */
public final class MountedFiles {
    private MountedFiles() {}

    /** The table, if it is Parquet in which Spark finds just the columns and types that the catalog found. */
    public static Optional<FilesTable> of(SparkSession spark, FileTable table) {
        if (table.format() != FileTable.Format.PARQUET || table.files().isEmpty()) {
            return Optional.empty();
        }
        List<FileSet.File> files =
                table.files().stream().map(MountedFiles::fileOf).toList();
        List<Column> partitions =
                table.partitionColumns().stream().map(table.columns()::get).toList();
        FileFormat format = new ParquetFileFormat();
        return schemaOf(spark, format, files)
                .filter(data ->
                        table.columns().stream().allMatch(column -> partitions.contains(column) || holds(data, column)))
                .map(data -> new FilesTable(
                        new FilesTable.Definition(
                                table.name(), table.columns(), table.columnNames(), table.declaredKeys()),
                        new FileSet(
                                spark,
                                format,
                                FolderFormat.OPTIONS,
                                data,
                                SparkTypes.of(partitions),
                                files,
                                Optional.empty()),
                        table.files().stream()
                                .<Stamp>map(file -> new Stamp.Local(file.fingerprint()))
                                .toList()));
    }

    /** What Spark cannot make sense of is left to the local reader, which reads it or says what is wrong. */
    private static Optional<StructType> schemaOf(SparkSession spark, FileFormat format, List<FileSet.File> files) {
        try {
            return SparkErrors.translating(() -> FileSet.schemaOf(spark, format, FolderFormat.OPTIONS, files));
        } catch (ReckonException e) {
            return Optional.empty();
        }
    }

    private static boolean holds(StructType data, Column column) {
        return Arrays.stream(data.fields())
                .anyMatch(field -> field.name().equals(column.name())
                        && SparkTypes.isHeldAs(field.dataType(), column.type(), "UTC"));
    }

    private static FileSet.File fileOf(DataFile file) {
        Fingerprint fingerprint = file.fingerprint();
        return new FileSet.File(
                file.name(),
                new FileStatus(
                        fingerprint.size(),
                        false,
                        1,
                        0,
                        TimeUnit.NANOSECONDS.toMillis(fingerprint.modifiedNanos()),
                        new Path(file.path().toUri())),
                file.partitionValues());
    }
}

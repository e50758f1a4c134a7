package dev.reckon.spark.catalog;

import com.google.common.collect.Lists;
import dev.reckon.engine.catalog.Column;
import dev.reckon.engine.catalog.DeclaredKeys;
import dev.reckon.engine.catalog.Names;
import dev.reckon.engine.catalog.declared.TableDeclaration;
import dev.reckon.engine.catalog.folder.Partitions;
import dev.reckon.engine.error.ReckonException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.datasources.FileFormat;
import org.apache.spark.sql.execution.datasources.orc.OrcFileFormat;
import org.apache.spark.sql.execution.datasources.parquet.ParquetFileFormat;
import org.apache.spark.sql.types.StructType;

/**
 * All that a table of a Hadoop folder is made from. Where this is unchanged, so is the table.
 *
 * @param names of the files within the catalog, in order, each with its status and its stamp
 */
record FolderFiles(
        String table,
        List<String> names,
        List<FileStatus> statuses,
        List<Stamp> stamps,
        Optional<TableDeclaration> declaration) {
    /** Finds the columns, which reads the footer of each Parquet or ORC file, and each CSV file whole. */
    FilesTable read(SparkSession spark, Listing listing, Consumer<String> warnings) {
        Optional<List<Column>> declared = declaration.map(TableDeclaration::columns);
        List<Path> paths = names.stream().map(Path::of).toList();
        Partitions partitions = new Partitions(
                paths.isEmpty() ? Path.of(table) : paths.getFirst().getName(0), paths, declared.orElse(List.of()));
        List<FileSet.File> files = IntStream.range(0, names.size())
                .mapToObj(i -> new FileSet.File(names.get(i), statuses.get(i), partitions.values(i)))
                .toList();
        FileFormat format = switch (format()) {
            case PARQUET -> new ParquetFileFormat();
            case ORC -> new OrcFileFormat();
            case CSV ->
                CsvFormat.survey(
                        spark,
                        listing.configuration(),
                        Lists.transform(statuses, FileStatus::getPath),
                        declared.map(all -> all.stream()
                                .filter(column -> !partitions.gives(column))
                                .toList()),
                        warnings);
        };
        // Some writers leave an empty file for a task that had no rows.
        Optional<StructType> found = statuses.stream().allMatch(file -> file.getLen() == 0)
                ? declared.map(SparkTypes::of)
                : FileSet.schemaOf(spark, format, FolderFormat.OPTIONS, files);
        StructType data = found.filter(schema -> schema.size() > 0)
                .orElseThrow(() -> new ReckonException(names.getFirst() + ": The file has no columns"));
        FileSet fileSet = new FileSet(
                spark,
                format,
                FolderFormat.OPTIONS,
                data,
                SparkTypes.of(partitions.columns()),
                files,
                Optional.empty());
        return new FilesTable(define(data, partitions), fileSet, stamps);
    }

    private FilesTable.Definition define(StructType data, Partitions partitions) {
        List<Column> columns = new ArrayList<>(declaration
                .map(TableDeclaration::columns)
                .orElseGet(() -> SparkTypes.columnsOf(data).stream()
                        .filter(column -> !partitions.gives(column))
                        .toList()));
        partitions.columns().stream()
                .filter(column -> !columns.contains(column))
                .forEach(columns::add);
        List<String> stored = List.of(data.fieldNames());
        List<String> storedNames = columns.stream()
                .map(column -> partitions.gives(column)
                        ? column.name()
                        : Names.find(column.name(), stored)
                                .orElseThrow(() -> new ReckonException(
                                        names.getFirst() + ": " + Names.unknown("column", column.name(), stored))))
                .toList();
        return new FilesTable.Definition(
                table,
                List.copyOf(columns),
                storedNames,
                declaration.map(TableDeclaration::keys).orElse(DeclaredKeys.NONE));
    }

    private FolderFormat format() {
        Optional<FolderFormat> first = names.stream().findFirst().flatMap(FolderFormat::of);
        for (String name : names) {
            if (!FolderFormat.of(name).equals(first)) {
                throw new ReckonException(
                        "%s and %s are in one table, but not in one format".formatted(names.getFirst(), name));
            }
        }
        return first.orElse(FolderFormat.PARQUET);
    }
}

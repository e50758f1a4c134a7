package dev.reckon.engine.catalog;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;

/** A table whose rows are in CSV or Parquet files. */
public interface FileTable extends CatalogTable {
    /** The column that a {@link #duckDbNumberedScan} adds. */
    String FILE_NUMBER = "#file";

    /** How a table's files are written. */
    enum Format {
        CSV,
        PARQUET
    }

    /** The table's file or folder. For a table that is only declared, it does not exist. */
    Path path();

    /** The format of all its files. */
    Format format();

    /** The files in the order of their names; none for a table that is only declared. */
    List<DataFile> files();

    /** The positions in {@link #columns} of those that {@code key=value} folders give, outermost folder first. */
    List<Integer> partitionColumns();

    /**
     * A parenthesized DuckDB query, to stand after FROM, that reads some of the table's files. It has exactly the
     * table's columns, with their names and types, and no rows if no file is chosen.
     */
    default String duckDbScan(List<DataFile> chosen) {
        return duckDbScan(chosen, _ -> true);
    }

    /** The same, but it may leave out the columns at whose positions {@code needed} is false. */
    String duckDbScan(List<DataFile> chosen, IntPredicate needed);

    /** A {@link #duckDbScan} of one file's rows from the first, counted from 0, up to the end, if they can be sought. */
    Optional<String> duckDbScan(DataFile file, long firstRow, long endRow);

    /** Whether two files may be in one {@link #duckDbNumberedScan}. */
    boolean canNumber(DataFile one, DataFile other);

    /** A {@link #duckDbScan} of files in their order, with each row's file, counted from 0, in {@link #FILE_NUMBER}. */
    String duckDbNumberedScan(List<DataFile> chosen);
}

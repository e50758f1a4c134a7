package dev.reckon.engine.backend.calcite;

import dev.reckon.engine.backend.ScannedFiles;
import dev.reckon.engine.backend.calcite.operator.Execution;
import dev.reckon.engine.backend.calcite.operator.Operator;
import dev.reckon.engine.backend.calcite.operator.Scans;
import dev.reckon.engine.catalog.Column;
import dev.reckon.engine.catalog.DataFile;
import dev.reckon.engine.catalog.FileTable;
import dev.reckon.engine.embedded.EmbeddedDuckDb;
import dev.reckon.engine.error.ReckonException;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.linq4j.Linq4j;
import org.apache.calcite.rel.core.TableScan;

/**
 * Scans of a catalog's tables.
 *
 * @param parallel reads a table without buckets, on threads of its own
 * @param serial reads a bucket on the thread that works on it
 */
record FileScans(EmbeddedDuckDb parallel, EmbeddedDuckDb serial) implements AutoCloseable {
    /** Some of a scan's fields. */
    Operator of(TableScan scan, List<Integer> fields, Execution execution) {
        FileTable table = scan.getTable().unwrap(FileTable.class);
        if (table == null) {
            throw new ReckonException("The calcite engine reads only files");
        }
        List<Column> columns = fields.stream().map(table.columns()::get).toList();
        List<Enumerable<Object[]>> buckets = Optional.ofNullable(scan.getTable().unwrap(BucketedTable.class))
                .flatMap(bucketed -> bucketed.bucketsOf(scan))
                .map(all -> all.stream()
                        .map(files -> inOrder(table, files, columns, execution))
                        .toList())
                .orElseGet(() -> List.of(
                        Scans.of(parallel, table.duckDbScan(ScannedFiles.of(scan, table)), columns, execution)));
        return _ -> buckets;
    }

    private Enumerable<Object[]> inOrder(
            FileTable table, List<DataFile> files, List<Column> columns, Execution execution) {
        List<Enumerable<Object[]>> runs = files.stream()
                .map(file -> Scans.of(serial, table.duckDbScan(List.of(file)), columns, execution))
                .toList();
        return runs.size() == 1 ? runs.getFirst() : Linq4j.concat(runs);
    }

    @Override
    public void close() {
        try (serial) {
            parallel.close();
        }
    }
}

package dev.reckon.engine.backend.calcite;

import dev.reckon.engine.backend.MappedColumns;
import dev.reckon.engine.backend.ScannedFiles;
import dev.reckon.engine.backend.calcite.operator.Execution;
import dev.reckon.engine.backend.calcite.operator.Operator;
import dev.reckon.engine.backend.calcite.operator.Scans;
import dev.reckon.engine.catalog.Column;
import dev.reckon.engine.catalog.DataFile;
import dev.reckon.engine.catalog.FileTable;
import dev.reckon.engine.embedded.EmbeddedDuckDb;
import dev.reckon.engine.error.ReckonException;
import dev.reckon.stats.sketch.SketchColumn;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.linq4j.Linq4j;
import org.apache.calcite.rel.core.TableScan;
import org.jspecify.annotations.Nullable;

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
        if (table instanceof MappedColumns mapped && fields.stream().anyMatch(mapped::isMapped)) {
            Enumerable<Object[]> rows = Linq4j.concat(ScannedFiles.of(scan, table).stream()
                    .map(file -> withViews(table, mapped, file, fields, execution))
                    .toList());
            return _ -> List.of(rows);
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

    /** One file's rows, with views of the sketches that lie beside it. */
    private Enumerable<Object[]> withViews(
            FileTable table, MappedColumns mapped, DataFile file, List<Integer> fields, Execution execution) {
        List<Column> plain = fields.stream()
                .filter(field -> !mapped.isMapped(field))
                .map(table.columns()::get)
                .toList();
        List<@Nullable SketchColumn> sketches = fields.stream()
                .<@Nullable SketchColumn>map(field -> mapped.isMapped(field) ? mapped.open(file, field) : null)
                .toList();
        String relation = table.duckDbScan(List.of(file), field -> !mapped.isMapped(field));
        return Scans.of(serial, relation, plain, execution).select((values, position) -> {
            Object[] row = new Object[sketches.size()];
            for (int field = 0, next = 0; field < row.length; field++) {
                SketchColumn column = sketches.get(field);
                row[field] = column == null ? values[next++] : column.get(position);
            }
            return row;
        });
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

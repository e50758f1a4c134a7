package dev.reckon.engine.backend.calcite;

import dev.reckon.engine.backend.ScannedFiles;
import dev.reckon.engine.backend.calcite.operator.Execution;
import dev.reckon.engine.backend.calcite.operator.Operator;
import dev.reckon.engine.backend.calcite.operator.Scans;
import dev.reckon.engine.backend.duckdb.DuckDbBackend;
import dev.reckon.engine.catalog.Column;
import dev.reckon.engine.catalog.DataFile;
import dev.reckon.engine.catalog.FileTable;
import dev.reckon.engine.embedded.EmbeddedDuckDb;
import dev.reckon.engine.error.ReckonException;
import dev.reckon.rules.expression.Conjuncts;
import dev.reckon.rules.plan.Plans;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.linq4j.Linq4j;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeUtil;

/**
 * Scans of a catalog's tables.
 *
 * @param parallel reads a table without buckets, on threads of its own
 * @param serial reads a bucket on the thread that works on it
 */
record FileScans(EmbeddedDuckDb parallel, EmbeddedDuckDb serial) implements AutoCloseable {
    /** Some of a scan's fields. It may leave out rows that fail one of the conditions. */
    Operator of(TableScan scan, List<Integer> fields, List<RexNode> conditions, Execution execution) {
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
                .orElseGet(
                        () -> List.of(Scans.of(parallel, inTimeRanges(scan, table, conditions), columns, execution)));
        return _ -> buckets;
    }

    /** Rows tend to be written in the order of their times, so a reader that knows the ranges skips most of a file. */
    private static String inTimeRanges(TableScan scan, FileTable table, List<RexNode> conditions) {
        String files = table.duckDbScan(ScannedFiles.of(scan, table));
        List<RexNode> ranges = conditions.stream()
                .flatMap(condition -> Conjuncts.of(condition).stream())
                .filter(FileScans::isOnTimes)
                .toList();
        return ranges.isEmpty()
                ? files
                : "(FROM " + DuckDbBackend.relation(Plans.filter(scan, ranges), List.of(), _ -> files, table.columns())
                        + ")";
    }

    private static boolean isOnTimes(RexNode part) {
        if (part instanceof RexCall call) {
            return (call.isA(SqlKind.AND) || call.isA(SqlKind.OR) || call.isA(SqlKind.ORDER_COMPARISON))
                    && call.operands.stream().allMatch(FileScans::isOnTimes);
        }
        return (part instanceof RexInputRef || part instanceof RexLiteral) && SqlTypeUtil.isTimestamp(part.getType());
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

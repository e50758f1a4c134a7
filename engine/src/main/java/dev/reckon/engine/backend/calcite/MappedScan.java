package dev.reckon.engine.backend.calcite;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.util.Objects.requireNonNull;

import dev.reckon.engine.backend.MappedColumns;
import dev.reckon.engine.backend.ScannedFiles;
import dev.reckon.engine.backend.calcite.operator.Execution;
import dev.reckon.engine.backend.calcite.operator.Operator;
import dev.reckon.engine.backend.calcite.operator.Scans;
import dev.reckon.engine.backend.duckdb.DuckDbBackend;
import dev.reckon.engine.catalog.Column;
import dev.reckon.engine.catalog.ColumnType;
import dev.reckon.engine.catalog.DataFile;
import dev.reckon.engine.catalog.FileTable;
import dev.reckon.engine.embedded.EmbeddedDuckDb;
import dev.reckon.optimizer.sketch.Handover;
import dev.reckon.rules.expression.Expressions;
import dev.reckon.rules.plan.Plans;
import dev.reckon.stats.sketch.SketchColumn;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.avatica.util.ByteString;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.linq4j.Linq4j;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexFieldAccess;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.type.SqlTypeName;
import org.jspecify.annotations.Nullable;

/**
 * Reads some fields of a table with {@link MappedColumns}. DuckDB filters each file, and gives a row's number in place
 * of each of its sketches, which then becomes a view or, unless {@link SketchViews#suit views suit}, a copy.
 */
record MappedScan(TableScan scan, MappedColumns mapped, List<Integer> fields, boolean inPlace) {
    /** The scan of these fields, if any of them is mapped. */
    static @Nullable MappedScan of(RelNode source, List<Integer> fields, RelNode query) {
        if (!(source instanceof TableScan scan)) {
            return null;
        }
        MappedColumns mapped = scan.getTable().unwrap(MappedColumns.class);
        return mapped != null && fields.stream().anyMatch(mapped::isMapped)
                ? new MappedScan(scan, mapped, fields, SketchViews.suit(query))
                : null;
    }

    /** Whether a condition without subqueries can be tested while reading. */
    boolean canTest(RexNode condition) {
        return !Expressions.any(
                condition,
                part -> part instanceof RexFieldAccess
                        || (part instanceof RexInputRef column && mapped.isMapped(column.getIndex()))
                        || (part instanceof RexCall call && Handover.isSketchFunction(call.op)));
    }

    Operator rows(
            List<RexNode> conditions,
            List<? extends @Nullable Object> parameters,
            EmbeddedDuckDb duckDb,
            Execution execution) {
        FileTable table = requireNonNull(scan.getTable().unwrap(FileTable.class));
        RelNode plan = Delegation.pick(Plans.filter(scan, conditions), fields);
        List<Column> columns = fields.stream()
                .map(field -> new Column(
                        "c" + field,
                        mapped.isMapped(field)
                                ? ColumnType.of(SqlTypeName.BIGINT)
                                : table.columns().get(field).type(),
                        false))
                .toList();
        Enumerable<Object[]> rows = Linq4j.concat(ScannedFiles.of(scan, table).stream()
                .map(file -> withSketches(
                        file,
                        Scans.of(
                                duckDb,
                                DuckDbBackend.relation(
                                        plan, parameters, _ -> mapped.duckDbScanOfRowNumbers(file), columns),
                                columns,
                                execution)))
                .toList());
        return _ -> List.of(rows);
    }

    private Enumerable<Object[]> withSketches(DataFile file, Enumerable<Object[]> numbered) {
        int[] places = IntStream.range(0, fields.size())
                .filter(place -> mapped.isMapped(fields.get(place)))
                .toArray();
        SketchColumn[] sketches = IntStream.of(places)
                .mapToObj(place -> mapped.open(file, fields.get(place)))
                .toArray(SketchColumn[]::new);
        return numbered.select(numbers -> {
            Object[] row = numbers.clone();
            for (int i = 0; i < places.length; i++) {
                MemorySegment view = sketches[i].get(Math.toIntExact((Long) row[places[i]]));
                row[places[i]] = view == null || inPlace ? view : new ByteString(view.toArray(JAVA_BYTE));
            }
            return row;
        });
    }
}

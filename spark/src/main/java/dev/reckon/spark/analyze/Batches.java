package dev.reckon.spark.analyze;

import dev.reckon.stats.value.Value;
import dev.reckon.stats.value.ValueType;
import dev.reckon.stats.vector.Batch;
import dev.reckon.stats.vector.ColumnVector;
import dev.reckon.stats.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.RowToColumnConverter;
import org.apache.spark.sql.execution.vectorized.OnHeapColumnVector;
import org.apache.spark.sql.execution.vectorized.WritableColumnVector;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/** Turns what Spark reads into the batches that collectors take. */
final class Batches {
    private static final int BATCH_ROWS = 2048;

    private Batches() {}

    /** Gives each of Spark's batches that has rows, as one with columns of these types. */
    static void ofColumns(Iterator<?> batches, List<ValueType> types, Consumer<Batch> sink) {
        List<VectorCopier> copiers = types.stream().map(VectorCopier::new).toList();
        batches.forEachRemaining(batch -> give((ColumnarBatch) batch, copiers, sink));
    }

    /** The same for rows, which are gathered into columns first. */
    static void ofRows(
            Iterator<? extends InternalRow> rows, StructType schema, List<ValueType> types, Consumer<Batch> sink) {
        List<VectorCopier> copiers = types.stream().map(VectorCopier::new).toList();
        RowToColumnConverter converter = new RowToColumnConverter(schema.asNullable());
        WritableColumnVector[] vectors = OnHeapColumnVector.allocateColumns(BATCH_ROWS, schema);
        try (ColumnarBatch batch = new ColumnarBatch(vectors)) {
            while (rows.hasNext()) {
                Arrays.stream(vectors).forEach(WritableColumnVector::reset);
                int size = 0;
                for (; size < BATCH_ROWS && rows.hasNext(); size++) {
                    converter.convert(rows.next(), vectors);
                }
                batch.setNumRows(size);
                give(batch, copiers, sink);
            }
        }
    }

    /** A column that holds one value, or NULL, in every row. */
    static ColumnVector constant(ValueType type, @Nullable Value value, int rows) {
        VectorBuilder column = new VectorBuilder(type);
        for (int row = 0; row < rows; row++) {
            column.add(value);
        }
        return column.build();
    }

    private static void give(ColumnarBatch batch, List<VectorCopier> copiers, Consumer<Batch> sink) {
        TaskContext.get().killTaskIfInterrupted();
        if (batch.numRows() > 0) {
            List<ColumnVector> columns = new ArrayList<>(copiers.size());
            copiers.forEach(copier -> columns.add(copier.copy(batch.column(columns.size()), batch.numRows())));
            sink.accept(new Batch(batch.numRows(), columns));
        }
    }
}

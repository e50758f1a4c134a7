package dev.reckon.spark.backend;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.nanvl;

import dev.reckon.engine.backend.duckdb.ReadColumns;
import dev.reckon.engine.catalog.CatalogTable;
import dev.reckon.engine.catalog.FileTable;
import dev.reckon.engine.error.ReckonException;
import dev.reckon.spark.catalog.SparkTable;
import dev.reckon.spark.sql.SparkSql;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.TableScan;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;

/** A temporary view for each scan of one plan. They are needed only until Spark has resolved the plan's text. */
final class Views implements AutoCloseable {
    private final SparkSession spark;
    private final LocalTables localTables;
    private final ReadColumns read;
    private final List<String> names = new ArrayList<>();

    Views(SparkSession spark, LocalTables localTables, RelNode plan) {
        this.spark = spark;
        this.localTables = localTables;
        this.read = new ReadColumns(plan);
    }

    String nameOf(TableScan scan) {
        Dataset<Row> rows = switch (scan.getTable().unwrap(CatalogTable.class)) {
            case SparkTable table -> table.rows(spark, scan);
            case FileTable table -> localTables.rows(spark, table, scan, read.of(scan));
            case null, default ->
                throw new ReckonException("Spark cannot read the table "
                        + scan.getTable().getQualifiedName().getLast());
        };
        String name = "reckon_" + UUID.randomUUID().toString().replace('-', '_');
        withFloatsShielded(rows).createOrReplaceTempView(name);
        names.add(name);
        return name;
    }

    /**
     * A filter on floats must not reach the file's reader, which would skip rows by bounds that leave out NaN, and tell
     * -0.0 from 0.0. So each float passes through a function that changes nothing.
     */
    private static Dataset<Row> withFloatsShielded(Dataset<Row> rows) {
        List<StructField> fields = List.of(rows.schema().fields());
        if (fields.stream().noneMatch(Views::isFloat)) {
            return rows;
        }
        return rows.select(fields.stream()
                .map(field -> {
                    Column column = col(SparkSql.identifier(field.name()));
                    return isFloat(field) ? nanvl(column, column).as(field.name()) : column;
                })
                .toArray(Column[]::new));
    }

    private static boolean isFloat(StructField field) {
        return field.dataType().equals(DataTypes.DoubleType) || field.dataType().equals(DataTypes.FloatType);
    }

    /** Dropping a view through the public catalog would also drop the user's cached copy of its table. */
    @Override
    public void close() {
        names.forEach(spark.sessionState().catalog()::dropTempView);
    }
}

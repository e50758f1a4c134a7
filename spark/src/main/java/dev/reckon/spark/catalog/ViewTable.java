package dev.reckon.spark.catalog;

import dev.reckon.engine.analyze.Source;
import dev.reckon.engine.analyze.Versions;
import dev.reckon.engine.catalog.Column;
import dev.reckon.engine.catalog.DeclaredKeys;
import dev.reckon.engine.error.ReckonException;
import java.net.URI;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.rel.core.TableScan;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.QueryExecution;

/**
 * A session's table that is more than a list of files: a view, a cached table, or one that a connector reads. Nothing
 * proves that its rows are unchanged, so what is gathered of it is never a fact.
 *
 * @param version changes with its definition, its size and the names of its files, as far as Spark knows them
 */
public record ViewTable(SparkSession spark, String name, List<Column> columns, String zone, String version)
        implements SparkTable {
    static ViewTable of(SparkSession spark, String name, Dataset<Row> rows) {
        QueryExecution plans = rows.queryExecution();
        List<String> hints = new ArrayList<>(List.of(
                name,
                rows.schema().json(),
                SessionCatalog.zoneOf(spark),
                plans.analyzed().canonicalized().toString(),
                plans.optimizedPlan().stats().sizeInBytes().toString()));
        Arrays.stream(rows.inputFiles())
                .map(url -> URI.create(url).getPath())
                .sorted()
                .forEach(hints::add);
        return new ViewTable(
                spark, name, SparkTypes.columnsOf(rows.schema()), SessionCatalog.zoneOf(spark), Versions.digest(hints));
    }

    @Override
    public Dataset<Row> rows(SparkSession runIn, TableScan scan) {
        return rows(runIn, IntStream.range(0, columns.size()).boxed().toList());
    }

    /** Some columns of the rows as they are now: an equal snapshot may stand for a view that was defined anew. */
    public Dataset<Row> rows(SparkSession runIn, List<Integer> chosen) {
        Dataset<Row> now = SessionCatalog.read(spark, name);
        if (!SparkTypes.columnsOf(now.schema()).equals(columns)) {
            throw new ReckonException("The columns of " + name + " changed while the query was planned");
        }
        return Projections.select(runIn, now, chosen.stream().map(columns::get).toList(), chosen::get, zone);
    }

    @Override
    public DeclaredKeys declaredKeys() {
        return DeclaredKeys.NONE;
    }

    @Override
    public List<Source> sources() {
        return List.of(Source.whole(name, version));
    }

    @Override
    public List<Integer> partitionColumns() {
        return List.of();
    }

    @Override
    public String toString() {
        return name;
    }
}

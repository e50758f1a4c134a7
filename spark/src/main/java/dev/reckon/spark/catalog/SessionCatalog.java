package dev.reckon.spark.catalog;

import com.google.common.base.Strings;
import dev.reckon.engine.catalog.Catalog;
import dev.reckon.engine.catalog.CatalogTable;
import dev.reckon.engine.catalog.Names;
import dev.reckon.engine.error.ReckonException;
import dev.reckon.spark.session.SparkErrors;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalog.Database;
import org.apache.spark.sql.catalyst.util.QuotingUtils;

/** The tables and views of a Spark session's current database, and its temporary views, which hide them. */
public final class SessionCatalog implements Catalog {
    private final SparkSession spark;

    /** The session stays the caller's. */
    public SessionCatalog(SparkSession spark) {
        this.spark = spark;
    }

    @Override
    public String location() {
        Database current = SparkErrors.translating(() -> spark.catalog()
                .getDatabase(QuotingUtils.quoteIdentifier(spark.catalog().currentDatabase())));
        String place =
                Strings.isNullOrEmpty(current.locationUri()) ? "" : Listing.shown(new Path(current.locationUri()));
        return "spark:%s/%s.%s".formatted(place, current.catalog(), current.name());
    }

    @Override
    public List<String> tableNames() {
        return SparkErrors.translating(() -> spark.sql("SHOW TABLES").collectAsList()).stream()
                .map(table -> spelling(table.getString(1)))
                .distinct()
                .sorted()
                .toList();
    }

    @Override
    public Optional<CatalogTable> table(String name) {
        return SparkErrors.translating(
                () -> name.equals(spelling(name)) && spark.catalog().tableExists(QuotingUtils.quoteIdentifier(name))
                        ? Optional.of(spark.withActive(() -> snapshot(name)))
                        : Optional.empty());
    }

    static Dataset<Row> read(SparkSession spark, String name) {
        return spark.table(QuotingUtils.quoteIdentifier(name));
    }

    static String zoneOf(SparkSession spark) {
        return spark.sessionState().conf().sessionLocalTimeZone();
    }

    private CatalogTable snapshot(String name) {
        Dataset<Row> rows = read(spark, name);
        if (rows.isStreaming()) {
            throw new ReckonException(name + " is a stream. Reckon plans queries over rows that are at rest.");
        }
        return SessionFiles.tableOf(spark, name, rows).orElseGet(() -> ViewTable.of(spark, name, rows));
    }

    /** Unless the session tells letter cases apart, a table has one name here, and so one set of statistics. */
    private String spelling(String name) {
        return spark.sessionState().conf().caseSensitiveAnalysis() ? name : Names.key(name);
    }
}

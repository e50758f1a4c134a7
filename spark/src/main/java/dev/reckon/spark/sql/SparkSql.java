package dev.reckon.spark.sql;

import com.google.common.collect.ImmutableMap;
import dev.reckon.engine.backend.Rewrite;
import dev.reckon.engine.backend.sql.SqlWriter;
import java.util.List;
import java.util.function.Function;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.TableScan;
import org.jspecify.annotations.Nullable;

/** A plan as Spark SQL, with its join methods as hints. */
public final class SparkSql {
    /** Without it, Spark sorts even sorted buckets before it merges them. */
    public static final String SORTED_BUCKETS = "spark.sql.legacy.bucketedTableScan.outputOrdering";

    /** What a session needs for the text to have Reckon's meaning, and for Spark to keep the plan. */
    public static final ImmutableMap<String, String> SETTINGS = ImmutableMap.<String, String>builder()
            .put("spark.sql.ansi.enabled", "true")
            .put("spark.sql.session.timeZone", "UTC")
            .put("spark.sql.timeType.enabled", "true")
            .put("spark.sql.decimalOperations.allowPrecisionLoss", "false")
            .put("spark.sql.parser.escapedStringLiterals", "false")
            // A name such as `${env:HOME}` must stay a name.
            .put("spark.sql.variable.substitute", "false")
            // It would copy a filter that can fail onto the other side of a join.
            .put("spark.sql.constraintPropagation.enabled", "false")
            .put("spark.sql.cbo.joinReorder.enabled", "false")
            // Spark runs small rounds on the driver, where nothing but this limit can end them.
            .put("spark.sql.cteRecursionLevelLimit", "10000")
            .put("spark.sql.cteRecursionRowLimit", "-1")
            .put(SORTED_BUCKETS, "true")
            .buildOrThrow();

    private SparkSql() {}

    /** The text to run, with these values for its parameters and a view's name for each scan. */
    public static String toRun(
            RelNode plan, List<? extends @Nullable Object> parameters, Function<TableScan, String> views) {
        return writer(views).writeToRun(Lowering.of(plan), parameters);
    }

    /** The text to keep, over the tables' own names. */
    public static Rewrite toKeep(RelNode plan) {
        List<String> setup = SETTINGS.entrySet().stream()
                .map(setting -> "SET " + setting.getKey() + " = " + setting.getValue())
                .toList();
        return new Rewrite(
                setup,
                writer(scan -> scan.getTable().getQualifiedName().getLast()).write(Lowering.of(plan)));
    }

    /** A name in quotes. */
    public static String identifier(String name) {
        return SparkDialect.SPARK.identifier(name);
    }

    private static SqlWriter writer(Function<TableScan, String> names) {
        return new SqlWriter(SparkDialect.SPARK, names.andThen(SparkSql::identifier));
    }
}

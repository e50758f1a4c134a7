package dev.reckon.spark.backend;

import com.google.common.base.Suppliers;
import dev.reckon.engine.backend.Backend;
import dev.reckon.engine.backend.Rewrite;
import dev.reckon.engine.backend.Rows;
import dev.reckon.engine.backend.sql.JdbcRows;
import dev.reckon.engine.error.ReckonException;
import dev.reckon.optimizer.sketch.Handover;
import dev.reckon.optimizer.target.Capability;
import dev.reckon.optimizer.target.Semantics;
import dev.reckon.optimizer.target.Target;
import dev.reckon.optimizer.target.UnitCosts;
import dev.reckon.spark.session.SparkErrors;
import dev.reckon.spark.sketch.SketchFunctions;
import dev.reckon.spark.sql.SparkSql;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.calcite.rel.RelNode;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/** Spark as a back end. It runs plans in a copy of a session, so that the original keeps its own settings. */
public final class SparkBackend implements Backend {
    /** What Spark can run, and at what cost. Each join and aggregate is a stage, which is slow to start. */
    public static final Target TARGET = Target.named("spark")
            .withCapabilities(Capability.MERGE_JOIN, Capability.SHUFFLE, Capability.ROW_VALUES)
            .withCosts(new UnitCosts(30, 120, 20, 20, 10, 15, 200, 30, 400, 30_000_000, 1, 10))
            .withSemantics(Semantics.STANDARD)
            .withFunctions(_ -> true);

    /** Settings that are right as Spark ships them, but with which a program may have changed what SQL means. */
    private static final List<String> KEPT_AT_DEFAULT = List.of(
            "spark.sql.ansi.enforceReservedKeywords",
            "spark.sql.function.concatBinaryAsString",
            "spark.sql.groupByOrdinal",
            "spark.sql.legacy.exponentLiteralAsDecimal.enabled",
            "spark.sql.legacy.statisticalAggregate",
            "spark.sql.optimizer.disableHints",
            "spark.sql.orderByOrdinal",
            "spark.sql.parser.quotedRegexColumnNames",
            "spark.sql.timestampType");

    private final Supplier<SparkSession> session;
    private final ParquetCopies copies = new ParquetCopies();
    private final LocalTables localTables = new LocalTables(copies);

    /** A back end that asks for its session when it first has something to run. */
    public SparkBackend(Supplier<SparkSession> original) {
        this.session = Suppliers.memoize(() -> configured(original.get()));
    }

    private static SparkSession configured(SparkSession original) {
        SparkSession copy = ((org.apache.spark.sql.classic.SparkSession) original).cloneSession();
        KEPT_AT_DEFAULT.forEach(copy.conf()::unset);
        SparkSql.SETTINGS.forEach(copy.conf()::set);
        SketchFunctions.register(copy);
        return copy;
    }

    @Override
    public Target target() {
        return TARGET;
    }

    @Override
    public Rows run(RelNode plan, List<? extends @Nullable Object> parameters) {
        return new JdbcRows(new SparkCursor(plan, () -> resolve(plan, parameters)), plan.getRowType());
    }

    /** A plan as a Dataset that Spark has checked and not yet run. It outlives this back end. */
    public Dataset<Row> dataset(RelNode plan) {
        copies.keepUntilExit();
        return resolve(plan, List.of());
    }

    private Dataset<Row> resolve(RelNode plan, List<? extends @Nullable Object> parameters) {
        return SparkErrors.translating(() -> {
            try (Views views = new Views(session.get(), localTables, plan)) {
                return session.get().sql(SparkSql.toRun(plan, parameters, views::nameOf));
            }
        });
    }

    @Override
    public Rewrite rewrite(RelNode plan) {
        Optional<String> obstacle = new Handover(TARGET.withFunctions(_ -> false)).obstacle(plan);
        if (obstacle.isPresent()) {
            throw new ReckonException("No SQL for Spark alone gives this plan, as it lacks " + obstacle.get());
        }
        return SparkSql.toKeep(plan);
    }

    @Override
    public void close() {
        copies.close();
    }
}

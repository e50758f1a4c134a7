package dev.reckon.engine.backend.calcite;

import dev.reckon.engine.backend.Backend;
import dev.reckon.engine.backend.Rewrite;
import dev.reckon.engine.backend.Rows;
import dev.reckon.engine.backend.calcite.operator.Exchanges;
import dev.reckon.engine.backend.calcite.operator.Execution;
import dev.reckon.engine.backend.calcite.scalar.Bindings;
import dev.reckon.engine.backend.calcite.scalar.GeneratedFunctions;
import dev.reckon.engine.embedded.EmbeddedDuckDb;
import dev.reckon.engine.error.ReckonException;
import dev.reckon.optimizer.target.Capability;
import dev.reckon.optimizer.target.Semantics;
import dev.reckon.optimizer.target.Target;
import dev.reckon.optimizer.target.UnitCosts;
import java.util.HashMap;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.jspecify.annotations.Nullable;

/** Runs plans over files in this process, operator for operator, with buckets in parallel. */
public final class CalciteBackend implements Backend {
    /** What this engine can run, and at what cost. */
    public static final Target TARGET = Target.named("calcite")
            .withCapabilities(
                    Capability.MERGE_JOIN,
                    Capability.EXCHANGE,
                    Capability.BUILD_ON_RETURNED_SIDE,
                    Capability.MARK_JOIN,
                    Capability.ROW_VALUES)
            .withCosts(new UnitCosts(75, 220, 40, 60, 34, 10, 1_000, 50, 250, 2_000, 10, 10))
            .withSemantics(Semantics.STANDARD)
            .withFunctions(_ -> true);

    private final FileScans scans = new FileScans(new EmbeddedDuckDb(), new EmbeddedDuckDb(1));

    @Override
    public Target target() {
        return TARGET;
    }

    @Override
    public Rows run(RelNode plan, List<? extends @Nullable Object> parameters) {
        return run(plan, parameters, null);
    }

    Rows run(RelNode plan, List<? extends @Nullable Object> parameters, @Nullable Delegation delegation) {
        Exchanges exchanges = new Exchanges(new Execution(Runtime.getRuntime().availableProcessors()));
        GeneratedFunctions generated = new GeneratedFunctions(plan.getCluster().getRexBuilder());
        PlanCompiler compiler =
                new PlanCompiler(plan, scans, delegation, exchanges, generated, parameters, new HashMap<>(), Set.of());
        return new EnumerableRows(
                plan.getRowType(), exchanges.rows(compiler.compile(plan), Bindings.NONE), exchanges.execution());
    }

    @Override
    public Rewrite rewrite(RelNode plan) {
        throw new ReckonException("The calcite engine runs plans, not SQL, so there is nothing to rewrite for it");
    }

    @Override
    public void close() {
        scans.close();
    }
}

package dev.reckon.optimizer.rewrite;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import dev.reckon.optimizer.session.SessionProperty;
import java.util.List;
import org.apache.calcite.rel.RelNode;

/** The first step of planning: the rewrites that need no statistics. Immutable. */
public final class Normalizer {
    private final List<Phase> finishing;

    /** The standard phases, and then an embedder's own. */
    public Normalizer(List<Phase> extraPhases) {
        this.finishing = ImmutableList.copyOf(Iterables.concat(StandardPhases.FINISHING, extraPhases));
    }

    /** The engine's budget and the switch of every rule. */
    public List<SessionProperty<?>> properties() {
        ImmutableList.Builder<SessionProperty<?>> properties = ImmutableList.builder();
        Iterables.concat(StandardPhases.SHAPING, finishing).forEach(phase -> properties.addAll(phase.properties()));
        return properties.add(RuleEngine.BUDGET).build();
    }

    /** Runs every phase in order. */
    public RelNode normalize(RelNode plan, RuleEngine engine) {
        return finish(shape(plan, engine), engine);
    }

    /** Runs the first phases, after which filters are at their scans, and aggregate calls are still as written. */
    public RelNode shape(RelNode plan, RuleEngine engine) {
        return run(StandardPhases.SHAPING, plan, engine);
    }

    /** Runs the rest. */
    public RelNode finish(RelNode plan, RuleEngine engine) {
        return run(finishing, plan, engine);
    }

    private static RelNode run(List<Phase> phases, RelNode plan, RuleEngine engine) {
        RelNode result = plan;
        for (Phase phase : phases) {
            result = engine.run(phase, result);
        }
        return result;
    }
}

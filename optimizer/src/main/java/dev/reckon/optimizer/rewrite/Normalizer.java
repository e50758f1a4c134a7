package dev.reckon.optimizer.rewrite;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import dev.reckon.optimizer.session.SessionProperty;
import java.util.List;
import org.apache.calcite.rel.RelNode;

/** The first step of planning: the rewrites that need no statistics. Immutable. */
public final class Normalizer {
    private final List<Phase> phases;

    /** The standard phases, and then an embedder's own. */
    public Normalizer(List<Phase> extraPhases) {
        this.phases = ImmutableList.copyOf(Iterables.concat(StandardPhases.ALL, extraPhases));
    }

    /** The engine's budget and the switch of every rule. */
    public List<SessionProperty<?>> properties() {
        ImmutableList.Builder<SessionProperty<?>> properties = ImmutableList.builder();
        phases.forEach(phase -> properties.addAll(phase.properties()));
        return properties.add(RuleEngine.BUDGET).build();
    }

    /** Runs every phase in order. */
    public RelNode normalize(RelNode plan, RuleEngine engine) {
        RelNode result = plan;
        for (Phase phase : phases) {
            result = engine.run(phase, result);
        }
        return result;
    }
}

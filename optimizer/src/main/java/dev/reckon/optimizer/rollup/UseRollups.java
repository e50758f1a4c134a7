package dev.reckon.optimizer.rollup;

import dev.reckon.optimizer.fetch.Fetcher;
import dev.reckon.optimizer.planning.Planning;
import dev.reckon.optimizer.rewrite.Phase;
import dev.reckon.optimizer.rewrite.RuleEngine;
import dev.reckon.optimizer.rewrite.StandardPhases;
import dev.reckon.optimizer.rollup.Spine.Turn;
import dev.reckon.optimizer.session.SessionProperty;
import dev.reckon.rules.plan.PlanRule;
import dev.reckon.rules.plan.Plans;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.TableScan;
import org.jspecify.annotations.Nullable;

/**
 * Answers an aggregate of a table from its {@link Rollup}, and tells EXPLAIN which levels did or why none could.
 *
 * <pre>
 * Aggregate count(*), sum(x)           Aggregate sum(rows), sum(x_sum)
 * └─ Filter ts from A to D             └─ Union
 *    └─ Scan source                       ├─ the level of days, from B to C
 *                                         └─ Aggregate of the source, from A to B and from C to D
 * </pre>
 */
public final class UseRollups extends PlanRule {
    /** Whether a rollup is up to date is a fact from data, so this rule needs {@link Fetcher#FACTS_FROM_DATA} too. */
    public static final SessionProperty<Boolean> USE_ROLLUPS = SessionProperty.flag(
            "use_rollups", true, "Answer aggregates from a table's rollup, where that gives the same result.");

    private final RollupProvider provider;
    private final Planning planning;
    private final Map<List<String>, Optional<Rollup>> rollups = new HashMap<>();
    private final IdentityHashMap<TableScan, String> misfits = new IdentityHashMap<>();
    private final IdentityHashMap<RelNode, RelNode> done = new IdentityHashMap<>();

    private UseRollups(RollupProvider provider, Planning planning) {
        this.provider = provider;
        this.planning = planning;
    }

    /** Rewrites a plan whose filters are at their scans, and whose aggregate calls are as they were written. */
    public static RelNode run(RelNode plan, RollupProvider provider, RuleEngine rules) {
        if (provider.equals(RollupProvider.NONE)) {
            return plan;
        }
        Phase phase = Phase.named("rollups").with(planning -> new UseRollups(provider, planning), USE_ROLLUPS);
        RelNode answered = rules.run(phase, plan);
        return answered == plan ? plan : rules.run(StandardPhases.COLUMNS, answered);
    }

    @Override
    protected RelNode rewrite(RelNode plan) {
        RelNode result = replace(plan);
        done.put(result, result);
        return result;
    }

    private RelNode replace(RelNode node) {
        RelNode result = done.get(node);
        if (result == null) {
            planning.checkCancelled();
            if (node instanceof TableScan scan) {
                passOver(scan);
            }
            result = node instanceof Aggregate aggregate ? answer(aggregate) : null;
            result = result != null ? result : Plans.mapInputs(node, this::replace);
            done.put(node, result);
        }
        return result;
    }

    private @Nullable RelNode answer(Aggregate aggregate) {
        for (List<Turn> way :
                Spine.waysDown(aggregate.getInput(), scan -> rollupOf(scan).isPresent())) {
            TableScan source = (TableScan) way.getFirst().node();
            try {
                if (!planning.get(Fetcher.FACTS_FROM_DATA)) {
                    throw new Misfit("with facts_from_data off, nothing shows that it is up to date");
                }
                Rollup rollup = rollupOf(source).orElseThrow();
                Answer answer = new Answer(
                        aggregate, new Spine(way), rollup, planning.target().semantics());
                RelNode plan = answer.plan(this::replace);
                planning.note("%s is read from its rollup's %s.".formatted(nameOf(source), answer.describe()));
                return plan;
            } catch (Misfit misfit) {
                misfits.put(source, String.valueOf(misfit.getMessage()));
            }
        }
        return null;
    }

    private void passOver(TableScan scan) {
        rollupOf(scan).ifPresent(rollup -> {
            provider.passedOver(scan.getTable());
            String reason = misfits.getOrDefault(scan, "the query needs its single rows, not just aggregates of them");
            planning.note("No rollup of %s fits: %s.".formatted(nameOf(scan), reason));
            rollup.remarks().forEach(planning::note);
        });
    }

    private Optional<Rollup> rollupOf(TableScan scan) {
        return rollups.computeIfAbsent(scan.getTable().getQualifiedName(), _ -> provider.rollupOf(scan.getTable()));
    }

    private static String nameOf(TableScan scan) {
        return scan.getTable().getQualifiedName().getLast();
    }
}

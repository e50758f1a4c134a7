package dev.reckon.optimizer.rollup;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import dev.reckon.optimizer.fetch.Fetcher;
import dev.reckon.optimizer.planning.Planning;
import dev.reckon.optimizer.rewrite.Phase;
import dev.reckon.optimizer.rewrite.RuleEngine;
import dev.reckon.optimizer.rewrite.StandardPhases;
import dev.reckon.optimizer.rollup.Spine.Turn;
import dev.reckon.optimizer.session.SessionProperty;
import dev.reckon.rules.plan.PlanRule;
import dev.reckon.rules.plan.Plans;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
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

    private static final String NOT_AGGREGATED = "the query needs its single rows, not just aggregates of them";

    private final RollupProvider provider;
    private final Planning planning;
    private final Map<List<String>, List<Rollup>> rollups = new HashMap<>();
    private final ListMultimap<TableScan, String> misfits = ArrayListMultimap.create();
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
        List<Answer> answers = new ArrayList<>();
        for (List<Turn> way :
                Spine.waysDown(aggregate.getInput(), scan -> !rollupsOf(scan).isEmpty())) {
            TableScan source = (TableScan) way.getFirst().node();
            for (Rollup rollup : rollupsOf(source)) {
                try {
                    if (!planning.get(Fetcher.FACTS_FROM_DATA)) {
                        throw new Misfit("with facts_from_data off, nothing shows that it is up to date");
                    }
                    answers.add(new Answer(
                            aggregate, new Spine(way), rollup, planning.target().semantics()));
                } catch (Misfit misfit) {
                    misfits.put(source, String.valueOf(misfit.getMessage()));
                }
            }
            if (!answers.isEmpty()) {
                Answer cheapest = Collections.min(answers, Answer.BY_COST);
                planning.note("%s is answered from %s.".formatted(nameOf(source), cheapest.describe()));
                return cheapest.plan(this::replace);
            }
        }
        return null;
    }

    private void passOver(TableScan scan) {
        if (rollupsOf(scan).isEmpty()) {
            return;
        }
        provider.passedOver(scan.getTable());
        for (String reason : misfits.containsKey(scan) ? misfits.get(scan) : List.of(NOT_AGGREGATED)) {
            planning.note("No rollup of %s fits: %s.".formatted(nameOf(scan), reason));
        }
        rollupsOf(scan).forEach(rollup -> rollup.remarks().forEach(planning::note));
    }

    private List<Rollup> rollupsOf(TableScan scan) {
        return Plans.isWorkingTable(scan)
                ? List.of()
                : rollups.computeIfAbsent(scan.getTable().getQualifiedName(), _ -> provider.rollupsOf(scan.getTable()));
    }

    private static String nameOf(TableScan scan) {
        return scan.getTable().getQualifiedName().getLast();
    }
}

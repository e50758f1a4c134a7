package dev.reckon.optimizer.rewrite;

import com.google.common.collect.ImmutableList;
import dev.reckon.optimizer.planning.Planning;
import dev.reckon.optimizer.session.SessionProperty;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.calcite.plan.RelOptRule;
import org.jspecify.annotations.Nullable;

/**
 * Named rules that run together, in turn, until none of them changes the plan. Immutable.
 *
 * {@snippet :
 * Phase.named("tidy").with(CoreRules.UNION_MERGE).with(CoreRules.AGGREGATE_MERGE, MERGE_AGGREGATES)
 * }
 */
public final class Phase {
    private record Entry(
            Function<Planning, @Nullable RelOptRule> rule,
            @Nullable SessionProperty<Boolean> property) {}

    private final String name;
    private final List<Entry> entries;

    private Phase(String name, List<Entry> entries) {
        this.name = name;
        this.entries = entries;
    }

    /** A phase with no rules yet. */
    public static Phase named(String name) {
        return new Phase(name, List.of());
    }

    /** This phase and a rule that always runs. */
    public Phase with(RelOptRule rule) {
        return with(new Entry(_ -> rule, null));
    }

    /** This phase and a rule that runs while its switch is on. */
    public Phase with(RelOptRule rule, SessionProperty<Boolean> property) {
        return with(_ -> rule, property);
    }

    /** This phase and a rule that is chosen for each query while its switch is on. The choice may be null, for none. */
    public Phase with(Function<Planning, @Nullable RelOptRule> rule, SessionProperty<Boolean> property) {
        return with(new Entry(rule, property));
    }

    private Phase with(Entry entry) {
        return new Phase(
                name, ImmutableList.<Entry>builder().addAll(entries).add(entry).build());
    }

    /** What firings and notes call the phase. */
    public String name() {
        return name;
    }

    /** The switches of its rules. */
    public List<SessionProperty<?>> properties() {
        List<SessionProperty<?>> properties = new ArrayList<>();
        for (Entry entry : entries) {
            if (entry.property != null) {
                properties.add(entry.property);
            }
        }
        return properties;
    }

    List<RelOptRule> rulesFor(Planning planning) {
        List<RelOptRule> rules = new ArrayList<>(entries.size());
        for (Entry entry : entries) {
            RelOptRule rule =
                    entry.property == null || planning.get(entry.property) ? entry.rule.apply(planning) : null;
            if (rule != null) {
                rules.add(rule);
            }
        }
        return rules;
    }
}

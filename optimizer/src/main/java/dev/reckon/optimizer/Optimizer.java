package dev.reckon.optimizer;

import com.google.common.base.Stopwatch;
import com.google.common.collect.ImmutableList;
import dev.reckon.optimizer.costed.CostedRewrites;
import dev.reckon.optimizer.estimate.EstimateLayer;
import dev.reckon.optimizer.estimate.Estimator;
import dev.reckon.optimizer.explain.ExplainFormat;
import dev.reckon.optimizer.facts.Facts;
import dev.reckon.optimizer.facts.rules.FactRules;
import dev.reckon.optimizer.fetch.Fetcher;
import dev.reckon.optimizer.interpret.Interpreter;
import dev.reckon.optimizer.interpret.range.BoundsRule;
import dev.reckon.optimizer.interpret.range.FunctionBounds;
import dev.reckon.optimizer.linked.LinkedEstimates;
import dev.reckon.optimizer.order.JoinHints;
import dev.reckon.optimizer.order.JoinOrdering;
import dev.reckon.optimizer.order.search.SearchSettings;
import dev.reckon.optimizer.physical.PhysicalPass;
import dev.reckon.optimizer.physical.PhysicalSettings;
import dev.reckon.optimizer.planning.LargeStack;
import dev.reckon.optimizer.planning.Planning;
import dev.reckon.optimizer.rewrite.Normalizer;
import dev.reckon.optimizer.rewrite.Phase;
import dev.reckon.optimizer.rewrite.RuleEngine;
import dev.reckon.optimizer.rollup.RollupProvider;
import dev.reckon.optimizer.rollup.UseRollups;
import dev.reckon.optimizer.session.Session;
import dev.reckon.optimizer.session.SessionProperties;
import dev.reckon.optimizer.session.SessionProperty;
import dev.reckon.optimizer.target.Target;
import dev.reckon.stats.StatisticsProvider;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.BooleanSupplier;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.sql.SqlOperator;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Turns a query into a cheaper one with the same rows. It is immutable, and serves any number of threads.
 *
 * {@snippet :
 * Optimizer optimizer = Optimizer.builder().statistics(provider).target(target).build();
 * Plan plan = optimizer.optimize(rel, Session.defaults());
 * }
 */
public final class Optimizer {
    private static final Logger LOG = LoggerFactory.getLogger(Optimizer.class);

    private final StatisticsProvider statistics;
    private final RollupProvider rollups;
    private final Target target;
    private final Executor executor;
    private final FunctionBounds bounds;
    private final Normalizer normalizer;
    private final Interpreter interpreter;
    private final List<EstimateLayer.Factory> layers;
    private final SessionProperties properties;

    private Optimizer(Builder builder) {
        this.statistics = builder.statistics;
        this.rollups = builder.rollups;
        this.target = builder.target;
        this.executor = builder.executor;
        this.bounds = builder.bounds;
        this.normalizer = new Normalizer(builder.phases);
        this.interpreter = Interpreter.forEstimates();
        this.layers = List.copyOf(builder.layers);
        this.properties = new SessionProperties(ImmutableList.<SessionProperty<?>>builder()
                .addAll(normalizer.properties())
                .add(UseRollups.USE_ROLLUPS)
                .addAll(Fetcher.PROPERTIES)
                .addAll(FactRules.PROPERTIES)
                .add(LinkedEstimates.USE_SAMPLES)
                .addAll(CostedRewrites.PROPERTIES)
                .addAll(SearchSettings.PROPERTIES)
                .addAll(PhysicalSettings.PROPERTIES)
                .addAll(builder.properties)
                .build());
    }

    private Optimizer(Optimizer other, StatisticsProvider statistics, RollupProvider rollups) {
        this.statistics = statistics;
        this.rollups = rollups;
        this.target = other.target;
        this.executor = other.executor;
        this.bounds = other.bounds;
        this.normalizer = other.normalizer;
        this.interpreter = other.interpreter;
        this.layers = other.layers;
        this.properties = other.properties;
    }

    /** Starts an optimizer that knows only what Calcite's tables say of themselves. */
    public static Builder builder() {
        return new Builder();
    }

    /**
     * Plans a query.
     *
     * @throws dev.reckon.optimizer.session.SessionException if the session has a wrong name or value
     */
    public Plan optimize(RelNode query, Session session) {
        return optimize(query, session, () -> false);
    }

    /**
     * Plans a query, unless another thread calls it off.
     *
     * @throws java.util.concurrent.CancellationException soon after {@code cancelled} turns true or the thread is interrupted
     */
    public Plan optimize(RelNode query, Session session, BooleanSupplier cancelled) {
        return LargeStack.callOn(query, () -> plan(query, session, cancelled));
    }

    private Plan plan(RelNode query, Session session, BooleanSupplier cancelled) {
        Stopwatch clock = Stopwatch.createStarted();
        Planning planning = planning(session, cancelled);
        RuleEngine rules = new RuleEngine(planning);
        Fetcher fetcher = fetcher(planning);
        Facts facts = new Facts(fetcher, target.semantics(), bounds);

        RelNode rel = normalizer.shape(query, rules);
        rel = UseRollups.run(rel, rollups, rules);
        rel = normalizer.finish(rel, rules);
        rel = fetcher.fetch(rel);
        rel = FactRules.run(rel, facts, fetcher, rules);
        Estimator estimator = estimator(planning, fetcher).refinedBy(layers, rel);
        rel = CostedRewrites.run(rel, planning, estimator, rules);
        rel = JoinOrdering.run(rel, JoinHints.of(query), planning, estimator);
        rel = PhysicalPass.run(rel, planning, estimator);

        Plan plan = new Plan(rel, planning, facts, estimator, rules.firings(), clock.elapsed());
        LOG.atDebug()
                .setMessage("Planned in {}:\n{}")
                .addArgument(plan::planningTime)
                .addArgument(() -> plan.explain(ExplainFormat.TEXT))
                .log();
        return plan;
    }

    /** Estimates for a plan as it stands, and for each of its nodes. */
    public Estimator estimate(RelNode plan, Session session) {
        Planning planning = planning(session.with(Fetcher.PRUNE_PARTITIONS, false), () -> false);
        Fetcher fetcher = fetcher(planning);
        return estimator(planning, fetcher).refinedBy(layers, fetcher.fetch(plan));
    }

    private Planning planning(Session session, BooleanSupplier cancelled) {
        properties.validate(session);
        return new Planning(session, target, executor, cancelled);
    }

    private Fetcher fetcher(Planning planning) {
        return new Fetcher(statistics, LinkedEstimates.attachments(planning), bounds, planning);
    }

    private Estimator estimator(Planning planning, Fetcher fetcher) {
        return new Estimator(
                planning, fetcher, bounds, interpreter, LinkedEstimates.layers(planning, fetcher, interpreter));
    }

    /** This optimizer over other statistics, such as those of one statement's snapshot. It costs next to nothing. */
    public Optimizer withStatistics(StatisticsProvider provider) {
        return new Optimizer(this, provider, rollups);
    }

    /** This optimizer over other rollups, as cheaply. */
    public Optimizer withRollups(RollupProvider provider) {
        return new Optimizer(this, statistics, provider);
    }

    /** The session properties that this optimizer knows. */
    public SessionProperties properties() {
        return properties;
    }

    /** Collects an optimizer's parts. All are optional. */
    public static final class Builder {
        private StatisticsProvider statistics = StatisticsProvider.NONE;
        private RollupProvider rollups = RollupProvider.NONE;
        private Target target = Target.named("calcite");
        private Executor executor = task -> Thread.ofVirtual().start(task);
        private FunctionBounds bounds = FunctionBounds.STANDARD;
        private final List<Phase> phases = new ArrayList<>();
        private final List<EstimateLayer.Factory> layers = new ArrayList<>();
        private final List<SessionProperty<?>> properties = new ArrayList<>();

        private Builder() {}

        /** Where statistics come from. Without it, they are each table's own {@code Statistic}. */
        public Builder statistics(StatisticsProvider provider) {
            this.statistics = provider;
            return this;
        }

        /** Where rollups come from. */
        public Builder rollups(RollupProvider provider) {
            this.rollups = provider;
            return this;
        }

        /** The engine that will run the plans. */
        public Builder target(Target engine) {
            this.target = engine;
            return this;
        }

        /** Where slow statistics are fetched. By default each fetch has a virtual thread. */
        public Builder executor(Executor fetcher) {
            this.executor = fetcher;
            return this;
        }

        /** Declares how a function bounds its result, for facts and estimates alike. */
        public Builder bounds(SqlOperator function, BoundsRule rule) {
            this.bounds = bounds.with(rule, function);
            return this;
        }

        /** Adds a phase of rules after the standard ones. Its rules' switches become session properties. */
        public Builder phase(Phase phase) {
            phases.add(phase);
            return this;
        }

        /** Adds a source of estimates, such as probes or history, which overrules those added before it. */
        public Builder estimates(EstimateLayer.Factory layer) {
            layers.add(layer);
            properties.addAll(layer.properties());
            return this;
        }

        /** Adds a session property, so that sessions may set it. */
        public Builder property(SessionProperty<?> property) {
            properties.add(property);
            return this;
        }

        /** The optimizer. */
        public Optimizer build() {
            return new Optimizer(this);
        }
    }
}

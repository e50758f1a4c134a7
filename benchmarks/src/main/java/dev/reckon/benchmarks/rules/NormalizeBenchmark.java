package dev.reckon.benchmarks.rules;

import dev.reckon.engine.backend.duckdb.DuckDbBackend;
import dev.reckon.optimizer.interpret.ConstantFolder;
import dev.reckon.optimizer.planning.Planning;
import dev.reckon.optimizer.rewrite.Normalizer;
import dev.reckon.optimizer.rewrite.RuleEngine;
import dev.reckon.optimizer.session.Session;
import dev.reckon.optimizer.target.Semantics;
import dev.reckon.rules.FactorDisjunctions;
import dev.reckon.rules.FoldConstants;
import dev.reckon.rules.MergeProjections;
import dev.reckon.rules.PruneColumns;
import dev.reckon.rules.PushDownPredicates;
import dev.reckon.rules.SimplifyOuterJoins;
import dev.reckon.rules.subquery.DecorrelateSubqueries;
import dev.reckon.testing.TestCatalog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.hep.HepMatchOrder;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.plan.hep.HepProgramBuilder;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.rules.CoreRules;

/** Times normalizing. The argument is a catalog folder that has one query a file in {@code queries}. */
public final class NormalizeBenchmark {
    private static final long NANOS_PER_CONTENDER = TimeUnit.SECONDS.toNanos(4);
    private static final Normalizer NORMALIZER = new Normalizer(List.of());

    private NormalizeBenchmark() {}

    public static void main(String[] arguments) throws IOException {
        Path folder = Path.of(arguments[0]);
        List<RelNode> queries = new ArrayList<>();
        try (TestCatalog catalog = TestCatalog.over(folder);
                Stream<Path> files = Files.list(folder.resolve("queries"))) {
            for (Path file : files.sorted().toList()) {
                queries.add(catalog.convert(Files.readString(file)));
            }
        }
        time("Reckon's rules in its engine", queries, NormalizeBenchmark::normalize);
        time(
                "Reckon's rules in a HepPlanner",
                queries,
                inHep(
                        List.of(new DecorrelateSubqueries(true)),
                        List.of(
                                new FoldConstants(new ConstantFolder(Semantics.STANDARD)),
                                new FactorDisjunctions(),
                                new SimplifyOuterJoins(),
                                new PushDownPredicates()),
                        List.of(new PruneColumns(), new MergeProjections())));
        time("A HepPlanner with no rules", queries, inHep());
        time(
                "Calcite's push-down alone",
                queries,
                inHep(List.of(CoreRules.FILTER_INTO_JOIN, CoreRules.JOIN_CONDITION_PUSH, CoreRules.FILTER_MERGE)));
    }

    private static RelNode normalize(RelNode query) {
        return NORMALIZER.normalize(query, new RuleEngine(new Planning(Session.defaults(), DuckDbBackend.TARGET)));
    }

    @SafeVarargs
    private static UnaryOperator<RelNode> inHep(List<RelOptRule>... phases) {
        HepProgramBuilder builder = HepProgram.builder().addMatchOrder(HepMatchOrder.TOP_DOWN);
        for (List<RelOptRule> phase : phases) {
            builder.addRuleCollection(phase);
        }
        HepProgram program = builder.build();
        return query -> {
            HepPlanner planner = new HepPlanner(program);
            planner.setLargePlanMode(true);
            planner.setEnableFiredRulesCache(true);
            planner.setRoot(query);
            return planner.findBestExp();
        };
    }

    /** Each query counts with its best time. */
    private static void time(String name, List<RelNode> queries, UnaryOperator<RelNode> contender) {
        long[] best = new long[queries.size()];
        Arrays.fill(best, Long.MAX_VALUE);
        long end = System.nanoTime() + NANOS_PER_CONTENDER;
        while (System.nanoTime() < end) {
            for (int i = 0; i < best.length; i++) {
                long start = System.nanoTime();
                Objects.requireNonNull(contender.apply(queries.get(i)));
                best[i] = Math.min(best[i], System.nanoTime() - start);
            }
        }
        Arrays.sort(best);
        System.out.printf(
                Locale.ROOT,
                "%-32s median %.3f ms, worst %.3f ms%n",
                name,
                best[best.length / 2] / 1e6,
                best[best.length - 1] / 1e6);
    }
}

package dev.reckon.tests.rollup;

import static java.util.stream.Collectors.joining;

import dev.reckon.engine.Engine;
import dev.reckon.engine.Reckon;
import dev.reckon.optimizer.Plan;
import dev.reckon.optimizer.explain.ExplainOptions;
import dev.reckon.testing.TestCatalog;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.calcite.plan.RelOptUtil;

/** Builds rollups of a test's tables, and tells which of them a plan reads. */
final class RolledUp {
    private static final Map<String, String> PERIODS = Map.of("minute", "1m", "hour", "1h", "day", "1d", "week", "7d");

    private RolledUp() {}

    /** Builds or refreshes a rollup with some of the levels minute, hour, day and week. */
    static void build(TestCatalog catalog, String members, String... levels) {
        String keys = List.of(levels).stream()
                .map(level -> """
                        "%1$s.mergeType": "rollup", "%1$s.bucketTimePeriod": "%2$s", "%1$s.roundBucketTimePeriod": "%2$s"
                        """.formatted(level, PERIODS.get(level)))
                .collect(joining(", "));
        try (Reckon reckon = catalog.open(Engine.DUCKDB)) {
            var _ = reckon.rollups().build("{" + members + ", " + keys + "}");
        }
    }

    static Set<String> tablesRead(Plan plan) {
        return RelOptUtil.findAllTables(plan.rel()).stream()
                .map(table -> table.getQualifiedName().getLast())
                .collect(Collectors.toSet());
    }

    static String notes(Plan plan) {
        return String.join("\n", plan.explanation(ExplainOptions.PLAIN).notes());
    }
}

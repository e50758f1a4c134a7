package dev.reckon.spark.backend;

import static org.assertj.core.api.Assertions.assertThat;

import org.apache.spark.sql.Dataset;

/** What Spark really did. */
public final class ExecutedPlans {
    private ExecutedPlans() {}

    /** Runs a Dataset, and gives the tree of its operators as they were in the end. */
    public static String of(Dataset<?> query) {
        query.collectAsList();
        return query.queryExecution().executedPlan().toString().replaceFirst("(?s)== Initial Plan ==.*", "");
    }

    /** Fails unless the plan merges two inputs just as they lie. */
    public static void assertMergesInPlace(String plan) {
        assertThat(plan).contains("SortMergeJoin").doesNotContain("Exchange").doesNotContainPattern("\\bSort\\b");
    }
}

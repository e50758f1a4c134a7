package dev.reckon.tests.explain;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.reckon.optimizer.Plan;
import dev.reckon.optimizer.explain.ExplainFormat;
import dev.reckon.optimizer.explain.ExplainOptions;
import dev.reckon.optimizer.session.Session;
import dev.reckon.testing.TestCatalog;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ExplainTest {
    private static final String JOIN = "SELECT a.v FROM a, b WHERE a.k = b.k AND a.v <> '</script><b>'";

    @AutoClose
    private static final TestCatalog CATALOG = new TestCatalog()
            .table("a", "k INTEGER, v VARCHAR", "(1, 'x'), (2, '</script><b>'), (NULL, '!')")
            .table("b", "k INTEGER", "(1), (2), (2)");

    private final Plan plan = CATALOG.plan(JOIN, Session.defaults());

    @Test
    void jsonIsOneLineInWhichOnlyScansHaveATable() throws IOException {
        String json = plan.explain(ExplainFormat.JSON);
        JsonNode root = new ObjectMapper().readTree(json);

        assertThat(json).hasLineCount(1);
        assertThat(root.get("planning_ms").asDouble()).isPositive();
        assertThat(root.findValuesAsText("table")).containsExactlyInAnyOrder("a", "b");
        assertThat(root.findParents("table"))
                .allMatch(node -> node.get("operator").asText().equals("Scan"));
    }

    @Test
    void aTraceShowsEachFiringAsADiff() {
        String trace = plan.explanation(ExplainOptions.PLAIN.withTrace(true)).format(ExplainFormat.TEXT);

        assertThat(trace)
                .containsPattern("PushDownPredicates, [\\d.]+ ms\n")
                .containsPattern("\n- +Join cross\n")
                .containsPattern("\n\\+ +Join inner on a.k = b.k\n")
                .contains("Time by rule:");
    }

    @Test
    void theWorstEstimateIsMarked() {
        String text = plan.explanation(ExplainOptions.PLAIN.withActualRows(Map.of(plan.rel(), 1_000L)))
                .format(ExplainFormat.TEXT);

        assertThat(text.lines().findFirst().orElseThrow()).contains("actual 1,000", "worst estimate");
    }

    @Test
    void thePageIsSelfContainedAndKeepsTextAsText() {
        String page = plan.explain(ExplainFormat.HTML);

        assertThat(page).contains("\\u003c/script>\\u003cb>", "\"firings\":[{").doesNotContain("<b>", "http", " src=");
    }
}

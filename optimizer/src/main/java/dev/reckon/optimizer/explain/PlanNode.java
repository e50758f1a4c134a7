package dev.reckon.optimizer.explain;

import dev.reckon.optimizer.estimate.RowEstimate;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One operator as EXPLAIN shows it.
 *
 * @param operator its name, such as {@code HashJoin}
 * @param summary what it does, in a line of SQL-like text
 * @param table the bare name of the table, for a scan and only a scan
 * @param estimate its expected rows
 * @param cost the expected milliseconds of one core for it and its inputs
 * @param actualRows its rows when the plan ran, if it did
 * @param details further lines, by label
 * @param columns its columns, in a verbose explanation
 * @param inputs the operators that feed it
 */
public record PlanNode(
        String operator,
        String summary,
        @Nullable String table,
        RowEstimate estimate,
        double cost,
        @Nullable Long actualRows,
        Map<String, String> details,
        List<Column> columns,
        List<PlanNode> inputs) {

    /**
     * What is known of a column.
     *
     * @param facts what is proven, maybe nothing
     * @param estimates what is expected
     */
    public record Column(String name, String facts, String estimates) {}

    /** The factor by which the estimate missed the actual rows: 1 if it was right, or if the plan did not run. */
    public double qError() {
        if (actualRows == null) {
            return 1;
        }
        double ratio = Math.max(estimate.rows(), 1) / Math.max(actualRows, 1);
        return Math.max(ratio, 1 / ratio);
    }

    /** This operator and all below it, each before its inputs. */
    public Stream<PlanNode> all() {
        Stream.Builder<PlanNode> nodes = Stream.builder();
        addTo(nodes);
        return nodes.build();
    }

    private void addTo(Stream.Builder<PlanNode> nodes) {
        nodes.add(this);
        for (PlanNode input : inputs) {
            input.addTo(nodes);
        }
    }
}

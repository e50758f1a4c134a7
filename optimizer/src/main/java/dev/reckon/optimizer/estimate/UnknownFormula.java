package dev.reckon.optimizer.estimate;

import java.util.Comparator;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Collect;
import org.apache.calcite.rel.core.Sample;
import org.apache.calcite.rel.core.TableModify;
import org.apache.calcite.rel.core.Uncollect;

/** An operator with no formula of its own, such as UNNEST or an embedder's, is sized after its largest input. */
record UnknownFormula(List<NodeEstimate> inputs, RelNode rel) implements Formula {
    private static final double GUESSED_ELEMENTS = 10;

    @Override
    public RowEstimate rows() {
        if (inputs.isEmpty()) {
            double rows = rel.estimateRowCount(rel.getCluster().getMetadataQuery());
            return RowEstimate.formula(Double.isNaN(rows) ? 1 : rows);
        }
        RowEstimate largest = inputs.stream()
                .map(NodeEstimate::rows)
                .max(Comparator.comparingDouble(RowEstimate::rows))
                .orElseThrow();
        return switch (rel) {
            case Uncollect _ -> largest.times(GUESSED_ELEMENTS);
            case Collect _, TableModify _ -> RowEstimate.formula(1);
            case Sample sample ->
                largest.times(sample.getSamplingParameters().sampleRate.doubleValue());
            default -> RowEstimate.formula(largest.rows());
        };
    }

    /** One input of the same row type is taken to pass its columns on. */
    @Override
    public ColumnEstimate column(int field, double rows) {
        return inputs.size() == 1 && rel.getRowType().equals(rel.getInput(0).getRowType())
                ? inputs.getFirst().column(field)
                : ColumnEstimate.guess(
                        rel.getRowType().getFieldList().get(field).getType(), rows);
    }
}

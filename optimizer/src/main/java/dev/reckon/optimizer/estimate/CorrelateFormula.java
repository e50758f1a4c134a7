package dev.reckon.optimizer.estimate;

import org.apache.calcite.rel.core.JoinRelType;

/** A subquery that runs for each row: its own estimate is for one run, with the outer columns as parameters. */
record CorrelateFormula(NodeEstimate outer, NodeEstimate inner, JoinRelType type) implements Formula {
    /** An estimate is at least one row, so it cannot tell how often a run finds none. */
    private static final double GUESSED_MATCHED = 0.5;

    @Override
    public RowEstimate rows() {
        return outer.rows()
                .times(
                        switch (type) {
                            case SEMI, ANTI -> GUESSED_MATCHED;
                            case LEFT_MARK -> 1;
                            default -> inner.count();
                        });
    }

    @Override
    public ColumnEstimate column(int field, double rows) {
        if (field < outer.fieldCount()) {
            return outer.column(field).thinned(outer.count(), rows / outer.count());
        }
        if (type == JoinRelType.LEFT_MARK) {
            return ValueFormulas.flag(new Selectivity(GUESSED_MATCHED, 0));
        }
        ColumnEstimate ofOneRun = inner.column(field - outer.fieldCount());
        return ofOneRun.withDistinct(ofOneRun.distinct() * outer.count());
    }
}

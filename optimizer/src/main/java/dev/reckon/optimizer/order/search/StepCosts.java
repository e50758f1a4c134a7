package dev.reckon.optimizer.order.search;

import dev.reckon.optimizer.physical.OperatorCosts;
import dev.reckon.optimizer.planning.Planning;
import dev.reckon.optimizer.target.UnitCosts;

/** What one step of a plan costs under the session's cost model. */
sealed interface StepCosts {
    static StepCosts of(Planning planning) {
        UnitCosts unit = planning.target().costs();
        return switch (planning.get(SearchSettings.COST_MODEL)) {
            case TIME -> new Time(new OperatorCosts(unit), unit.groupRow() + unit.probeRow() + unit.outputRow());
            case ROWS -> new Rows();
        };
    }

    double scan(double rows);

    double join(boolean keyed, double probeRows, double buildRows, double buildWidth, double outputRows);

    double group(double inputRows, double groups, double width);

    /** What one more row of output is likely to cost the operators above. */
    double rowAbove();

    record Time(OperatorCosts costs, double rowAbove) implements StepCosts {
        @Override
        public double scan(double rows) {
            return costs.scan(rows);
        }

        @Override
        public double join(boolean keyed, double probeRows, double buildRows, double buildWidth, double outputRows) {
            return keyed
                    ? costs.hashJoin(probeRows, buildRows, buildWidth, outputRows)
                    : costs.nestedLoopJoin(probeRows, buildRows, buildWidth, outputRows);
        }

        @Override
        public double group(double inputRows, double groups, double width) {
            return costs.hashAggregate(inputRows, groups, width);
        }
    }

    record Rows() implements StepCosts {
        /** Too small to change an order, and large enough to put the smaller side in the hash table. */
        private static final double BUILD_ROW = 1e-6;

        @Override
        public double scan(double rows) {
            return 0;
        }

        @Override
        public double join(boolean keyed, double probeRows, double buildRows, double buildWidth, double outputRows) {
            return outputRows + BUILD_ROW * buildRows;
        }

        @Override
        public double group(double inputRows, double groups, double width) {
            return groups;
        }

        @Override
        public double rowAbove() {
            return 1;
        }
    }
}

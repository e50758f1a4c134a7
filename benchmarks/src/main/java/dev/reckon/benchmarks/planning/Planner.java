package dev.reckon.benchmarks.planning;

import dev.reckon.engine.Reckon;
import dev.reckon.engine.sql.Query;
import dev.reckon.engine.text.SqlText;
import dev.reckon.optimizer.session.Session;
import java.util.function.Supplier;
import org.apache.calcite.rel.RelNode;

/** The optimizers that are timed side by side. */
public enum Planner {
    /** All of Reckon's steps. */
    RECKON,
    /** {@code Programs.heuristicJoinOrder}, through to a plan of Enumerable operators. */
    CALCITE_HEURISTIC,
    /** Only the Hep steps that gather the joins and order them greedily. */
    CALCITE_GREEDY,
    /** Calcite's DPhyp rule with its cap on sub-plans lifted. */
    CALCITE_DPHYP;

    /** Converts a query afresh, and returns the part to time: from its {@code RelNode} to the plan. */
    public Supplier<RelNode> prepare(Reckon reckon, String sql) {
        if (this == RECKON) {
            Query query = reckon.convert(SqlText.of(sql));
            return () -> reckon.plan(query, Session.defaults()).rel();
        }
        RelNode query = CalcitePlanners.convert(reckon, sql);
        return switch (this) {
            case CALCITE_GREEDY -> () -> CalcitePlanners.greedy(query);
            case CALCITE_DPHYP -> () -> CalcitePlanners.dpHyp(query);
            default -> () -> CalcitePlanners.heuristic(query);
        };
    }
}

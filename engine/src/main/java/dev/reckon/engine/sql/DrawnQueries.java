package dev.reckon.engine.sql;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.reckon.optimizer.sketch.Handover;
import dev.reckon.rules.plan.Plans;
import dev.reckon.rules.plan.SharedPlan;
import java.util.IdentityHashMap;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlWithItem;
import org.jspecify.annotations.Nullable;

/** Has all readers of a WITH query that draws at random see one draw. Calcite gives each a copy, which draws anew. */
final class DrawnQueries {
    private final IdentityHashMap<SqlWithItem, Integer> shares = new IdentityHashMap<>();
    private final Multiset<Integer> readers = HashMultiset.create();
    private int draws;

    /** Takes note of an expression or an item of FROM that is being converted. */
    void see(@Nullable SqlNode node) {
        if (node instanceof SqlCall call
                && (call.getKind() == SqlKind.TABLESAMPLE || !call.getOperator().isDeterministic())) {
            draws++;
        }
    }

    /** How many of the nodes seen so far draw at random. */
    int draws() {
        return draws;
    }

    /** One reader of a WITH query that does. */
    RelNode reader(SqlWithItem query, RelNode rows) {
        shares.putIfAbsent(query, shares.size() + 1);
        int share = shares.getOrDefault(query, 0);
        readers.add(share);
        return new SharedPlan(rows, share);
    }

    /** The finished plan, with nothing shared that has one reader, or other rows for each outer row or round. */
    RelNode settle(RelNode plan) {
        if (shares.isEmpty()) {
            return plan;
        }
        RelNode node = Plans.mapSubqueries(Plans.mapInputs(plan, this::settle), this::settle);
        return node instanceof SharedPlan reader && !canShare(reader) ? reader.getInput() : node;
    }

    private boolean canShare(SharedPlan reader) {
        return readers.count(reader.share()) > 1
                && RelOptUtil.getVariablesUsed(reader).isEmpty()
                && !Handover.isInRecursion(reader);
    }
}

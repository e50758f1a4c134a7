package dev.reckon.optimizer.physical;

import dev.reckon.optimizer.rel.Equality;
import dev.reckon.optimizer.rel.PhysicalJoin;
import dev.reckon.rules.expression.Columns;
import dev.reckon.rules.expression.Conjuncts;
import dev.reckon.rules.plan.Plans;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;

/** Gives a join's key expressions columns of their own, as only columns can be sorted and hashed into buckets. */
final class KeyColumns {
    private final RelNode input;
    private final List<RexNode> expressions;

    private KeyColumns(RelNode input) {
        this.input = input;
        this.expressions = Plans.columns(input);
    }

    /** The join itself if its keys are columns already, and otherwise a projection of one whose keys are. */
    static RelNode computeBelow(PhysicalJoin join, Assembly assembly) {
        int leftFields = Plans.width(join.getLeft());
        KeyColumns left = new KeyColumns(join.getLeft());
        KeyColumns right = new KeyColumns(join.getRight());
        List<Equality> keys = new ArrayList<>();
        List<RexNode> others = new ArrayList<>();
        for (RexNode conjunct : Conjuncts.of(join.getCondition())) {
            Equality key = Equality.of(conjunct, leftFields);
            if (key == null || key.kind() == Equality.Kind.NOT_FALSE) {
                others.add(conjunct);
            } else {
                keys.add(new Equality(left.column(key.left()), right.column(key.right()), key.kind()));
            }
        }
        if (left.added() == 0 && right.added() == 0) {
            return join;
        }
        RexBuilder rex = join.getCluster().getRexBuilder();
        List<RexNode> conjuncts = new ArrayList<>();
        for (Equality key : keys) {
            conjuncts.add(rex.makeCall(
                    key.kind() == Equality.Kind.EQUAL
                            ? SqlStdOperatorTable.EQUALS
                            : SqlStdOperatorTable.IS_NOT_DISTINCT_FROM,
                    key.left(),
                    Columns.shift(key.right(), left.expressions.size())));
        }
        others.forEach(other -> conjuncts.add(Columns.remap(other, i -> i < leftFields ? i : i + left.added())));
        RelNode wide = new PhysicalJoin(
                left.project(assembly),
                right.project(assembly),
                Conjuncts.and(rex, conjuncts),
                join.getJoinType(),
                join.method());
        List<RexNode> outputs = Plans.columns(wide);
        outputs.subList(leftFields, leftFields + left.added()).clear();
        return assembly.like(
                join,
                Plans.project(assembly.like(join, wide), outputs.subList(0, Plans.width(join)), join.getRowType()));
    }

    private RexNode column(RexNode key) {
        if (key instanceof RexInputRef) {
            return key;
        }
        expressions.add(key);
        return new RexInputRef(expressions.size() - 1, key.getType());
    }

    private int added() {
        return expressions.size() - Plans.width(input);
    }

    private RelNode project(Assembly assembly) {
        if (added() == 0) {
            return input;
        }
        List<String> names = new ArrayList<>(input.getRowType().getFieldNames());
        while (names.size() < expressions.size()) {
            names.add("key");
        }
        return assembly.like(input, Plans.project(input, expressions, names));
    }
}

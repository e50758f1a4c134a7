package dev.reckon.rules.expression;

import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeUtil;

/**
 * The columns that a join's condition sets equal with {@code =}, pair by pair. Each is counted within its own input.
 */
public record JoinKeys(List<Integer> left, List<Integer> right) {
    /** The pairs of columns of one type, which are equal exactly when they would group together and are not NULL. */
    public static JoinKeys of(Join join) {
        int leftWidth = join.getLeft().getRowType().getFieldCount();
        JoinKeys keys = new JoinKeys(new ArrayList<>(), new ArrayList<>());
        for (RexNode conjunct : Conjuncts.of(join.getCondition())) {
            if (conjunct.isA(SqlKind.EQUALS)
                    && ((RexCall) conjunct).operands.get(0) instanceof RexInputRef first
                    && ((RexCall) conjunct).operands.get(1) instanceof RexInputRef second
                    && first.getIndex() < leftWidth != second.getIndex() < leftWidth
                    && compareExactly(first.getType(), second.getType())) {
                keys.left.add(Math.min(first.getIndex(), second.getIndex()));
                keys.right.add(Math.max(first.getIndex(), second.getIndex()) - leftWidth);
            }
        }
        return keys;
    }

    /** Whether a value of either type equals at most one of the other. Two distinct BIGINTs can equal one DOUBLE. */
    public static boolean compareExactly(RelDataType first, RelDataType second) {
        return first.getSqlTypeName() == second.getSqlTypeName()
                || (SqlTypeUtil.isExactNumeric(first) && SqlTypeUtil.isExactNumeric(second));
    }

    /** The keys in the left input for 0, and in the right for 1. */
    public List<Integer> side(int input) {
        return input == 0 ? left : right;
    }
}

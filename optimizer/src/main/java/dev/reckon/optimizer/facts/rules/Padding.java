package dev.reckon.optimizer.facts.rules;

import dev.reckon.rules.plan.Plans;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.type.SqlTypeUtil;

/** Stands one input of a join in for the whole, with NULL in the other's columns. */
final class Padding {
    private Padding() {}

    static RelNode leftAlone(Join join, RelNode left) {
        return alone(join, left, 0);
    }

    static RelNode rightAlone(Join join, RelNode right) {
        return alone(join, right, Plans.width(join.getLeft()));
    }

    private static RelNode alone(Join join, RelNode input, int offset) {
        RexBuilder builder = join.getCluster().getRexBuilder();
        List<RexNode> outputs = new ArrayList<>();
        for (RelDataTypeField field : join.getRowType().getFieldList()) {
            int own = field.getIndex() - offset;
            outputs.add(
                    own >= 0 && own < Plans.width(input) ? Plans.column(input, own) : filler(builder, field.getType()));
        }
        return Plans.projectAs(input, outputs, join.getRowType());
    }

    /** A column that cannot be NULL is only padded when nothing reads it, so any value will do. */
    private static RexNode filler(RexBuilder builder, RelDataType type) {
        boolean hasZero = SqlTypeUtil.isNumeric(type)
                || SqlTypeUtil.isString(type)
                || SqlTypeUtil.isDatetime(type)
                || SqlTypeUtil.isBoolean(type);
        return !type.isNullable() && hasZero ? builder.makeZeroLiteral(type) : builder.makeNullLiteral(type);
    }
}

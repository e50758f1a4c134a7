package dev.reckon.engine.backend.sql;

import dev.reckon.rules.plan.Plans;
import dev.reckon.rules.plan.SharedPlan;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.Values;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/** Finds the literal behind a column, wherever below the optimizer has left it. */
final class ConstantColumns {
    private ConstantColumns() {}

    /** The value that a column has in every row, or null if there is no such literal. */
    static @Nullable RexLiteral valueOf(RelNode rel, int field) {
        return switch (rel) {
            case Values values -> valueOf(values, field);
            case Project project ->
                switch (project.getProjects().get(field)) {
                    case RexLiteral literal -> literal;
                    case RexInputRef column -> valueOf(project.getInput(), column.getIndex());
                    default -> null;
                };
            case Filter _, Sort _, SharedPlan _ -> valueOf(rel.getInput(0), field);
            case Join join -> valueOf(join, field);
            default -> null;
        };
    }

    private static @Nullable RexLiteral valueOf(Join join, int field) {
        int leftWidth = Plans.width(join.getLeft());
        if (field < leftWidth) {
            return join.getJoinType().generatesNullsOnLeft() ? null : valueOf(join.getLeft(), field);
        }
        return join.getJoinType().generatesNullsOnRight() || !join.getJoinType().projectsRight()
                ? null
                : valueOf(join.getRight(), field - leftWidth);
    }

    /** Of no rows the constant is lost, and any will do. */
    private static @Nullable RexLiteral valueOf(Values values, int field) {
        List<RexLiteral> found = values.getTuples().stream()
                .map(row -> row.get(field))
                .distinct()
                .toList();
        if (!found.isEmpty()) {
            return found.size() == 1 ? found.getFirst() : null;
        }
        RelDataType type = values.getRowType().getFieldList().get(field).getType();
        return SqlTypeUtil.isCharacter(type) || SqlTypeUtil.isNumeric(type)
                ? values.getCluster().getRexBuilder().makeZeroLiteral(type)
                : null;
    }
}

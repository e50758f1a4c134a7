package dev.reckon.engine.backend.calcite.operator;

import dev.reckon.engine.backend.calcite.value.Batches;
import dev.reckon.rules.plan.Plans;
import dev.reckon.stats.vector.Batch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;

/** A plan's rows in a form that vectors can hold: each ROW value is a flag in its place, and its fields at the end. */
public final class FlatRows {
    private record Nested(int field, int start, int end) {}

    private final RelNode plan;
    private final int width;
    private final List<Nested> nested = new ArrayList<>();

    /** The flat form of these rows. */
    public FlatRows(RelNode rows) {
        RexBuilder rex = rows.getCluster().getRexBuilder();
        List<RexNode> columns = new ArrayList<>(Plans.columns(rows));
        width = columns.size();
        for (int field = 0; field < width; field++) {
            RexNode value = columns.get(field);
            if (value.getType().isStruct()) {
                nested.add(new Nested(
                        field, columns.size(), columns.size() + value.getType().getFieldCount()));
                value.getType()
                        .getFieldList()
                        .forEach(part -> columns.add(rex.makeFieldAccess(value, part.getIndex())));
                columns.set(field, rex.makeCall(SqlStdOperatorTable.IS_NOT_NULL, value));
            }
        }
        plan = nested.isEmpty() ? rows : Plans.project(rows, columns);
    }

    /** What to run. */
    public RelNode plan() {
        return plan;
    }

    /** The rows that a batch of the {@link #plan} stands for, with only the wanted fields and the ROW values. */
    Object[][] rows(Batch batch, IntPredicate wanted) {
        Object[][] rows = Batches.rows(batch, field -> field >= width || wanted.test(field));
        for (Nested value : nested) {
            for (Object[] row : rows) {
                row[value.field] = Boolean.TRUE.equals(row[value.field])
                        ? Arrays.asList(Arrays.copyOfRange(row, value.start, value.end))
                        : null;
            }
        }
        return rows;
    }
}

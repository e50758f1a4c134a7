package dev.reckon.engine.sql;

import dev.reckon.engine.catalog.CatalogTable;
import dev.reckon.engine.text.SqlText;
import dev.reckon.rules.expression.Expressions;
import dev.reckon.rules.plan.PlanSearch;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeUtil;

/**
 * A query as it was written, in relational algebra.
 *
 * @param text what it was converted from
 * @param rel with one field for each column of the result, and with subqueries still inside expressions
 * @param columnNames the result's names, which unlike those of fields may repeat
 * @param parameterTypes the type of each {@code ?}, in order
 * @param tables the snapshots that its scans read
 */
public record Query(
        SqlText text,
        RelNode rel,
        List<String> columnNames,
        List<RelDataType> parameterTypes,
        List<CatalogTable> tables) {

    /** Whether a {@code ?}, counted from 0, is part of a division of integers. */
    public boolean isInIntegerDivision(int mark) {
        return PlanSearch.anyExpression(
                rel,
                part -> part.isA(SqlKind.DIVIDE)
                        && SqlTypeUtil.isIntType(part.getType())
                        && Expressions.any(
                                part, operand -> operand instanceof RexDynamicParam own && own.getIndex() == mark));
    }
}

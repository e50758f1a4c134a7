package dev.reckon.engine.sql;

import static org.apache.calcite.sql.fun.SqlStdOperatorTable.CASE;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.COALESCE;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.DATETIME_PLUS;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.EQUALS;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.IS_TRUE;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.LESS_THAN;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.LESS_THAN_OR_EQUAL;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.OR;

import dev.reckon.engine.catalog.ColumnType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.sql2rel.SqlRexContext;

/** OVERLAPS as the standard and PostgreSQL have it. To Calcite, two periods overlap even if one ends as the other starts. */
final class Overlaps {
    /** If only one bound is known, that is the start. */
    private record Period(RexNode start, RexNode end) {}

    private final SqlRexContext context;
    private final RexBuilder rex;

    private Overlaps(SqlRexContext context) {
        this.context = context;
        this.rex = context.getRexBuilder();
    }

    static RexNode convert(SqlRexContext context, SqlCall call) {
        Overlaps overlaps = new Overlaps(context);
        RexNode test = overlaps.test(overlaps.period(call.operand(0)), overlaps.period(call.operand(1)));
        return context.getValidator().getValidatedNodeType(call).isNullable()
                ? test
                : context.getRexBuilder().makeCall(IS_TRUE, test);
    }

    /** Periods that start together overlap, even if they are empty. */
    private RexNode test(Period a, Period b) {
        RexNode bothEnd = rex.makeCall(OR, noLater(a.end, b.end), noLater(b.end, a.end));
        return rex.makeCall(
                CASE,
                earlier(a.start, b.start),
                reaches(a, b),
                earlier(b.start, a.start),
                reaches(b, a),
                rex.makeCall(EQUALS, a.start, b.start),
                bothEnd,
                rex.makeNullLiteral(bothEnd.getType()));
    }

    /** The second test never holds alone, but makes the result unknown if the later period has no end. */
    private RexNode reaches(Period first, Period later) {
        return rex.makeCall(OR, earlier(later.start, first.end), earlier(later.end, first.end));
    }

    private Period period(SqlNode written) {
        if (!(written instanceof SqlCall row && row.getKind() == SqlKind.ROW)) {
            throw SqlErrors.at(written, "OVERLAPS takes periods, as in (start, end)");
        }
        RexNode a = bound(row.operand(0));
        RexNode second = bound(row.operand(1));
        RexNode b = SqlTypeUtil.isInterval(second.getType()) ? rex.makeCall(DATETIME_PLUS, a, second) : second;
        return new Period(
                rex.makeCall(CASE, earlier(b, a), b, rex.makeCall(COALESCE, a, b)),
                rex.makeCall(CASE, earlier(b, a), a, noLater(a, b), b, rex.makeNullLiteral(b.getType())));
    }

    /** A date becomes a timestamp, so that all four bounds have one type. */
    private RexNode bound(SqlNode written) {
        RexNode value = context.convertExpression(written);
        return SqlTypeUtil.isDate(value.getType()) || SqlTypeUtil.isTimestamp(value.getType())
                ? rex.ensureType(ColumnType.of(SqlTypeName.TIMESTAMP).toRelDataType(rex.getTypeFactory()), value, true)
                : value;
    }

    private RexNode earlier(RexNode a, RexNode b) {
        return rex.makeCall(LESS_THAN, a, b);
    }

    private RexNode noLater(RexNode a, RexNode b) {
        return rex.makeCall(LESS_THAN_OR_EQUAL, a, b);
    }
}

package dev.reckon.engine.sql;

import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlCharStringLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;

/** Spells out {@code a LIKE ANY (ARRAY[p, q])} and {@code LIKE ALL}, which the parser left as markers, with OR and AND. */
final class LikeLists {
    static final String ANY = "$any";
    static final String ALL = "$all of";

    private LikeLists() {}

    /** What a LIKE stands for, or the call itself. */
    static SqlNode expand(SqlCall like) {
        if (!(like.operand(1) instanceof SqlCall marker
                && List.of(ANY, ALL).contains(marker.getOperator().getName()))) {
            return like;
        }
        SqlOperator connective =
                marker.getOperator().getName().equals(ANY) ? SqlStdOperatorTable.OR : SqlStdOperatorTable.AND;
        List<SqlNode> tests = new ArrayList<>();
        for (SqlNode pattern : patterns(marker)) {
            List<SqlNode> operands = new ArrayList<>(like.getOperandList());
            operands.set(0, Copies.of(like.operand(0)));
            operands.set(1, pattern);
            tests.add(like.getOperator().createCall(like.getParserPosition(), operands));
        }
        return Respellings.tree(tests, (left, right) -> connective.createCall(like.getParserPosition(), left, right));
    }

    private static List<SqlNode> patterns(SqlCall marker) {
        List<SqlNode> written = marker.getOperandList();
        List<SqlNode> elements = written.size() == 1 ? ArrayElements.of(written.getFirst()) : null;
        if (elements != null) {
            return elements;
        }
        if (written.size() > 1 || (written.size() == 1 && written.getFirst() instanceof SqlCharStringLiteral)) {
            return written;
        }
        throw SqlErrors.at(marker, "List the patterns, as in LIKE ANY (ARRAY['a%', 'b%']), or use EXISTS");
    }
}

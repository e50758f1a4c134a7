package dev.reckon.engine.sql;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.calcite.sql.JoinConditionType;
import org.apache.calcite.sql.JoinType;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlUtil;
import org.jspecify.annotations.Nullable;

/**
 * Makes JOIN bind more tightly than a comma in FROM, as in the standard. The parser reads {@code a, b RIGHT JOIN c} as
 * {@code (a, b) RIGHT JOIN c}. Where both readings give the same rows, that one stays, and so its ON may name {@code a}.
 */
final class Commas {
    private Commas() {}

    static @Nullable SqlNode loosen(@Nullable SqlNode from) {
        if (!(from instanceof SqlJoin last)) {
            return from;
        }
        if (last.getJoinType() == JoinType.COMMA) {
            last.setOperand(0, loosen(last.getLeft()));
            return last;
        }
        List<SqlJoin> chain = new ArrayList<>(List.of(last));
        while (chain.getLast().getLeft() instanceof SqlJoin earlier && earlier.getJoinType() != JoinType.COMMA) {
            chain.add(earlier);
        }
        if (!(chain.getLast().getLeft() instanceof SqlJoin comma)) {
            return last;
        }
        loosen(comma);
        if (!mustStandApart(chain, comma)) {
            return last;
        }
        chain.getLast().setLeft(comma.getRight());
        comma.setRight(last);
        return comma;
    }

    /** USING needs it only to tell which table it means, and Calcite hides those before the comma from a LATERAL. */
    private static boolean mustStandApart(List<SqlJoin> chain, SqlJoin comma) {
        return chain.stream().anyMatch(join -> join.getJoinType().generatesNullsOnLeft() || join.isNatural())
                || (chain.stream().anyMatch(join -> join.getConditionType() == JoinConditionType.USING)
                        && !isLateral(comma.getRight())
                        && chain.stream().noneMatch(join -> isLateral(join.getRight())));
    }

    private static boolean isLateral(SqlNode item) {
        return SqlUtil.stripAs(item).isA(Set.of(SqlKind.LATERAL, SqlKind.UNNEST));
    }
}

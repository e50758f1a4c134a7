package dev.reckon.rules.expression;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;

/** Takes what every branch of an OR demands out of it. */
public final class Disjunctions {
    private Disjunctions() {}

    /** The conjuncts of a condition, with {@code (a AND b) OR (a AND c)} as {@code a} and {@code b OR c}. */
    public static List<RexNode> factoredConjuncts(RexBuilder builder, RexNode condition) {
        List<RexNode> conjuncts = new ArrayList<>();
        for (RexNode conjunct : Conjuncts.of(condition)) {
            if (conjunct.getKind() == SqlKind.OR) {
                factor(builder, conjunct, conjuncts);
            } else {
                conjuncts.add(conjunct);
            }
        }
        return conjuncts;
    }

    private static void factor(RexBuilder builder, RexNode disjunction, List<RexNode> into) {
        List<RexNode> branches = ((RexCall) disjunction).operands;
        Set<RexNode> common = new LinkedHashSet<>(Conjuncts.of(branches.get(0)));
        for (int i = 1; i < branches.size() && !common.isEmpty(); i++) {
            common.retainAll(new HashSet<>(Conjuncts.of(branches.get(i))));
        }
        // In (n <> 0 AND 1 / n > 2) OR (n > 5 AND 1 / n > 2), the division must stay behind its guards.
        common.removeIf(conjunct -> Effects.canFail(conjunct) || !Effects.isMovable(conjunct));
        if (common.isEmpty()) {
            into.add(disjunction);
            return;
        }
        into.addAll(common);
        List<RexNode> rests = new ArrayList<>(branches.size());
        for (RexNode branch : branches) {
            List<RexNode> rest = Conjuncts.of(branch);
            rest.removeAll(common);
            if (rest.isEmpty()) {
                return;
            }
            rests.add(Conjuncts.and(builder, rest));
        }
        into.add(Conjuncts.or(builder, rests));
    }
}

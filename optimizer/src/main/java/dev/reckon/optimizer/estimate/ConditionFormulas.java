package dev.reckon.optimizer.estimate;

import com.google.common.base.CharMatcher;
import dev.reckon.optimizer.interpret.range.Restriction;
import dev.reckon.optimizer.interpret.range.Restrictions;
import dev.reckon.rules.expression.Conjuncts;
import dev.reckon.rules.expression.Effects;
import java.util.List;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlLikeOperator;
import org.apache.calcite.sql.type.SqlTypeUtil;

/** The selectivity of each form of condition. */
record ConditionFormulas(Scope scope) {
    private static final double GUESSED_PREDICATE = 0.25;
    private static final double GUESSED_SUBQUERY = 0.5;
    /** A pattern is guessed to match this share, times the next for each letter in it, but no less than the last. */
    private static final double GUESSED_PATTERN = 0.5;

    private static final double GUESSED_LETTER = 0.7;
    private static final double LEAST_GUESSED_PATTERN = 0.01;

    Selectivity of(RexNode condition) {
        if (condition instanceof RexLiteral literal) {
            return literal.isNull() ? Selectivity.NULL : literal.isAlwaysTrue() ? Selectivity.TRUE : Selectivity.FALSE;
        }
        Restriction restriction = scope.vocabulary().restrictions().of(condition);
        if (restriction != null) {
            return scope.value(restriction.operand()).test(restriction);
        }
        return condition instanceof RexCall call && !(call instanceof RexSubQuery)
                ? ofCall(call)
                : new Selectivity(GUESSED_SUBQUERY, 0);
    }

    private Selectivity ofCall(RexCall call) {
        List<RexNode> operands = call.getOperands();
        return switch (call.getKind()) {
            case AND -> new Narrowing(scope, Conjuncts.of(call)).selectivity();
            case OR -> or(Conjuncts.disjunctsOf(call));
            case NOT -> scope.selectivity(operands.getFirst()).not();
            case IS_TRUE -> scope.selectivity(operands.getFirst()).isTrue();
            case IS_NOT_TRUE -> scope.selectivity(operands.getFirst()).isTrue().not();
            case IS_FALSE -> scope.selectivity(operands.getFirst()).not().isTrue();
            case IS_NOT_FALSE ->
                scope.selectivity(operands.getFirst()).not().isTrue().not();
            case IS_NULL -> new Selectivity(scope.value(operands.getFirst()).nullFraction(), 0);
            case IS_NOT_NULL ->
                new Selectivity(1 - scope.value(operands.getFirst()).nullFraction(), 0);
            case EQUALS,
                    NOT_EQUALS,
                    LESS_THAN,
                    LESS_THAN_OR_EQUAL,
                    GREATER_THAN,
                    GREATER_THAN_OR_EQUAL,
                    IS_DISTINCT_FROM,
                    IS_NOT_DISTINCT_FROM -> compare(call.getKind(), operands.get(0), operands.get(1));
            case CASE -> choice(operands);
            case COALESCE -> coalesce(operands);
            case CAST ->
                SqlTypeUtil.isBoolean(operands.getFirst().getType())
                        ? scope.selectivity(operands.getFirst())
                        : opaque(call);
            default -> opaque(call);
        };
    }

    private Selectivity or(List<RexNode> disjuncts) {
        Restrictions.Terms terms = scope.vocabulary().restrictions().or(disjuncts);
        Selectivity any = Selectivity.FALSE;
        for (Restriction restriction : terms.restrictions()) {
            any = any.or(scope.value(restriction.operand()).test(restriction));
        }
        for (RexNode other : terms.others()) {
            any = any.or(scope.selectivity(other));
        }
        return any;
    }

    private Selectivity compare(SqlKind kind, RexNode left, RexNode right) {
        if (!left.equals(right) || !Effects.isDeterministic(left)) {
            return Comparisons.of(kind, scope.value(left), scope.value(right));
        }
        return switch (kind) {
            case IS_NOT_DISTINCT_FROM -> Selectivity.TRUE;
            case IS_DISTINCT_FROM -> Selectivity.FALSE;
            case EQUALS, LESS_THAN_OR_EQUAL, GREATER_THAN_OR_EQUAL ->
                Selectivity.ofKnownRows(1, scope.value(left).nullFraction());
            default -> Selectivity.ofKnownRows(0, scope.value(left).nullFraction());
        };
    }

    private Selectivity choice(List<RexNode> operands) {
        Selectivity rest = scope.selectivity(operands.getLast());
        for (int when = operands.size() - 3; when >= 0; when -= 2) {
            double taken = scope.selectivity(operands.get(when)).trueFraction();
            Selectivity then = scope.selectivity(operands.get(when + 1));
            rest = new Selectivity(
                    taken * then.trueFraction() + (1 - taken) * rest.trueFraction(),
                    taken * then.nullFraction() + (1 - taken) * rest.nullFraction());
        }
        return rest;
    }

    private Selectivity coalesce(List<RexNode> operands) {
        Selectivity soFar = Selectivity.NULL;
        for (RexNode operand : operands) {
            Selectivity next = scope.selectivity(operand);
            soFar = new Selectivity(
                    soFar.trueFraction() + soFar.nullFraction() * next.trueFraction(),
                    soFar.nullFraction() * next.nullFraction());
        }
        return soFar;
    }

    /** A condition with no formula, such as LIKE, is tried on typical values of its columns. */
    private Selectivity opaque(RexCall call) {
        double guess = guess(call);
        Trial trial = Trial.of(call, scope);
        return Selectivity.ofKnownRows(
                trial == null ? guess : trial.trueShare(guess), ValueFormulas.anyNull(call.getOperands(), scope));
    }

    private static double guess(RexCall call) {
        if (call.getOperator() instanceof SqlLikeOperator like
                && call.getOperands().get(1) instanceof RexLiteral pattern
                && !pattern.isNull()) {
            int letters = CharMatcher.noneOf("%_").countIn(String.valueOf(pattern.getValueAs(String.class)));
            double matching = Math.max(LEAST_GUESSED_PATTERN, GUESSED_PATTERN * Math.pow(GUESSED_LETTER, letters));
            return like.isNegated() ? 1 - matching : matching;
        }
        return GUESSED_PREDICATE;
    }
}

package dev.reckon.optimizer.interpret.range;

import dev.reckon.optimizer.target.Semantics;
import dev.reckon.rules.expression.Effects;
import dev.reckon.stats.value.Value;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUnknownAs;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.util.Sarg;
import org.jspecify.annotations.Nullable;

/**
 * Reads conditions as {@link Restriction}s: comparisons with literals, SEARCH, null tests, boolean columns, LIKE with a
 * plain prefix, and AND, OR, NOT and IS TRUE of those. It looks through casts that lose nothing, and from timestamp to
 * date. It remembers each condition, so keep one for a query. Used by one thread.
 */
public final class Restrictions {
    private final Semantics semantics;
    private final IdentityHashMap<RexNode, Optional<Restriction>> known = new IdentityHashMap<>();

    /** Reads only what holds under an engine's semantics. For estimates, {@link Semantics#STANDARD} will do. */
    public Restrictions(Semantics semantics) {
        this.semantics = semantics;
    }

    /**
     * The terms of an AND or OR, sorted out.
     *
     * @param restrictions one for each operand that has any, combined
     * @param others the remaining terms
     */
    public record Terms(List<Restriction> restrictions, List<RexNode> others) {}

    /** A condition as a restriction of one operand, or null if it is none. */
    public @Nullable Restriction of(RexNode condition) {
        if (!(condition instanceof RexCall call)) {
            boolean isFlag = condition.getType().getSqlTypeName() == SqlTypeName.BOOLEAN;
            return isFlag && !(condition instanceof RexLiteral)
                    ? Restriction.within(condition, ValueSet.above(Value.of(0L)))
                    : null;
        }
        Optional<Restriction> restriction = known.get(call);
        if (restriction == null) {
            restriction = Optional.ofNullable(read(call))
                    .map(Restrictions::throughCasts)
                    .filter(found -> !(found.operand() instanceof RexCall operand) || Effects.isDeterministic(operand));
            known.put(call, restriction);
        }
        return restriction.orElse(null);
    }

    /** Sorts out the terms of an AND. */
    public Terms and(List<RexNode> conjuncts) {
        return group(conjuncts, SqlKind.AND);
    }

    /** Sorts out the terms of an OR. */
    public Terms or(List<RexNode> disjuncts) {
        return group(disjuncts, SqlKind.OR);
    }

    private Terms group(List<RexNode> terms, SqlKind connective) {
        Map<RexNode, List<Restriction>> byOperand = new LinkedHashMap<>();
        List<RexNode> others = new ArrayList<>();
        for (RexNode term : terms) {
            Restriction restriction = of(term);
            if (restriction == null) {
                others.add(term);
            } else {
                byOperand
                        .computeIfAbsent(restriction.operand(), _ -> new ArrayList<>())
                        .add(restriction);
            }
        }
        List<Restriction> combined = new ArrayList<>(byOperand.size());
        for (List<Restriction> group : byOperand.values()) {
            combined.add(connective == SqlKind.AND ? Restriction.and(group) : Restriction.or(group));
        }
        return new Terms(combined, others);
    }

    private @Nullable Restriction read(RexCall call) {
        return switch (call.getKind()) {
            case EQUALS, NOT_EQUALS, LESS_THAN, LESS_THAN_OR_EQUAL, GREATER_THAN, GREATER_THAN_OR_EQUAL ->
                comparison(call.getKind(), call.operands.get(0), call.operands.get(1));
            case IS_NOT_DISTINCT_FROM -> notDistinct(call.operands.get(0), call.operands.get(1));
            case IS_DISTINCT_FROM -> not(notDistinct(call.operands.get(0), call.operands.get(1)));
            case SEARCH -> search(call.operands.get(0), (RexLiteral) call.operands.get(1));
            case IS_NULL -> isNull(call.operands.getFirst());
            case IS_NOT_NULL -> not(isNull(call.operands.getFirst()));
            case NOT -> not(of(call.operands.getFirst()));
            case IS_TRUE -> isTrue(of(call.operands.getFirst()));
            case IS_NOT_TRUE -> not(isTrue(of(call.operands.getFirst())));
            case IS_FALSE -> isTrue(not(of(call.operands.getFirst())));
            case IS_NOT_FALSE -> not(isTrue(not(of(call.operands.getFirst()))));
            case AND, OR -> connected(call);
            case LIKE -> like(call);
            default -> null;
        };
    }

    private @Nullable Restriction comparison(SqlKind kind, RexNode left, RexNode right) {
        if (!(right instanceof RexLiteral literal)) {
            return left instanceof RexLiteral ? comparison(kind.reverse(), right, left) : null;
        }
        Comparable<?> constant = literal.getValueAs(Comparable.class);
        if (constant == null) {
            return new Restriction(left, ValueSet.NONE, ValueSet.NONE);
        }
        ValueSet values = isOrdered(left, literal)
                ? new Constants(left.getType(), literal.getType()).compared(kind, constant)
                : null;
        return values == null ? null : Restriction.within(left, values);
    }

    private @Nullable Restriction notDistinct(RexNode left, RexNode right) {
        if (RexLiteral.isNullLiteral(left) || RexLiteral.isNullLiteral(right)) {
            return isNull(RexLiteral.isNullLiteral(right) ? left : right);
        }
        return isTrue(comparison(SqlKind.EQUALS, left, right));
    }

    private @Nullable Restriction search(RexNode operand, RexLiteral literal) {
        Sarg<?> sarg = literal.getValueAs(Sarg.class);
        if (sarg == null || !isOrdered(operand, literal)) {
            return null;
        }
        ValueSet values = new Constants(operand.getType(), literal.getType()).within(sarg);
        return values == null
                ? null
                : new Restriction(
                        operand,
                        values.withNull(sarg.nullAs == RexUnknownAs.TRUE),
                        values.otherValues().withNull(sarg.nullAs == RexUnknownAs.FALSE));
    }

    private @Nullable Restriction isNull(RexNode operand) {
        if (operand.getType().isStruct()) {
            return null; // in standard SQL, a row of NULLs is NULL, and a row with one NULL is neither
        }
        Restriction inner = operand instanceof RexCall ? of(operand) : null;
        return inner == null
                ? new Restriction(operand, ValueSet.NULL, ValueSet.NOT_NULL)
                : new Restriction(
                        inner.operand(), inner.whenNull(), inner.whenNull().complement());
    }

    private @Nullable Restriction connected(RexCall call) {
        List<Restriction> terms = new ArrayList<>(call.operands.size());
        boolean hasUnknown = false;
        for (RexNode operand : call.operands) {
            if (RexUtil.isNull(operand)) {
                hasUnknown = true; // what is left of a NULL in an IN list
                continue;
            }
            Restriction term = of(operand);
            if (term == null || (!terms.isEmpty() && !terms.getFirst().operand().equals(term.operand()))) {
                return null;
            }
            terms.add(term);
        }
        if (terms.isEmpty()) {
            return null;
        }
        if (hasUnknown) {
            terms.add(new Restriction(terms.getFirst().operand(), ValueSet.NONE, ValueSet.NONE));
        }
        return call.isA(SqlKind.AND) ? Restriction.and(terms) : Restriction.or(terms);
    }

    private @Nullable Restriction like(RexCall call) {
        LikePattern pattern = LikePattern.of(call);
        RexNode operand = call.operands.getFirst();
        return pattern != null && pattern.isRange() && ValueTypes.isOrdered(operand.getType(), semantics)
                ? Restriction.within(operand, pattern.candidates())
                : null;
    }

    private boolean isOrdered(RexNode operand, RexLiteral literal) {
        return ValueTypes.isOrdered(operand.getType(), semantics) && ValueTypes.isOrdered(literal.getType(), semantics);
    }

    private static Restriction throughCasts(Restriction restriction) {
        if (restriction.operand() instanceof RexCall cast && cast.isA(SqlKind.CAST)) {
            RexNode inner = cast.operands.getFirst();
            ValueSet whenTrue = Casts.before(inner.getType(), cast.getType(), restriction.whenTrue());
            ValueSet whenFalse = Casts.before(inner.getType(), cast.getType(), restriction.whenFalse());
            if (whenTrue != null && whenFalse != null) {
                return throughCasts(new Restriction(inner, whenTrue, whenFalse));
            }
        }
        return restriction;
    }

    private static @Nullable Restriction not(@Nullable Restriction restriction) {
        return restriction == null ? null : restriction.not();
    }

    private static @Nullable Restriction isTrue(@Nullable Restriction restriction) {
        return restriction == null ? null : restriction.isTrue();
    }
}

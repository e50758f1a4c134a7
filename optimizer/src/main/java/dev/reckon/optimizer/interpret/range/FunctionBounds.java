package dev.reckon.optimizer.interpret.range;

import static dev.reckon.optimizer.interpret.range.BoundsRule.strict;

import com.google.common.collect.ImmutableMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlLibraryOperators;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;

/** The functions that say how they bound their results. Immutable; facts and estimates both use it. */
public final class FunctionBounds {
    /** Casts, arithmetic, MOD, ABS, bitwise AND, EXTRACT, truncation of dates, lengths, LEAST and GREATEST. */
    public static final FunctionBounds STANDARD = new FunctionBounds(ImmutableMap.of())
            .with(strict(NumberBounds::cast), SqlStdOperatorTable.CAST)
            .with(strict(NumberBounds::plus), SqlStdOperatorTable.PLUS)
            .with(strict(NumberBounds::minus), SqlStdOperatorTable.MINUS)
            .with(strict(NumberBounds::times), SqlStdOperatorTable.MULTIPLY)
            .with(NumberBounds.byDivisor(NumberBounds::divide), SqlStdOperatorTable.DIVIDE)
            .with(
                    NumberBounds.byDivisor(NumberBounds::mod),
                    SqlStdOperatorTable.MOD,
                    SqlStdOperatorTable.PERCENT_REMAINDER)
            .with(strict(NumberBounds::negate), SqlStdOperatorTable.UNARY_MINUS)
            .with(strict(NumberBounds::abs), SqlStdOperatorTable.ABS)
            .with(strict(NumberBounds::bitwiseAnd), SqlStdOperatorTable.BITAND, SqlStdOperatorTable.BITAND_OPERATOR)
            .with(
                    strict(NumberBounds::length),
                    SqlStdOperatorTable.CHAR_LENGTH,
                    SqlStdOperatorTable.CHARACTER_LENGTH,
                    SqlStdOperatorTable.OCTET_LENGTH,
                    SqlLibraryOperators.LENGTH)
            .with(NumberBounds::least, SqlLibraryOperators.LEAST, SqlLibraryOperators.LEAST_PG)
            .with(NumberBounds::greatest, SqlLibraryOperators.GREATEST, SqlLibraryOperators.GREATEST_PG)
            .with(strict(DateBounds::shift), SqlStdOperatorTable.DATETIME_PLUS, SqlStdOperatorTable.MINUS_DATE)
            .with(DateBounds::extract, SqlStdOperatorTable.EXTRACT)
            .with(
                    strict(DateBounds::truncate),
                    SqlStdOperatorTable.FLOOR,
                    SqlLibraryOperators.DATE_TRUNC,
                    SqlLibraryOperators.TIMESTAMP_TRUNC);

    private final Map<SqlOperator, BoundsRule> rules;

    private FunctionBounds(Map<SqlOperator, BoundsRule> rules) {
        this.rules = rules;
    }

    /** These bounds, and a rule for some more functions. */
    public FunctionBounds with(BoundsRule rule, SqlOperator... functions) {
        ImmutableMap.Builder<SqlOperator, BoundsRule> more =
                ImmutableMap.<SqlOperator, BoundsRule>builder().putAll(rules);
        for (SqlOperator function : functions) {
            more.put(function, rule);
        }
        return new FunctionBounds(more.buildKeepingLast());
    }

    /** At least every result of a call whose operands hold these values; everything, if its function has no rule. */
    public ValueSet results(RexCall call, List<ValueSet> arguments) {
        for (ValueSet argument : arguments) {
            if (argument.isEmpty()) {
                return ValueSet.NONE;
            }
        }
        BoundsRule rule = rules.get(call.getOperator());
        return rule == null ? ValueSet.ALL : rule.results(call, arguments);
    }

    /** Whether a function has a rule. */
    public boolean knows(SqlOperator function) {
        return rules.containsKey(function);
    }
}

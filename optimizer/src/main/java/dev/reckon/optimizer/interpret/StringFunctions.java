package dev.reckon.optimizer.interpret;

import com.google.common.base.CharMatcher;
import com.google.common.primitives.Bytes;
import dev.reckon.optimizer.interpret.range.ValueTypes;
import dev.reckon.stats.value.Value;
import dev.reckon.stats.value.ValueType;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlLibraryOperators;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.jspecify.annotations.Nullable;

/** The common functions on strings, which count in code points. */
final class StringFunctions {
    private static final List<SqlOperator> LENGTHS =
            List.of(SqlStdOperatorTable.CHAR_LENGTH, SqlStdOperatorTable.CHARACTER_LENGTH, SqlLibraryOperators.LENGTH);

    private StringFunctions() {}

    /** The call's function, or null if it is none of these. */
    static @Nullable Scalar of(RexCall call, boolean proven) {
        List<RexNode> operands = call.operands;
        if (operands.isEmpty() || !is(ValueType.STRING, operands.getFirst())) {
            return null;
        }
        if (call.op.equals(SqlStdOperatorTable.UPPER)) {
            return changeCase(text -> text.toUpperCase(Locale.ROOT), proven);
        }
        if (call.op.equals(SqlStdOperatorTable.LOWER)) {
            return changeCase(text -> text.toLowerCase(Locale.ROOT), proven);
        }
        if (LENGTHS.contains(call.op) && is(ValueType.INTEGER, call)) {
            return arguments -> Value.of(arguments[0].toString().codePoints().count());
        }
        if (call.op.equals(SqlStdOperatorTable.CONCAT) && is(ValueType.STRING, operands.getLast())) {
            return arguments -> Value.of(
                    Bytes.concat(((Value.OfBytes) arguments[0]).bytes(), ((Value.OfBytes) arguments[1]).bytes()));
        }
        boolean positions = operands.stream().skip(1).allMatch(operand -> is(ValueType.INTEGER, operand));
        return call.op.equals(SqlStdOperatorTable.SUBSTRING) && positions
                ? arguments -> substring(arguments, proven)
                : null;
    }

    /** Beyond ASCII, the case of a letter depends on the engine's locale. */
    private static Scalar changeCase(UnaryOperator<String> change, boolean proven) {
        return arguments -> {
            String text = arguments[0].toString();
            return proven && !CharMatcher.ascii().matchesAllOf(text) ? null : Value.of(change.apply(text));
        };
    }

    private static @Nullable Value substring(Value[] arguments, boolean proven) {
        String text = arguments[0].toString();
        int size = text.codePointCount(0, text.length());
        long start = Math.subtractExact(((Value.OfLong) arguments[1]).value(), 1);
        long length = arguments.length > 2 ? ((Value.OfLong) arguments[2]).value() : 0;
        if (length < 0 || (proven && start < 0)) {
            return null;
        }
        int from = Math.clamp(start, 0, size);
        int to = arguments.length > 2 ? Math.clamp(Math.addExact(start, length), from, size) : size;
        return Value.of(text.substring(text.offsetByCodePoints(0, from), text.offsetByCodePoints(0, to)));
    }

    private static boolean is(ValueType type, RexNode node) {
        return ValueTypes.of(node.getType()).equals(type);
    }
}

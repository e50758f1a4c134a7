package dev.reckon.engine.backend.calcite.scalar;

import com.google.common.math.LongMath;
import dev.reckon.engine.backend.calcite.value.Casts;
import dev.reckon.engine.error.ReckonException;
import java.nio.charset.StandardCharsets;
import java.util.stream.IntStream;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.sql.fun.SqlLikeOperator;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/** The string functions that count characters, which are code points and not Java's UTF-16 units. */
final class Strings {
    private Strings() {}

    static @Nullable Scalar compile(Call call) {
        if (call.rex().op.getName().equals("||") && SqlTypeUtil.isCharacter(call.type())) {
            return call.operand(0)
                    .with(call.operand(1), (a, b) -> Casts.text(a, call.type(0)) + Casts.text(b, call.type(1)));
        }
        if (call.operands().isEmpty() || !SqlTypeUtil.isCharacter(call.type(0))) {
            return null;
        }
        return switch (call.rex().op.getName()) {
            case "LIKE", "ILIKE", "NOT LIKE", "NOT ILIKE" -> like(call, (SqlLikeOperator) call.rex().op);
            case "CHAR_LENGTH", "CHARACTER_LENGTH", "LENGTH" -> call.operand(0).then(Strings::length);
            case "OCTET_LENGTH" ->
                call.operand(0).then(text -> (long) ((String) text).getBytes(StandardCharsets.UTF_8).length);
            case "SUBSTRING", "SUBSTR" ->
                SqlTypeUtil.isCharacter(call.type(1)) ? null : call.strict(Strings::substring);
            case "LEFT" -> call.strict(v -> slice(v[0], 0, (Long) v[1] + ((Long) v[1] < 0 ? length(v[0]) : 0)));
            case "RIGHT" ->
                call.strict(v -> slice(v[0], ((Long) v[1] < 0 ? 0 : length(v[0])) - (Long) v[1], Long.MAX_VALUE));
            case "POSITION" -> call.operands().size() == 2 ? call.strict(v -> position(v[0], v[1])) : null;
            case "STRPOS" -> call.strict(v -> position(v[1], v[0]));
            default -> null;
        };
    }

    private static long length(Object text) {
        return ((String) text).codePointCount(0, ((String) text).length());
    }

    private static String substring(Object[] operands) {
        long start = ((Number) operands[1]).longValue() - 1;
        if (operands.length == 2) {
            return slice(operands[0], start, Long.MAX_VALUE);
        }
        long length = ((Number) operands[2]).longValue();
        if (length < 0) {
            throw new ReckonException("A substring cannot have a negative length");
        }
        return slice(operands[0], start, LongMath.saturatedAdd(start, length));
    }

    /** The characters at those of some positions, counted from 0, that the string has. */
    private static String slice(Object value, long from, long to) {
        String text = (String) value;
        int length = (int) length(text);
        int start = Math.clamp(from, 0, length);
        return text.substring(
                text.offsetByCodePoints(0, start), text.offsetByCodePoints(0, Math.clamp(to, start, length)));
    }

    private static long position(Object sought, Object text) {
        int index = ((String) text).indexOf((String) sought);
        return index < 0 ? 0 : ((String) text).codePointCount(0, index) + 1L;
    }

    private static Scalar like(Call call, SqlLikeOperator like) {
        boolean constant = IntStream.range(1, call.operands().size())
                .allMatch(i -> call.rex().operands.get(i) instanceof RexLiteral literal && !literal.isNull());
        if (!constant) {
            return call.strict(values -> pattern(values, like).matches((String) values[0]) != like.isNegated());
        }
        Object[] values = new Object[call.operands().size()];
        for (int i = 1; i < values.length; i++) {
            values[i] = call.operand(i).evaluate(values, Bindings.NONE);
        }
        Wildcards pattern = pattern(values, like);
        return call.operand(0).then(text -> pattern.matches((String) text) != like.isNegated());
    }

    private static Wildcards pattern(Object[] operands, SqlLikeOperator like) {
        return new Wildcards(
                (String) operands[1], operands.length > 2 ? (String) operands[2] : "", like.isCaseSensitive());
    }
}

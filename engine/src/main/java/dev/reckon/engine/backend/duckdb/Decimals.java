package dev.reckon.engine.backend.duckdb;

import dev.reckon.engine.backend.sql.Call;
import java.math.BigDecimal;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/** Exact arithmetic on decimals, where DuckDB's own operators would overflow early or go through a double. */
final class Decimals {
    private static final int DIGITS_IN_64_BITS = 18;
    private static final int DIGITS_IN_128_BITS = 38;

    private Decimals() {}

    /** DuckDB keeps a product of 64-bit decimals in 64 bits, and fails if it does not fit. Null for other products. */
    static @Nullable String multiply(Call call) {
        if (!SqlTypeUtil.isDecimal(call.type()) || call.type().getPrecision() <= DIGITS_IN_64_BITS) {
            return null;
        }
        int leftScale = call.type(0).getScale();
        String product = "(" + wide(call.operand(0), leftScale) + " * " + call.operand(1) + ")";
        return leftScale + call.type(1).getScale() == call.type().getScale()
                ? product
                : call.dialect().cast(product, call.type());
    }

    /**
     * Divides the operands' digits as integers, to one place more than the result has. The final cast rounds that place
     * half away from zero, where DuckDB's {@code decimal_division} would round half to even.
     */
    static String divide(String dividend, int dividendScale, String divisor, int divisorScale, RelDataType type) {
        int places = type.getScale() + 1;
        int shift = places + divisorScale - dividendScale;
        String quotient = digits(dividend, dividendScale, Math.max(shift, 0)) + " // "
                + digits(divisor, divisorScale, Math.max(-shift, 0));
        return "CAST(%s * %s AS DECIMAL(%d, %d))"
                .formatted(
                        wide(quotient, 0),
                        BigDecimal.ONE.movePointLeft(places).toPlainString(),
                        type.getPrecision(),
                        type.getScale());
    }

    /** A number's digits without the point, and some zeros after them. */
    private static String digits(String number, int scale, int zeros) {
        String whole = "CAST(" + (scale == 0 ? number : wide(number, scale) + " * " + tenTo(scale)) + " AS HUGEINT)";
        return zeros == 0 ? whole : "(" + whole + " * " + tenTo(zeros) + ")";
    }

    private static String tenTo(int exponent) {
        return "1" + "0".repeat(exponent);
    }

    private static String wide(String number, int scale) {
        return "CAST(" + number + " AS DECIMAL(" + DIGITS_IN_128_BITS + ", " + scale + "))";
    }
}
